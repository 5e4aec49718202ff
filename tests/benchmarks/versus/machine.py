"""What the machine has, and how much of it is in use."""

import functools
import os
import re
import subprocess
from collections import Counter
from pathlib import Path


def ask_gpus(field: str) -> list[str]:
    """An answer for each GPU; none without a driver."""
    query = ["nvidia-smi", f"--query-gpu={field}", "--format=csv,noheader,nounits"]
    try:
        return subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    except (OSError, subprocess.CalledProcessError):
        return []


@functools.cache
def has_gpu() -> bool:
    return bool(ask_gpus("name"))


def gpu_bytes() -> int | None:
    """In use by all processes."""
    used = [int(mebibytes) for mebibytes in ask_gpus("memory.used") if mebibytes.strip().isdigit()]
    return sum(used) << 20 if used else None


def peak_host_bytes(pid: int) -> int | None:
    """The most that a running process has had resident."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text(encoding="utf-8"))
    return int(found[1]) << 10 if found else None


def processors() -> tuple[list[int], int]:
    """Those that this process may use, with one of each physical core first; and the number of cores."""
    seen: Counter[str] = Counter()
    ranks = {}
    for processor in sorted(os.sched_getaffinity(0)):
        siblings = Path(f"/sys/devices/system/cpu/cpu{processor}/topology/thread_siblings_list")
        core = siblings.read_text(encoding="utf-8") if siblings.exists() else str(processor)
        ranks[processor] = seen[core]
        seen[core] += 1
    return sorted(ranks, key=lambda processor: ranks[processor]), len(seen)


def describe() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    threads, cores = processors()
    cpu = f"{model[1] if model else 'CPU'}, {len(threads)} threads on {cores} physical cores"
    return "; ".join([*ask_gpus("name,driver_version"), cpu])
