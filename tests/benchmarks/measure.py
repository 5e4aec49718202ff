"""Prints the tables of docs/performance.md. `./run benchmark` builds the programs and calls this."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import large_scene
import probe_cost
import ranks
import slow_link
from versus import Json, command

HERE = Path(__file__).resolve().parent
DIFFUSE_BOX = HERE / "diffuse-box.rscene"
BUNDLED = sorted((HERE.parents[1] / "scenes").glob("*.rscene"))
SPP = {"cuda": 64, "cpu": 8}  # as in speed.cpp


def run(*words: str | Path) -> Json:
    """The program's JSON output. Raises ChildProcessError with its last words if it fails."""
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ChildProcessError((done.stderr.strip().splitlines() or [f"{words[0]} failed"])[-1])
    result: Json = json.loads(done.stdout)
    return result


def benchmark(program: str, kind: str, device: str, scenes: list[Path]) -> list[Json]:
    flags = [f"--benchmark_filter=^{kind}", "--benchmark_format=json"]
    results: list[Json] = run(program, *flags, device, *scenes)["benchmarks"]
    for result in results:
        if result.get("error_occurred"):
            raise ChildProcessError(result["error_message"])
    return results


def median(runs: list[Json], counter: str) -> float:
    return statistics.median(float(result[counter]) for result in runs)


def report_renders(device: str, rounds: int) -> list[Json]:
    """Alternates the two builds, so that drift in the machine's speed hits both. Returns the box's runs."""
    scenes = [DIFFUSE_BOX, *BUNDLED]
    probed, unprobed = [], []
    for _ in range(rounds):
        probed.append(benchmark("raystack_benchmark", "render", device, scenes))
        unprobed.append(benchmark("raystack_benchmark_unprobed", "render", device, scenes))

    print(f"\n## {device}: {probed[0][0]['label']}, {SPP[device]} spp, medians of {rounds}\n")
    print("| scene | Msamples/s | range | Mrays/s | without probes | dormant probes cost |")
    print("|---|---|---|---|---|---|")
    for index, scene in enumerate(scenes):
        runs = [results[index] for results in probed]
        speeds = [result["samples"] / 1e6 for result in runs]
        bare = median([results[index] for results in unprobed], "samples") / 1e6
        speed = statistics.median(speeds)
        print(
            f"| {scene.stem} | {speed:.3g} | {min(speeds):.3g} to {max(speeds):.3g} "
            f"| {median(runs, 'rays') / 1e6:.0f} | {bare:.3g} | {bare / speed - 1:+.1%} |"
        )
    return [results[0] for results in probed]


def report_peer(device: str, rounds: int, ours: list[Json]) -> None:
    peer = run(sys.executable, HERE / "peer.py", "render", device, DIFFUSE_BOX, str(SPP[device]), str(rounds))
    print(
        f"\nMitsuba 3 on {DIFFUSE_BOX.stem}: {peer['samples'] / 1e6:.3g} Msamples/s; RayStack is "
        f"{median(ours, 'samples') / peer['samples']:.2f} times that. "
        f"Mean pixel: {peer['mean']:.5f}, against RayStack's {median(ours, 'mean'):.5f}."
    )


def keep_two_cores(device: str) -> None:
    if device == "cpu":  # these parts are measured last, so the other cores need not be given back
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def report_kernels(device: str) -> None:
    print(f"\n## Kernels on {device}\n\n| scene | the path tracer's copy, in renders |\n|---|---|")
    for result in benchmark("raystack_benchmark", "copy", device, BUNDLED):
        print(f"| {result['name'].split('/')[1]} | {result['renders']:.2f} |")
    columns = ["new", "slowest new", "cached", "slowest cached", "capture"]
    print(f"\n| ms from a save | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for result in benchmark("raystack_kernels_benchmark", "save", device, BUNDLED[:1]):
        times = " | ".join(f"{result[column] * 1e3:.0f}" for column in columns)
        print(f"| {result['name'].split('/')[1]} | {times} |")


def report_inspecting(device: str) -> None:
    print(f"\n## Inspecting on {device}\n\n| scene | a scan, in renders |\n|---|---|")
    for result in benchmark("raystack_benchmark", "scan", device, BUNDLED):
        print(f"| {result['name'].split('/')[1]} | {result['renders']:.2f} |")
    keep_two_cores(device)
    print("\n| click to painted panels, 256 spp | median ms | slowest ms |\n|---|---|---|")
    for result in benchmark("raystack_inspecting_benchmark", "click", device, BUNDLED):
        scene = result["name"].split("/")[1]
        print(f"| {scene} | {result['median'] * 1e3:.0f} | {result['slowest'] * 1e3:.0f} |")
    (large,) = benchmark("raystack_inspecting_benchmark", "large", device, BUNDLED)
    print(
        f"\nA capture of {large['records']:,.0f} records opens in {large['open'] * 1e3:.0f} ms; "
        f"the slowest step of scrolling takes {large['scroll'] * 1e3:.0f} ms."
    )


def report_editing(device: str) -> None:
    keep_two_cores(device)
    with tempfile.TemporaryDirectory() as folder:
        scene = large_scene.write_scene(DIFFUSE_BOX, Path(folder))
        move, colour, drag, orbit, crowd = benchmark("raystack_editing_benchmark", "", device, [scene])
        print(f"\n## Editing on {device}: {move['label']}\n")
        print("| edit | median ms | slowest ms | first picture's width | longest stall ms |")
        print("|---|---|---|---|---|")
        for name, edit in (("move", move), ("colour", colour)):
            print(
                f"| {name} | {edit['median'] * 1e3:.0f} | {edit['slowest'] * 1e3:.0f} "
                f"| {edit['width']:.0f} | {edit['stall'] * 1e3:.0f} |"
            )
        print("\n| drag | images a second | longest stall ms |\n|---|---|---|")
        for name, result in (("the model", drag), ("an orbit", orbit)):
            print(f"| {name} | {result['images']:.0f} | {result['stall'] * 1e3:.0f} |")
        print("\n| with 50,000 more nodes | longest stall ms |\n|---|---|")
        for key, seconds in crowd.items():
            if key.startswith("stall: "):
                print(f"| {key.removeprefix('stall: ')} | {seconds * 1e3:.0f} |")
        peer = run(sys.executable, HERE / "peer.py", "edit", device, scene, "1", "11")
    print(f"\nMitsuba 3, from the same move to one sample at full size: {peer['seconds'] * 1e3:.0f} ms.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=list(SPP), help="only this one")
    parts = ["mitsuba", "rendering", "probe", "kernels", "cluster", "remote", "inspecting", "editing"]
    parser.add_argument("--part", choices=parts, help="only this one")
    parser.add_argument("--rounds", type=int, help="repetitions of a timing: 5, or 3 in the part mitsuba")
    parser.add_argument("--link", choices=["packets", "stream"], default="packets", help="see slow_link.py")
    command.add_flags(parser)
    arguments = parser.parse_args()
    devices = [arguments.device] if arguments.device else list(SPP)
    rounds = arguments.rounds or 5
    status = 0
    if arguments.write_scenes or arguments.show:
        return command.run(arguments, devices)
    if arguments.part in (None, "mitsuba"):
        status = command.run(arguments, devices)
    for device in devices:
        try:
            if arguments.part in (None, "rendering"):
                ours = report_renders(device, rounds)
                report_peer(device, rounds, ours)
            if arguments.part in (None, "probe") and device == "cuda":
                probe_cost.report(rounds)
            if arguments.part in (None, "kernels"):
                report_kernels(device)
            if arguments.part in (None, "cluster") and device == "cpu":
                ranks.report_scaling(BUNDLED[0], rounds)
            if arguments.part in (None, "cluster") and device == "cuda":
                ranks.report_mixture(BUNDLED[0])
            if arguments.part in (None, "remote"):
                slow_link.report(device, arguments.link, BUNDLED[:2])
            if arguments.part in (None, "inspecting"):
                report_inspecting(device)
            if arguments.part in (None, "editing"):
                report_editing(device)
        except ChildProcessError as error:
            print(f"\n{device}: not measured further: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
