"""Times Mitsuba 3 on a .rscene of diffuse planes, boxes and PLY models, and prints the result as JSON.

peer.py render|edit cpu|cuda SCENE SPP REPETITIONS
"""

from __future__ import annotations  # Mitsuba has no types until a variant is set

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import drjit
import mitsuba

Json = dict[str, Any]


def placement(node: Json) -> mitsuba.ScalarTransform4f:
    x, y, z = node.get("rotation", [0, 0, 0])
    moved = mitsuba.ScalarTransform4f().translate(node.get("translation", [0, 0, 0]))
    turned = moved.rotate([0, 0, 1], z).rotate([0, 1, 0], y).rotate([1, 0, 0], x)
    return turned.scale(node.get("scale", [1, 1, 1]))


def sensor(node: Json, settings: Json) -> Json:
    size = {"width": settings["width"], "height": settings["height"]}
    return {
        "type": "perspective",
        "fov": node["camera"]["fov"],
        "fov_axis": "y",
        "to_world": placement(node).rotate([0, 1, 0], 180),  # Mitsuba's cameras look along +Z
        "film": {"type": "hdrfilm", "pixel_format": "rgb", "rfilter": {"type": "box"}, **size},
        "sampler": {"type": "independent"},
    }


def shape(node: Json, material: Json, folder: Path) -> Json:
    plane = node["mesh"] == "plane"
    diffuse = {"type": "diffuse", "reflectance": {"type": "rgb", "value": material["base_color"]}}
    bsdf = {"type": "twosided", "side": diffuse}
    if node["mesh"] == "model":  # to be instanced, so that moving it rebuilds only the top level
        return {
            "type": "shapegroup",
            "mesh": {"type": "ply", "filename": str(folder / "model.ply"), "bsdf": bsdf},
        }
    result = {
        "type": "rectangle" if plane else "cube",
        "to_world": placement(node).rotate([1, 0, 0], -90 if plane else 0),  # its rectangles face +Z
        "bsdf": bsdf,
    }
    if "emission" in material:
        result["emitter"] = {"type": "area", "radiance": {"type": "rgb", "value": material["emission"]}}
    return result


def load(path: Path) -> mitsuba.Scene:
    scene = json.loads(path.read_text(encoding="utf-8"))
    materials = {material["id"]: material for material in scene["materials"]}
    result: Json = {"type": "scene", "integrator": {"type": "path", "max_depth": 8}}
    for node in scene["nodes"]:
        if "camera" in node:
            result[node["id"]] = sensor(node, scene["settings"])
        elif node["mesh"] == "model":
            result["group"] = shape(node, materials[node["materials"][0]], path.parent)
            group = {"type": "ref", "id": "group"}
            result[node["id"]] = {"type": "instance", "to_world": placement(node), "group": group}
        else:
            result[node["id"]] = shape(node, materials[node["materials"][0]], path.parent)
    return mitsuba.load_dict(result)


def median_seconds(work: Callable[[int], object], repetitions: int) -> float:
    """The first two runs compile, and are not counted."""
    seconds = []
    for turn in range(repetitions + 2):
        start = time.perf_counter()
        drjit.eval(work(turn))
        drjit.sync_thread()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[2:])


def time_render(scene: mitsuba.Scene, spp: int, repetitions: int) -> Json:
    seconds = median_seconds(lambda turn: mitsuba.render(scene, spp=spp, seed=turn), repetitions)
    image = mitsuba.render(scene, spp=spp)
    height, width, _ = image.shape
    return {"samples": width * height * spp / seconds, "mean": drjit.mean(image.array)[0]}


def time_edit(scene: mitsuba.Scene, spp: int, repetitions: int) -> Json:
    """From moving the model to its picture, left on the device."""
    parameters = mitsuba.traverse(scene)

    def move(_: int) -> object:
        nudge = mitsuba.Transform4f().translate([0.005, 0, 0])
        parameters["model.to_world"] = nudge @ parameters["model.to_world"]
        parameters.update()
        return mitsuba.render(scene, spp=spp)

    return {"seconds": median_seconds(move, repetitions)}


def main(job: str, device: str, path: str, spp: str, repetitions: str) -> None:
    mitsuba.set_variant("cuda_ad_rgb" if device == "cuda" else "llvm_ad_rgb")
    drjit.set_thread_count(len(os.sched_getaffinity(0)))
    measure = time_edit if job == "edit" else time_render
    print(json.dumps(measure(load(Path(path)), int(spp), int(repetitions))))


if __name__ == "__main__":
    main(*sys.argv[1:])
