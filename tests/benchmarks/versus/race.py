"""Times both renderers to equal error on one scene."""

import hashlib
import math
from pathlib import Path

from versus import Json, scenes
from versus.effort import Effort
from versus.reference import Reference
from versus.renderer import OURS, THEIRS, Renderer, measure_start

NEAR = 1.25  # RayStack stops doubling its samples within this factor of the error that it must reach


def point(renderer: Renderer, reference: Reference, spp: int, sampler: str = "independent") -> Json:
    frame = renderer.render(spp, sampler)
    error = reference.error(frame.image)
    if error <= 0:
        raise ValueError("the reference is too noisy to measure an error against; it needs more batches")
    return {"spp": frame.spp, "seconds": frame.seconds, "wall": frame.wall, "error": error}


def try_samplers(theirs: Renderer, reference: Reference, effort: Effort) -> dict[str, float]:
    """Error times seconds for each: the lower the better. These renders are not used again."""
    trials = {sampler: point(theirs, reference, effort.spp, sampler) for sampler in effort.samplers}
    return {sampler: trial["error"] * trial["seconds"] for sampler, trial in trials.items()}


def seconds_to(error: float, curve: list[Json]) -> float:
    """By the power law through the curve's last two points, which enclose that error or end near it."""
    before, last = curve[-2:]
    if before["error"] < NEAR * last["error"]:  # fireflies have hidden the slope, so take Monte Carlo's own
        return float(last["seconds"] * last["error"] / error)
    share = math.log(before["error"] / error) / math.log(before["error"] / last["error"])
    return float(before["seconds"] * (last["seconds"] / before["seconds"]) ** share)


def run_round(ours: Renderer, theirs: Renderer, reference: Reference, effort: Effort, sampler: str) -> Json:
    """Mitsuba sets the error, and RayStack doubles its samples until it is there."""
    their_curve = [point(theirs, reference, 1)]
    their_curve += [point(theirs, reference, spp, sampler) for spp in (effort.short_spp, effort.spp)]
    error, seconds = their_curve[-1]["error"], their_curve[-1]["seconds"]
    our_curve = [point(ours, reference, spp) for spp in (1, 2)]
    while our_curve[-1]["error"] > NEAR * error:
        if our_curve[-1]["spp"] >= 16 * effort.spp:
            raise ValueError(f"RayStack is not at Mitsuba's error after {our_curve[-1]['spp']} samples")
        our_curve.append(point(ours, reference, 2 * our_curve[-1]["spp"]))
    return {
        "error": error,
        OURS: {"seconds": seconds_to(error, our_curve), "curve": our_curve},
        THEIRS: {"seconds": seconds, "curve": their_curve},
    }


def gpu_reference_path(scene: Path, effort: Effort) -> Path:
    key = scene.read_bytes() + repr((effort.spp, effort.batches, effort.million)).encode()
    return scene.with_name(f"{scene.stem}-{hashlib.sha256(key).hexdigest()[:12]}.npz")


def gpu_reference(scene: Path, effort: Effort) -> Reference:
    """The one that a race on the GPU left beside the scene, or a new one."""
    path = gpu_reference_path(scene, effort)
    if not path.exists():
        with Renderer(OURS, "cuda", scene) as ours, Renderer(THEIRS, "cuda", scene) as theirs:
            Reference.render(ours, theirs, effort).save(path)
    return Reference.load(path)


def race(scene: Path, device: str, full_effort: Effort, borrow_gpu: bool, result: Json) -> None:
    """Fills in `result` step by step, so that a failure leaves what was found before it."""
    effort = full_effort.on(device)
    borrowed = gpu_reference(scene, full_effort) if borrow_gpu and device == "cpu" else None
    sized = scenes.resized(scene, effort.size)
    with Renderer(OURS, device, sized) as ours, Renderer(THEIRS, device, sized) as theirs:
        for renderer in (ours, theirs):
            renderer.render(1)
        reference = borrowed.shrunk(effort.size) if borrowed else Reference.render(ours, theirs, effort)
        if device == "cuda":
            reference.save(gpu_reference_path(scene, effort))
        result["size"] = effort.size
        result["programs"] = {renderer.name: renderer.greeting["device"] for renderer in (ours, theirs)}
        result["agreement"] = reference.agreement | {"device": "cuda" if borrowed else device}

        costs = try_samplers(theirs, reference, effort)
        sampler = min(costs, key=lambda name: costs[name])
        result |= {"samplers": costs, "sampler": sampler}
        result["rounds"] = [run_round(ours, theirs, reference, effort, sampler) for _ in range(effort.rounds)]

    # By now Mitsuba's kernels are in its cache on disk, and the scene's files in the system's.
    result["starts"] = {
        name: [
            measure_start(name, device, sized, (effort.spp, sampler) if turn == 0 else None)
            for turn in range(effort.starts)
        ]
        for name in (OURS, THEIRS)
    }
