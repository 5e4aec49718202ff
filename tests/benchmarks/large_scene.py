"""The scene that edits are timed on: the diffuse box at 1280x720, round a model of a million triangles."""

import json
from pathlib import Path

from versus import meshes


def write_scene(box: Path, folder: Path) -> Path:
    meshes.write_ply(meshes.rippled_torus(1_000_000), folder / "model.ply")
    scene = json.loads(box.read_text(encoding="utf-8"))
    scene["settings"] |= {"width": 1280, "height": 720, "spp": 4096}
    scene["meshes"].append({"id": "model", "file": "model.ply"})
    scene["materials"].append({"id": "model", "base_color": [0.8, 0.6, 0.3], "specular": 0})
    place = {"translation": [0, 0.1, 0.4], "rotation": [-20, 25, 0], "scale": [0.6, 0.6, 0.6]}
    scene["nodes"].append({"id": "model", "mesh": "model", "materials": ["model"], **place})
    path = folder / "million.rscene"
    path.write_text(json.dumps(scene), encoding="utf-8")
    return path
