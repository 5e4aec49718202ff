"""How a render scales over MPI ranks of one thread each, beside the same number of threads in one process."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from versus import Json

MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]


def render(launcher: list[str], flags: list[str]) -> tuple[Json, bytes]:
    """The report and the picture."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "picture.pfm"
        command = [*launcher, "raystack", "render", *flags, "-o", str(picture), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise ChildProcessError(done.stdout + done.stderr)
        return json.loads(done.stdout), picture.read_bytes()


def report_scaling(scene: Path, rounds: int) -> None:
    """The samples grow with the ranks, so that all runs are about as long."""
    counts = [count for count in (1, 2, 4, 8, 16, 32, 64) if count <= len(os.sched_getaffinity(0))]
    speeds: dict[tuple[int, bool], list[float]] = {}
    waiting: dict[int, list[float]] = {}
    for _ in range(rounds):
        for count in counts:
            flags = [str(scene), "--device", "cpu", "--size", "320x240", "--spp", str(32 * count)]
            threads, expected = render([], [*flags, "--cpu-threads", str(count)])
            ranks, picture = render([*MPIRUN, "-n", str(count)], [*flags, "--cpu-threads", "1", "--mpi"])
            if picture != expected:
                raise ChildProcessError(f"{count} ranks give other bits than one process")
            for is_mpi, result in ((False, threads), (True, ranks)):
                speeds.setdefault((count, is_mpi), []).append(result["rays"] / result["seconds"]["render"])
            print(f"{count} ranks took {ranks['seconds']['render']:.2f} s", file=sys.stderr)
            busy = statistics.mean(rank["seconds"] for rank in ranks["ranks"])
            waiting.setdefault(count, []).append(1 - busy / ranks["seconds"]["render"])
    median = {key: statistics.median(values) for key, values in speeds.items()}
    print(f"\n## Ranks on the CPU: {scene.stem}, medians of {rounds}\n")
    print("| ranks | Mrays/s | efficiency | time without a tile | efficiency of as many threads |")
    print("|---|---|---|---|---|")
    for count in counts:
        of_ranks, of_threads = (median[count, is_mpi] / median[1, is_mpi] / count for is_mpi in (True, False))
        print(
            f"| {count} | {median[count, True] / 1e6:.1f} | {of_ranks:.0%} "
            f"| {statistics.median(waiting[count]):.1%} | {of_threads:.0%} |"
        )


def report_mixture(scene: Path) -> None:
    """One rank takes the card, and the others the CPU."""
    print(f"\n## A GPU among ranks: {scene.stem} at 1920x1080\n")
    print("| spp | the GPU alone, s | as one rank, s | with four CPU ranks, s | their share of the pixels |")
    print("|---|---|---|---|---|")
    for spp in (16, 256, 2048):
        flags = [str(scene), "--size", "1920x1080", "--spp", str(spp)]
        runs = [render([], [*flags, "--device", "cuda"])]
        runs += [render([*MPIRUN, "-n", count], [*flags, "--mpi"]) for count in ("1", "5")]
        if len({picture for _, picture in runs}) != 1:
            raise ChildProcessError("the ranks give other bits than one process")
        share = sum(rank["pixels"] for rank in runs[-1][0]["ranks"] if rank["device"] == "cpu") / 1920 / 1080
        times = " | ".join(f"{result['seconds']['render']:.2f}" for result, _ in runs)
        print(f"| {spp} | {times} | {share:.1%} |")
