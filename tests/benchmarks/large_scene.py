"""The scene that edits are timed on: the diffuse box at 1280x720, round a model of a million triangles."""

import json
import math
import struct
from pathlib import Path

RINGS, SIDES = 1000, 500


def write_model(path: Path) -> None:
    """A rippled torus of radius 1, as a binary PLY."""
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {RINGS * SIDES}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {2 * RINGS * SIDES}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    vertices, faces = bytearray(), bytearray()
    for ring in range(RINGS):
        for side in range(SIDES):
            u, v = math.tau * ring / RINGS, math.tau * side / SIDES
            tube = 0.27 + 0.03 * math.sin(24 * u) * math.sin(9 * v)
            reach = 0.7 + tube * math.cos(v)
            vertices += struct.pack("<3f", reach * math.cos(u), reach * math.sin(u), tube * math.sin(v))
            here, there, beside = ring * SIDES, (ring + 1) % RINGS * SIDES, (side + 1) % SIDES
            faces += struct.pack("<B3i", 3, here + side, there + side, there + beside)
            faces += struct.pack("<B3i", 3, here + side, there + beside, here + beside)
    path.write_bytes(header.encode() + vertices + faces)


def write_scene(box: Path, folder: Path) -> Path:
    write_model(folder / "model.ply")
    scene = json.loads(box.read_text(encoding="utf-8"))
    scene["settings"] |= {"width": 1280, "height": 720, "spp": 4096}
    scene["meshes"].append({"id": "model", "file": "model.ply"})
    scene["materials"].append({"id": "model", "base_color": [0.8, 0.6, 0.3], "specular": 0})
    place = {"translation": [0, 0.1, 0.4], "rotation": [-20, 25, 0], "scale": [0.6, 0.6, 0.6]}
    scene["nodes"].append({"id": "model", "mesh": "model", "materials": ["model"], **place})
    path = folder / "million.rscene"
    path.write_text(json.dumps(scene), encoding="utf-8")
    return path
