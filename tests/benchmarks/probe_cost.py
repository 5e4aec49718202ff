"""The probe's cost in a user's kernel, beside device printf and compute-sanitizer on the same one."""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple


class Way(NamedTuple):
    name: str
    variant: str
    request: str = ""
    tool: str = ""
    launches: int = 41


WAYS = [
    Way("`RAYSTACK_DISABLE`", "disabled"),
    Way("Dormant probes", "probed"),
    Way("Dormant probes, with `Tracked` arrays", "tracked"),
    Way("`printf` of the same values, for one pixel", "printf"),
    Way("Scanning every thread", "probed", "scan", launches=5),
    Way("Scanning, and capturing one pixel", "probed", "pixel:512,600", launches=5),
    Way("The same, and tracking", "tracked", "pixel:512,600", launches=1),
    Way("compute-sanitizer memcheck", "disabled", tool="memcheck", launches=1),
    Way("compute-sanitizer initcheck", "disabled", tool="initcheck", launches=1),
    Way("compute-sanitizer racecheck", "disabled", tool="racecheck", launches=1),
]


def measure(way: Way, memory: str, folder: Path) -> tuple[float, int]:
    """Milliseconds a launch, and the picture's hash."""
    command = [f"raystack_probe_cost_{way.variant}", str(way.launches), memory]
    if way.tool:
        command = ["compute-sanitizer", "--tool", way.tool, *command]
    variables = {"RAYSTACK_CAPTURE": way.request, "RAYSTACK_OUTPUT": str(folder / "cost.rcapture")}
    try:
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise ChildProcessError(f"{way.name}: {error}") from error
    result = json.loads(next(line for line in done.stdout.splitlines() if line.startswith("{")))
    return result["milliseconds"], result["picture"]


def report_for(memory: str, rounds: int) -> None:
    """Takes the ways in turn, so that drift in the machine's speed hits them all."""
    with tempfile.TemporaryDirectory() as folder:
        runs = [[measure(way, memory, Path(folder)) for way in WAYS] for _ in range(rounds)]
    bare = statistics.median(results[0][0] for results in runs)
    print(f"\n## The probe in a user's kernel, with the scene in {memory} memory, medians of {rounds}\n")
    print("| way | ms | range | times the first | same picture |\n|---|---|---|---|---|")
    for index, way in enumerate(WAYS):
        times = [results[index][0] for results in runs]
        time = statistics.median(times)
        same = "yes" if all(results[index][1] == results[0][1] for results in runs) else "no"
        spread = f"{min(times):.4g} to {max(times):.4g}"
        print(f"| {way.name} | {time:.4g} | {spread} | {time / bare:.4g} | {same} |")


def report(rounds: int) -> None:
    for memory in ("constant", "global"):
        report_for(memory, rounds)
