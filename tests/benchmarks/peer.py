"""Runs Mitsuba 3 on a .rscene.

peer.py render|edit cpu|cuda SCENE SPP REPETITIONS    prints a timing as JSON
peer.py frames cpu|cuda SCENE                         renders on request; see versus/renderer.py
"""

from __future__ import annotations  # Mitsuba has no types until a variant is set

import functools
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import drjit
import mitsuba
import numpy as np
from versus import Json, translate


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


def timed_frame(scene: mitsuba.Scene, sensor: mitsuba.Sensor, spp: int, seed: int) -> tuple[Json, np.ndarray]:
    """Counts only the kernels and the copy to host memory.

    Every render traces its kernel anew, even when the compiled one is cached. That is left out with the
    rest of compilation, since a program that froze the render would not pay for it.
    """
    drjit.kernel_history_clear()
    start = time.perf_counter()
    on_device = mitsuba.render(scene, sensor=sensor, spp=spp, seed=seed)
    drjit.eval(on_device)
    drjit.sync_thread()
    rendered = time.perf_counter()
    image = np.asarray(on_device.numpy(), dtype=np.float32)
    end = time.perf_counter()
    kernels = sum(launch["execution_time"] for launch in drjit.kernel_history()) / 1e3
    if not kernels > 0:
        raise RuntimeError("Dr.Jit timed no kernels")
    height, width, _ = image.shape
    return {
        "seconds": min(kernels, rendered - start) + end - rendered,
        "wall": end - start,
        "spp": sensor.sampler().sample_count(),
        "width": width,
        "height": height,
    }, image


def serve_frames(path: Path) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Mitsuba logs to standard output

    def reply(header: Json, pixels: bytes = b"") -> None:
        replies.write(json.dumps(header).encode() + b"\n" + pixels)
        replies.flush()

    start = time.perf_counter()
    source = translate.read(path)
    description = translate.describe(source, path.parent)
    translated = time.perf_counter()
    scene = mitsuba.load_dict(description)
    drjit.sync_thread()
    name = f"Mitsuba {mitsuba.__version__}, {mitsuba.variant()}"
    reply({"device": name, "load": time.perf_counter() - translated, "excluded": translated - start})

    sensor_with = functools.cache(lambda sampler: mitsuba.load_dict(translate.sensor(source, sampler)))
    drjit.set_flag(drjit.JitFlag.KernelHistory, True)
    for request in sys.stdin:
        sampler, spp, seed = request.split()
        header, image = timed_frame(scene, sensor_with(sampler), int(spp), int(seed))
        reply(header, image.tobytes())


def main(job: str, device: str, file: str, *counts: str) -> None:
    mitsuba.set_variant("cuda_ad_rgb" if device == "cuda" else "llvm_ad_rgb")
    drjit.set_thread_count(len(os.sched_getaffinity(0)))
    path = Path(file)
    if job == "frames":
        serve_frames(path)
        return
    scene = mitsuba.load_dict(translate.describe(translate.read(path), path.parent, movable=["model"]))
    measure = time_edit if job == "edit" else time_render
    print(json.dumps(measure(scene, *map(int, counts))))


if __name__ == "__main__":
    main(*sys.argv[1:])
