"""Error against time: a panel for each scene, and a row for each device."""

from collections import defaultdict
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from versus import Json, scenes, tables
from versus.renderer import OURS, THEIRS

COLORS = {OURS: "#d55e00", THEIRS: "#0072b2"}


def draw_race(axes: Axes, race: Json) -> None:
    """Medians of the rounds, with bars from the least to the most. The dotted line is the error to reach."""
    for name, color in COLORS.items():
        by_spp = defaultdict(list)
        for turn in race["rounds"]:
            for point in turn[name]["curve"]:
                by_spp[point["spp"]].append((1e3 * point["seconds"], point["error"]))
        middle, least, most = (
            np.array([pick(points, axis=0) for points in by_spp.values()]).T
            for pick in (np.median, np.min, np.max)
        )
        across, up = np.stack([middle - least, most - middle], axis=1)
        label = name if name == OURS else f"{name}, {race['sampler']}"
        axes.errorbar(*middle, xerr=across, yerr=up, color=color, marker="o", markersize=3, label=label)
    axes.axhline(np.median([turn["error"] for turn in race["rounds"]]), color="grey", linestyle=":")
    axes.set(xscale="log", yscale="log", xlabel="milliseconds")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.25)
    axes.legend(fontsize="small", loc="upper right")


def save(results: Json, path: Path) -> None:
    """In the format of the path's extension. Writes nothing if no scene was timed."""
    timed = {
        (device, scene): race
        for device, part in results.items()
        for scene, race in part["races"].items()
        if "rounds" in race
    }
    if not timed:
        return
    rows = list(dict.fromkeys(device for device, _ in timed))
    columns = sorted({scene for _, scene in timed}, key=scenes.NAMES.index)
    figure = Figure(figsize=(3.1 * len(columns), 3 * len(rows)), layout="constrained")
    for (device, scene), race in timed.items():
        axes = figure.add_subplot(
            len(rows), len(columns), rows.index(device) * len(columns) + columns.index(scene) + 1
        )
        draw_race(axes, race)
        axes.set_title(f"{scene}, {device}: {np.median(tables.speed_ups(race)):.2f}×")
        if scene == columns[0]:
            axes.set_ylabel("relative MSE")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, dpi=110)
