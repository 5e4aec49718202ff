"""The scenes of the comparison. They use only what `translate` can say exactly in Mitsuba's terms."""

import json
import math
import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from versus import Json, meshes

BENCHMARKS = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("RAYSTACK_TEST_DATA", BENCHMARKS / "../../../shared/data")).resolve()
NAMES = ["box", "glass", "bottle", "interior", "triangles"]

Triple = Sequence[float]


class MissingData(Exception):
    """A scene needs public files that are not there."""


def empty(environment: Json, eye: Triple, rotation: Triple, fov: float) -> Json:
    return {
        "format": "raystack-scene",
        "version": 1,
        "environment": environment,
        "materials": [],
        "meshes": [{"id": shape, "shape": shape} for shape in ("plane", "box", "sphere")],
        "nodes": [{"id": "camera", "translation": eye, "rotation": rotation, "camera": {"fov": fov}}],
    }


def add_matt(scene: Json, name: str, color: Triple, **more: object) -> None:
    scene["materials"].append({"id": name, "base_color": color, "specular": 0, **more})


def add_metal(scene: Json, name: str, roughness: float) -> None:
    scene["materials"].append({"id": name, "base_color": [1, 1, 1], "metallic": 1, "roughness": roughness})


def add_model(scene: Json, name: str, mesh: meshes.Mesh, folder: Path) -> None:
    meshes.write_ply(mesh, folder / f"{name}.ply")
    scene["meshes"].append({"id": name, "file": f"{name}.ply"})


def place(
    scene: Json, mesh: str, material: str, at: Triple, scale: Triple, rotation: Triple = (0, 0, 0)
) -> None:
    node = {"id": f"{material}-{len(scene['nodes'])}", "mesh": mesh, "materials": [material]}
    scene["nodes"].append(node | {"translation": at, "rotation": rotation, "scale": scale})


def box() -> Json:
    scene: Json = json.loads((BENCHMARKS / "diffuse-box.rscene").read_text(encoding="utf-8"))
    return scene


def glass() -> Json:
    """The box, with balls of clear glass and of rough metal in place of its blocks."""
    scene = box()
    scene["nodes"] = [node for node in scene["nodes"] if node.get("mesh") != "box"]
    scene["meshes"].append({"id": "sphere", "shape": "sphere"})
    scene["materials"].append({"id": "glass", "base_color": [1, 1, 1], "roughness": 0, "transmission": 1})
    add_metal(scene, "metal", 0.3)
    place(scene, "sphere", "glass", (0.45, -0.63, 0.35), [0.36] * 3)
    place(scene, "sphere", "metal", (-0.42, -0.54, -0.3), [0.45] * 3)
    return scene


def bottle(folder: Path) -> Json:
    """Three textured bottles on a slab, at sunrise."""
    model = DATA / "models" / "WaterBottle" / "WaterBottle.gltf"
    texture, sky = model.with_name("WaterBottle_baseColor.png"), DATA / "skies" / "sunrise.exr"
    for file in (model, texture, sky):
        if not file.is_file():
            raise MissingData(f"{file} is missing; RAYSTACK_TEST_DATA names the folder of models and skies")
    for file in (texture, sky):
        shutil.copyfile(file, folder / file.name)

    scene = empty({"type": "image", "file": sky.name, "rotation": 330}, (0.15, 2.8, 6.6), (-15, 0, 0), 36)
    scene["textures"] = [{"id": "label", "file": texture.name}]
    add_model(scene, "bottle", meshes.first_primitive(model), folder)
    add_matt(scene, "bottle", (1, 1, 1), base_color_texture="label")
    add_matt(scene, "slab", (0.5, 0.5, 0.5))
    place(scene, "box", "slab", (0, -0.1, 0), (3.5, 0.1, 3.5))
    place(scene, "bottle", "bottle", (-1, 1.303, -0.2), [10] * 3, (0, 180, 0))
    place(scene, "bottle", "bottle", (0.75, 1.303, -1), [10] * 3, (0, 20, 0))
    place(scene, "bottle", "bottle", (0.45, 0.546, 1.1), [10] * 3, (0, 15, -90))
    return scene


def interior() -> Json:
    """A closed hall with pillars and tables, under 128 ceiling panels of about equal power."""
    scene = empty({"strength": 0}, (0.9, 1.7, 11.2), (-3, 8, 0), 58)
    add_matt(scene, "plaster", (0.75, 0.72, 0.66))
    add_matt(scene, "floor", (0.3, 0.33, 0.38))
    add_matt(scene, "wood", (0.5, 0.24, 0.1))
    add_matt(scene, "paint", (0.12, 0.35, 0.45))
    add_metal(scene, "metal", 0.25)
    tints = {"warm": (26, 18, 10), "neutral": (19, 19, 18), "cool": (13, 19, 28)}
    for name, radiance in tints.items():
        add_matt(scene, name, (0, 0, 0), emission=radiance)

    place(scene, "plane", "floor", (0, 0, 0), (6, 1, 12))
    place(scene, "plane", "plaster", (0, 4, 0), (6, 1, 12), (180, 0, 0))
    for side in (-1, 1):
        place(scene, "plane", "plaster", (6 * side, 2, 0), (2, 1, 12), (0, 0, 90 * side))
        place(scene, "plane", "paint", (0, 2, 12 * side), (6, 1, 2), (-90 * side, 0, 0))
        for z in (-8, -3.5, 1, 5.5):
            place(scene, "box", "plaster", (3 * side, 2, z), (0.25, 2.1, 0.25))
    for z in (-6, -1.5, 3, 7):
        place(scene, "box", "wood", (0, 0.76, z), (1.2, 0.04, 0.6))
        for x in (-1, 1):
            place(scene, "box", "wood", (x, 0.35, z), (0.05, 0.4, 0.5))
        place(scene, "sphere", "metal", (0.5 * math.sin(z), 1.11, z), [0.3] * 3)
    for row in range(16):
        for column in range(8):
            at = (1.5 * column - 5.25, 3.95, 1.5 * row - 11.25)
            place(scene, "plane", list(tints)[row * 3 // 16], at, (0.15, 1, 0.15), (180, 0, 0))
    return scene


def outdoors() -> Json:
    scene = empty({"color": [0.45, 0.55, 0.75]}, (0, 3.6, 4.9), (-31, 0, 0), 40)
    sun = {"type": "directional", "color": [1, 0.9, 0.75], "intensity": 2.5}
    scene["nodes"].append({"id": "sun", "rotation": [-45, -50, 0], "light": sun})
    add_matt(scene, "ground", (0.5, 0.5, 0.5))
    place(scene, "plane", "ground", (0, 0, 0), (20, 1, 20))
    return scene


def rings(folder: Path, triangles: int) -> Json:
    """A pile of four different rings in the sun, which share that many triangles."""
    scene = outdoors()
    poses = [
        ((0.8, 0.55, 0.2), (-0.95, 0.3, 0.65), (90, 0, 0)),
        ((0.7, 0.2, 0.15), (0.85, 0.62, 0.6), (105, 20, 20)),
        ((0.2, 0.45, 0.7), (-0.85, 0.98, -1.1), (-10, 25, 0)),
        ((0.75, 0.75, 0.7), (0.95, 0.98, -1.2), (-10, -30, 0)),
    ]
    for index, (color, at, rotation) in enumerate(poses):
        name, ripples = f"ring-{index}", (24 + 16 * index, 9 + 5 * index)
        add_model(scene, name, meshes.rippled_torus(triangles // len(poses), ripples), folder)
        add_matt(scene, name, color)
        place(scene, name, name, at, (1, 1, 1), rotation)
    return scene


def save(scene: Json, path: Path, size: int) -> Path:
    scene["settings"] = {"width": size, "height": size, "depth": 8}
    path.write_text(json.dumps(scene, indent=1), encoding="utf-8")
    return path


def write(name: str, folder: Path, size: int, million: int) -> Path:
    """One of NAMES, with the files that it needs. `million` triangles stand for a million."""
    makers: dict[str, Callable[[], Json]] = {
        "box": box,
        "glass": glass,
        "bottle": lambda: bottle(folder),
        "interior": interior,
        "triangles": lambda: rings(folder, 4 * million),
    }
    return save(makers[name](), folder / f"{name}.rscene", size)


def resized(path: Path, size: int) -> Path:
    return save(json.loads(path.read_text(encoding="utf-8")), path.with_stem(f"{path.stem}-{size}"), size)


def write_ring(folder: Path, size: int, triangles: int) -> tuple[Path, int]:
    """One mesh of about that many triangles in the sun, and how many it has."""
    scene, name, mesh = outdoors(), f"single-{triangles}", meshes.rippled_torus(triangles)
    add_model(scene, name, mesh, folder)
    add_matt(scene, name, (0.8, 0.55, 0.2))
    place(scene, name, name, (0, 0.54, 0), [1.8] * 3, (90, 0, 0))
    return save(scene, folder / f"{name}.rscene", size), len(mesh.triangles)
