"""`measure.py --part mitsuba`: its flags, and the order of its work."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

from versus import Json, agreement, machine, race, scaling, scenes, tables
from versus.effort import Effort

STEPS = [*scenes.NAMES, "large", "threads"]
USUAL_SAMPLERS = ["independent", "multijitter", "ldsampler"]  # each one that is tried must be compiled
SAMPLERS = [*USUAL_SAMPLERS, "stratified", "orthogonal"]


def picture_size(text: str) -> int:
    step = 2 * agreement.TILES
    if int(text) <= 0 or int(text) % step:
        raise argparse.ArgumentTypeError(f"must be a multiple of {step}")
    return int(text)


def at_least(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return count


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the part mitsuba").add_argument
    add("--only", nargs="+", choices=STEPS, default=STEPS, help="scenes; a large mesh; scaling with threads")
    add("--size", type=picture_size, default=512, help="pixels a side; half of it on the CPU (%(default)s)")
    add(
        "--spp",
        type=int,
        choices=[64, 256, 1024, 4096],
        default=256,
        help="Mitsuba's samples, which set the error to reach; a quarter on the CPU (%(default)s)",
    )
    add("--batches", type=at_least(4), default=16, help="of each renderer in a reference (%(default)s)")
    add("--million", type=at_least(100), default=10**6, help="triangles that stand for a million")
    add("--starts", type=at_least(1), default=1, help="new processes to time for each scene (%(default)s)")
    add("--samplers", nargs="+", choices=SAMPLERS, default=USUAL_SAMPLERS, help="Mitsuba's, to choose from")
    add("--cpu-references", action="store_true", help="the CPU renders its own, even if there is a GPU")
    add("--folder", type=Path, help="keeps scenes here, and the GPU's references for a later run on the CPU")
    add("--json", type=Path, help="saves the results")
    add("--plot", type=Path, help="saves error against time, as .svg or .png")
    add("--show", type=Path, nargs="+", metavar="JSON", help="only prints and plots saved results")
    add("--write-scenes", type=Path, metavar="FOLDER", help="only writes the scenes")


def write_scenes(folder: Path, steps: list[str], effort: Effort) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for step in steps:
        try:
            if step in scenes.NAMES:
                print(scenes.write(step, folder, effort.size, effort.million))
            elif step == "large":
                for millions in (1, 10):
                    print(scenes.write_ring(folder, effort.size, millions * effort.million)[0])
        except scenes.MissingData as error:
            print(f"{step} skipped: {error}")


def take_step(step: str, device: str, folder: Path, effort: Effort, borrow_gpu: bool, results: Json) -> str:
    """Adds to the device's results, and says in a few words what it found."""
    if step == "large":
        results["large"] = scaling.with_triangles(folder, device, effort)
        return "done"
    if step == "threads":
        results["threads"] = scaling.with_threads(folder, effort)
        return "done"
    scene = scenes.write(step, folder, effort.size, effort.million)
    found: Json = results["races"].setdefault(step, {})
    race.race(scene, device, effort, borrow_gpu, found)
    speed_up = statistics.median(tables.speed_ups(found))
    return f"the pictures {found['agreement']['verdict']}; speed-up {speed_up:.2f}"


def measure(device: str, folder: Path, effort: Effort, arguments: argparse.Namespace) -> Iterator[Json]:
    """Yields the device's results after each step. A step that fails does not stop the others."""
    results: Json = {"machine": machine.describe(), "effort": asdict(effort)}
    results |= {"races": {}, "skipped": {}, "failed": {}}
    borrow_gpu = machine.has_gpu() and not arguments.cpu_references
    for step in arguments.only:
        if step == "threads" and device != "cpu":
            continue
        start = time.perf_counter()
        try:
            outcome = take_step(step, device, folder, effort, borrow_gpu, results)
        except scenes.MissingData as error:
            results["skipped"][step] = str(error)
            outcome = f"skipped: {error}"
        except (OSError, ValueError) as error:
            results["failed"][step] = str(error)
            outcome = f"failed: {error}"
        print(
            f"{device}, {step} ({time.perf_counter() - start:.0f} s): {outcome}", file=sys.stderr, flush=True
        )
        yield results


def went_wrong(results: Json) -> bool:
    verdicts = [found["agreement"]["verdict"] for found in results["races"].values() if "agreement" in found]
    return bool(results["failed"]) or "DIFFER" in verdicts


def measure_all(devices: list[str], effort: Effort, arguments: argparse.Namespace) -> Json:
    results: Json = {}
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.folder or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for device in devices:
            for so_far in measure(device, folder, effort, arguments):
                results[device] = so_far
                if arguments.json:
                    arguments.json.write_text(json.dumps(results), encoding="utf-8")
            if device in results:
                tables.print_device(device, results[device])
    return results


def run(arguments: argparse.Namespace, devices: list[str]) -> int:
    """The exit status: 1 if a step failed or two pictures differ."""
    effort = Effort(
        size=arguments.size,
        spp=arguments.spp,
        batches=arguments.batches,
        million=arguments.million,
        rounds=arguments.rounds or 3,
        starts=arguments.starts,
        samplers=arguments.samplers,
    )
    if arguments.write_scenes:
        write_scenes(arguments.write_scenes, arguments.only, effort)
        return 0
    results: Json = {}
    if arguments.show:
        for path in arguments.show:
            results |= json.loads(path.read_text(encoding="utf-8"))
        for device, saved in results.items():
            tables.print_device(device, saved)
    else:
        if len(devices) > 1 and not machine.has_gpu():
            print("cuda skipped: nvidia-smi finds no GPU", flush=True)
            devices = ["cpu"]
        results = measure_all(devices, effort, arguments)
    if arguments.plot:
        from versus import plot  # nothing else needs matplotlib

        plot.save(results, arguments.plot)
    return int(any(map(went_wrong, results.values())))
