"""Models that both renderers read: binary PLY files with no normals, so that both shade them flat."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class Mesh:
    positions: np.ndarray
    triangles: np.ndarray
    uvs: np.ndarray | None = None  # (0, 0) is an image's bottom left, as in PLY


def write_ply(mesh: Mesh, path: Path) -> None:
    vertices = mesh.positions if mesh.uvs is None else np.hstack([mesh.positions, mesh.uvs])
    faces = np.empty(len(mesh.triangles), dtype=[("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, mesh.triangles
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property float {name}" for name in "xyzst"[: vertices.shape[1]]),
        f"element face {len(faces)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    with path.open("wb") as file:
        file.write("\n".join(header).encode())
        vertices.astype("<f4").tofile(file)
        faces.tofile(file)


def rippled_torus(triangles: int, ripples: tuple[int, int] = (24, 9)) -> Mesh:
    """Of radius 1 about Z, with about that many triangles. `ripples` go along the tube and round it."""
    sides = max(3, round((triangles / 4) ** 0.5))
    rings = 2 * sides
    u = np.linspace(0, 2 * np.pi, rings, endpoint=False)[:, None]
    v = np.linspace(0, 2 * np.pi, sides, endpoint=False)[None, :]
    tube = 0.27 + 0.03 * np.sin(ripples[0] * u) * np.sin(ripples[1] * v)
    reach = 0.7 + tube * np.cos(v)
    positions = np.stack([reach * np.cos(u), reach * np.sin(u), tube * np.sin(v)], axis=-1)

    here = np.arange(rings * sides, dtype=np.int32).reshape(rings, sides)
    ahead, beside = np.roll(here, -1, axis=0), np.roll(here, -1, axis=1)
    across = np.roll(ahead, -1, axis=1)
    corners = np.stack([here, ahead, across, here, across, beside], axis=-1)
    return Mesh(positions.reshape(-1, 3), corners.reshape(-1, 3))


def first_primitive(path: Path) -> Mesh:
    """Of a .gltf file whose accessors are tightly packed in one external buffer."""
    model = json.loads(path.read_text(encoding="utf-8"))
    buffer = (path.parent / model["buffers"][0]["uri"]).read_bytes()

    def read(index: int) -> np.ndarray:
        accessor = model["accessors"][index]
        start = model["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        values = np.frombuffer(buffer, kind, accessor["count"] * width, start + accessor.get("byteOffset", 0))
        return values.reshape(-1, width)

    primitive = model["meshes"][0]["primitives"][0]
    uvs = read(primitive["attributes"]["TEXCOORD_0"]) * [1, -1] + [0, 1]
    return Mesh(read(primitive["attributes"]["POSITION"]), read(primitive["indices"]).reshape(-1, 3), uvs)
