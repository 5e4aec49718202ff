"""Either renderer, as a process that holds one scene and renders it on request.

The process begins with a line of JSON: `device`, the seconds to `load` and build the scene, and those to be
`excluded` from its start. To each line `SAMPLER SPP SEED` it answers with a line of JSON (`seconds`, `wall`,
`spp`, `width`, `height`), and then the picture as RGB floats from the top left.
"""

import contextlib
import itertools
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from versus import Json, machine

OURS, THEIRS = "RayStack", "Mitsuba"
PROGRAMS = {
    OURS: ["raystack_frames"],
    THEIRS: [sys.executable, str(Path(__file__).resolve().parents[1] / "peer.py"), "frames"],
}


@dataclass(frozen=True)
class Frame:
    image: np.ndarray
    spp: int  # a sampler may round up what was asked for
    seconds: float  # from a black film to the picture in host memory, without compilation
    wall: float  # the same, with tracing and compilation


class Renderer:
    """Raises ChildProcessError with the process's last words if it fails."""

    def __init__(self, name: str, device: str, scene: Path, processors: Sequence[int] = ()) -> None:
        self.name = name
        self._seeds = itertools.count(1)
        self._log = tempfile.TemporaryFile()
        confine = ["taskset", "--cpu-list", ",".join(map(str, processors))] if processors else []
        words = [*confine, *PROGRAMS[name], device, str(scene)]
        self._process = subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self.greeting = self._header()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
        self._log.close()

    def render(self, spp: int, sampler: str = "independent", seed: int | None = None) -> Frame:
        """With a new small seed, unless one is given. RayStack has one sampler, and ignores the choice."""
        with contextlib.suppress(BrokenPipeError):  # reading then says why
            self._requests.write(f"{sampler} {spp} {seed or next(self._seeds)}\n".encode())
            self._requests.flush()
        header = self._header()
        shape = header["height"], header["width"], 3
        image = np.frombuffer(self._replies.read(12 * shape[0] * shape[1]), np.float32).reshape(shape)
        if not np.isfinite(image).all():
            raise ChildProcessError(f"{self.name} rendered a pixel that is not finite")
        return Frame(image, header["spp"], header["seconds"], header["wall"])

    def peak_host_bytes(self) -> int | None:
        return machine.peak_host_bytes(self._process.pid)

    def _header(self) -> Json:
        line = self._replies.readline()
        if not line:
            status = self._process.wait()
            self._log.seek(0)
            words = self._log.read().decode(errors="replace").strip().splitlines()[-3:]
            raise ChildProcessError(f"{self.name} ended with status {status}: {' '.join(words)}")
        header: Json = json.loads(line)
        return header


def measure_start(name: str, device: str, scene: Path, then: tuple[int, str] | None = None) -> Json:
    """Times a new process to its first picture, of one sample.

    Memory is read after a second picture, if `then` gives its spp and sampler. Both renderers keep the device
    memory that they have used, so the rise in the driver's figure is their peak, context included.
    """
    before = machine.gpu_bytes() if device == "cuda" else None
    start = time.perf_counter()
    with Renderer(name, device, scene) as renderer:
        renderer.render(1)
        first_image = time.perf_counter() - start - renderer.greeting["excluded"]
        if then:
            renderer.render(*then)
        after = machine.gpu_bytes() if device == "cuda" else None
        return {
            "load": renderer.greeting["load"],
            "first_image": first_image,
            "host_bytes": renderer.peak_host_bytes(),
            "device_bytes": None if before is None or after is None else after - before,
        }
