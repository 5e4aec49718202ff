"""Renders a .rscene of diffuse planes and boxes with Mitsuba 3, and prints its speed and mean as JSON.

peer.py cpu|cuda SCENE SPP REPETITIONS
"""

from __future__ import annotations  # Mitsuba has no types until a variant is set

import json
import statistics
import sys
import time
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


def shape(node: Json, material: Json) -> Json:
    plane = node["mesh"] == "plane"
    diffuse = {"type": "diffuse", "reflectance": {"type": "rgb", "value": material["base_color"]}}
    result = {
        "type": "rectangle" if plane else "cube",
        "to_world": placement(node).rotate([1, 0, 0], -90 if plane else 0),  # its rectangles face +Z
        "bsdf": {"type": "twosided", "side": diffuse},
    }
    if "emission" in material:
        result["emitter"] = {"type": "area", "radiance": {"type": "rgb", "value": material["emission"]}}
    return result


def translate(scene: Json) -> Json:
    materials = {material["id"]: material for material in scene["materials"]}
    result: Json = {"type": "scene", "integrator": {"type": "path", "max_depth": 8}}
    for node in scene["nodes"]:
        if "camera" in node:
            result[node["id"]] = sensor(node, scene["settings"])
        else:
            result[node["id"]] = shape(node, materials[node["materials"][0]])
    return result


def main(device: str, path: str, spp: str, repetitions: str) -> None:
    mitsuba.set_variant("cuda_ad_rgb" if device == "cuda" else "llvm_ad_rgb")
    description = json.loads(Path(path).read_text(encoding="utf-8"))
    scene = mitsuba.load_dict(translate(description))
    seconds = []
    for seed in range(int(repetitions) + 1):  # the first run compiles, and is not counted
        start = time.perf_counter()
        image = mitsuba.render(scene, spp=int(spp), seed=seed)
        drjit.eval(image)
        drjit.sync_thread()
        seconds.append(time.perf_counter() - start)
    samples = description["settings"]["width"] * description["settings"]["height"] * int(spp)
    mean = drjit.mean(image.array)[0]
    print(json.dumps({"samples": samples / statistics.median(seconds[1:]), "mean": mean}))


if __name__ == "__main__":
    main(*sys.argv[1:])
