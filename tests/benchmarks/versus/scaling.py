"""How RayStack alone scales with triangles and with threads."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from versus import Json, machine, scenes
from versus.effort import Effort
from versus.renderer import OURS, Frame, Renderer, measure_start

MOST_THREADS = 16


def with_triangles(folder: Path, device: str, effort: Effort) -> list[Json]:
    """A million, and ten million."""
    rows = []
    for millions, starts in ((1, max(effort.starts, effort.rounds)), (10, effort.starts)):
        scene, triangles = scenes.write_ring(folder, effort.size, millions * effort.million)
        rows.append(
            {"triangles": triangles, "starts": [measure_start(OURS, device, scene) for _ in range(starts)]}
        )
    return rows


def speed_of(frame: Frame) -> float:
    return float(frame.image.size / 3 * frame.spp / frame.seconds)


def side_by_side(scene: Path, processors: Sequence[int]) -> float:
    """The summed speed of a process on each processor. They share nothing but the machine."""
    with ExitStack() as stack, ThreadPoolExecutor(len(processors)) as pool:
        renderers = [stack.enter_context(Renderer(OURS, "cpu", scene, [one])) for one in processors]
        return sum(pool.map(lambda renderer: speed_of(renderer.render(4)), renderers))


def with_threads(folder: Path, effort: Effort) -> list[Json]:
    """The box, with the same work for each thread. A core gets a second thread only once all have one."""
    scene = scenes.resized(scenes.write("box", folder, effort.size, effort.million), effort.on("cpu").size)
    processors, cores = machine.processors()
    most = min(len(processors), MOST_THREADS)
    rows = []
    for threads in sorted({min(count, most) for count in (1, 2, 4, 8, 16, cores)}):
        with Renderer(OURS, "cpu", scene, processors[:threads]) as renderer:
            renderer.render(1)
            frames = [renderer.render(4 * threads) for _ in range(effort.rounds)]
        speeds = [speed_of(frame) for frame in frames]
        apart = [side_by_side(scene, processors[:threads]) for _ in range(effort.rounds)]
        rows.append({"threads": threads, "cores": min(threads, cores), "samples": speeds, "apart": apart})
    return rows
