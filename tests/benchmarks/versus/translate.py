"""Says a .rscene in Mitsuba's terms. What the two renderers do not define alike is refused.

One difference is left: in rough metal RayStack's Smith term is height-correlated and Mitsuba's is separable.
They part only where both directions graze the surface, and little at a low roughness.
"""

from __future__ import annotations  # Mitsuba has no types until a variant is set

import json
from collections.abc import Collection
from pathlib import Path

import mitsuba
import numpy as np

from versus import Json

WHITE = [1, 1, 1]


def require_only(item: Json, keys: Collection[str]) -> None:
    if others := sorted(item.keys() - {"id", "name", *keys}):
        raise ValueError(f"no translation of {', '.join(others)} in {item}")


def rgb(color: list[float], factor: float = 1) -> Json:
    return {"type": "rgb", "value": [channel * factor for channel in color]}


def placement(node: Json) -> mitsuba.ScalarTransform4f:
    x, y, z = node.get("rotation", [0, 0, 0])
    moved = mitsuba.ScalarTransform4f().translate(node.get("translation", [0, 0, 0]))
    turned = moved.rotate([0, 0, 1], z).rotate([0, 1, 0], y).rotate([1, 0, 0], x)
    return turned.scale(node.get("scale", [1, 1, 1]))


def sensor(scene: Json, sampler: str) -> Json:
    node = next(node for node in scene["nodes"] if "camera" in node)
    require_only(node["camera"], ["fov"])
    size = {"width": scene["settings"]["width"], "height": scene["settings"]["height"]}
    return {
        "type": "perspective",
        "fov": node["camera"]["fov"],
        "fov_axis": "y",
        "to_world": placement(node).rotate([0, 1, 0], 180),  # Mitsuba's cameras look along +Z
        "film": {"type": "hdrfilm", "pixel_format": "rgb", "rfilter": {"type": "box"}, **size},
        "sampler": {"type": sampler},
    }


def bsdf(material: Json, textures: dict[str, Json], folder: Path) -> Json:
    """Metal must be white: only then are Schlick's curve and a conductor's Fresnel term the same, at 1."""
    color = material["base_color"]
    if material.get("transmission") == 1 and material.get("roughness") == 0 and color == WHITE:
        require_only(material, ["base_color", "transmission", "roughness", "ior"])
        return {"type": "dielectric", "int_ior": material.get("ior", 1.5), "ext_ior": 1.0}
    if material.get("metallic") == 1 and color == WHITE:
        require_only(material, ["base_color", "metallic", "roughness"])
        side = {"type": "roughconductor", "distribution": "ggx", "alpha": material["roughness"] ** 2}
    elif material.get("specular") == 0 and "base_color_texture" not in material:
        require_only(material, ["base_color", "specular", "emission"])
        side = {"type": "diffuse", "reflectance": rgb(color)}
    elif material.get("specular") == 0 and color == WHITE:
        require_only(material, ["base_color", "specular", "base_color_texture"])
        texture = textures[material["base_color_texture"]]
        require_only(texture, ["file"])
        # Otherwise a GPU's texture unit would decode it, and its sRGB curve is not exact.
        exactly = {"format": "variant", "accel": False}
        image = {"type": "bitmap", "filename": str(folder / texture["file"]), **exactly}
        side = {"type": "diffuse", "reflectance": image}
    else:
        raise ValueError(f"Mitsuba has no material that is the same as {material}")
    return {"type": "twosided", "side": side}


def shape(node: Json, mesh: Json, material: Json, folder: Path) -> Json:
    result = {"to_world": placement(node), "bsdf": {"type": "ref", "id": f"material-{material['id']}"}}
    if "file" in mesh:
        file = str(folder / mesh["file"])
        result |= {"type": "ply", "filename": file, "face_normals": True, "flip_tex_coords": True}
    else:
        result["type"] = {"plane": "rectangle", "box": "cube", "sphere": "sphere"}[mesh["shape"]]
    if result["type"] == "rectangle":
        result["to_world"] = placement(node).rotate([1, 0, 0], -90)  # it faces +Z
    if "emission" in material:
        result["emitter"] = {"type": "area", "radiance": rgb(material["emission"])}
    return result


def sun(node: Json) -> Json:
    light = node["light"]
    if light.get("type") != "directional":
        raise ValueError(f"no translation of the light {light}")
    irradiance = rgb(light.get("color", WHITE), light.get("intensity", 1))
    return {
        "type": "directional",
        "to_world": placement(node).rotate([0, 1, 0], 180),
        "irradiance": irradiance,
    }


def resampled_sky(file: Path) -> Path:
    """Writes the image from which Mitsuba interpolates the radiance that RayStack does from `file`.

    Mitsuba puts the first and last rows on the poles, and RayStack half a texel from them. Adding a row at
    each pole and one between each two puts every old row where RayStack has it.
    """
    image = mitsuba.Bitmap(str(file)).convert(
        mitsuba.Bitmap.PixelFormat.RGB, mitsuba.Struct.Type.Float32, False
    )
    rows = np.maximum(np.array(image), 0)
    padded = np.concatenate([rows[:1], rows, rows[-1:]])
    result = np.empty((2 * len(rows) + 1, *rows.shape[1:]), np.float32)
    result[0::2], result[1::2] = (padded[:-1] + padded[1:]) / 2, rows
    path = file.with_suffix(".mitsuba.pfm")
    mitsuba.Bitmap(result).write(str(path))
    return path


def environment(source: Json, folder: Path) -> Json:
    if source.get("type", "uniform") == "uniform":
        return {"type": "constant", "radiance": rgb(source.get("color", WHITE), source.get("strength", 1))}
    require_only(source, ["type", "file", "rotation"])
    turn = source.get("rotation", 0) + 90  # an image's centre is +Z in Mitsuba
    return {
        "type": "envmap",
        "filename": str(resampled_sky(folder / source["file"])),
        "to_world": mitsuba.ScalarTransform4f().rotate([0, 1, 0], turn),
        "mis_compensation": True,
    }


def read(path: Path) -> Json:
    scene: Json = json.loads(path.read_text(encoding="utf-8"))
    return scene


def describe(scene: Json, folder: Path, movable: Collection[str] = ()) -> Json:
    """For `mitsuba.load_dict`. Nodes in `movable` are instanced, so a move rebuilds only the top level."""
    textures, materials, meshes = (
        {item["id"]: item for item in scene.get(kind, [])} for kind in ("textures", "materials", "meshes")
    )
    result: Json = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": scene["settings"].get("depth", 8)},
        "sensor": sensor(scene, "independent"),
    }
    result |= {f"material-{name}": bsdf(material, textures, folder) for name, material in materials.items()}
    if scene["environment"].get("strength") != 0:
        result["environment"] = environment(scene["environment"], folder)
    for node in scene["nodes"]:
        require_only(node, ["mesh", "materials", "light", "camera", "translation", "rotation", "scale"])
        name = node["id"]
        if "light" in node:
            result[name] = sun(node)
        elif "mesh" in node:
            parts = meshes[node["mesh"]], materials[node["materials"][0]], folder
            if name in movable:
                result[f"group-{name}"] = {"type": "shapegroup", "shape": shape({}, *parts)}
                group = {"type": "ref", "id": f"group-{name}"}
                result[name] = {"type": "instance", "to_world": placement(node), "group": group}
            else:
                result[name] = shape(node, *parts)
    return result
