"""The results as Markdown. A cell with brackets is a median, with the least and the most."""

import statistics
from collections.abc import Iterable, Sequence

from versus import Json, agreement
from versus.renderer import OURS, THEIRS

BOTH = (OURS, THEIRS)


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def spread(values: Iterable[float | None], unit: float = 1) -> str:
    known = sorted(value / unit for value in values if value is not None)
    if len(known) < 2:
        return number(known[0]) if known else "-"
    return f"{number(statistics.median(known))} ({number(known[0])} to {number(known[-1])})"


def table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        lines = [columns, ["---"] * len(columns), *rows]
        print(f"\n{title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n")


def speed_ups(race: Json) -> list[float]:
    return [turn[THEIRS]["seconds"] / turn[OURS]["seconds"] for turn in race["rounds"]]


def sample_rates(race: Json, name: str) -> list[float]:
    """In the longest render of each round."""
    longest = [turn[name]["curve"][-1] for turn in race["rounds"]]
    return [race["size"] ** 2 * point["spp"] / point["seconds"] for point in longest]


def agreement_row(scene: str, found: Json) -> list[object]:
    tiles, whole = found["tiles"], found["whole"]["worst"]
    worst = tiles["worst"]
    return [
        scene,
        found["verdict"],
        f"{found['size']}², {found['spp'][OURS]} and {found['spp'][THEIRS]} spp, {found['device']}",
        f"{whole['difference']:+.3%} ± {whole['noise']:.3%}",
        f"{tiles['beyond_noise']} of {agreement.TILES**2}",
        f"{tiles['rms_t']:.2f}",
        f"{worst['difference']:+.2%} ± {worst['noise']:.2%} at {worst['column']},{worst['row']}",
    ]


def speed_row(scene: str, race: Json) -> list[object]:
    rounds = race["rounds"]
    return [
        scene,
        *(spread(sample_rates(race, name), 1e6) for name in BOTH),
        f"{race['sampler']}, {rounds[0][THEIRS]['curve'][-1]['spp']} spp",
        f"{statistics.median(turn['error'] for turn in rounds):.2e}",
        *(spread((turn[name]["seconds"] for turn in rounds), 1e-3) for name in BOTH),
        spread(speed_ups(race)),
    ]


def start_cells(starts: list[Json]) -> list[str]:
    """Only the first start has gone on to the render that memory is read after."""
    times = [spread(start[key] for start in starts) for key in ("load", "first_image")]
    return times + [spread([starts[0][key]], 1e6) for key in ("host_bytes", "device_bytes")]


START_COLUMNS = ["load and build, s", "first image, s", "peak host MB", "peak device MB"]


def print_races(races: dict[str, Json]) -> None:
    table(
        "RayStack's converged picture against Mitsuba's, in the channel that differs most surely:",
        ["scene", "verdict", "from", "whole picture", "tiles beyond noise", "RMS of t", "worst tile"],
        [agreement_row(scene, race["agreement"]) for scene, race in races.items() if "agreement" in race],
    )
    timed = {scene: race for scene, race in races.items() if "rounds" in race}
    rates, times = ([f"{name} {unit}" for name in BOTH] for unit in ("Msamples/s", "ms"))
    table(
        "Time to equal error:",
        ["scene", *rates, "Mitsuba's sampler", "relative MSE", *times, "speed-up"],
        [speed_row(scene, race) for scene, race in timed.items()],
    )
    if medians := [statistics.median(speed_ups(race)) for race in timed.values()]:
        mean = statistics.geometric_mean(medians)
        print(f"\nSpeed-up over {len(medians)} scenes: geometric mean {mean:.2f}, least {min(medians):.2f}.")
    table(
        "From a new process:",
        ["scene", "renderer", *START_COLUMNS],
        [
            [scene, name, *start_cells(starts)]
            for scene, race in races.items()
            for name, starts in race.get("starts", {}).items()
        ],
    )


def print_triangles(rows: list[Json]) -> None:
    cells = [[f"{row['triangles']:,}", *start_cells(row["starts"])] for row in rows]
    table("RayStack on one large mesh, from a new process:", ["triangles", *START_COLUMNS], cells)
    small, large = rows
    times = [statistics.median(start["first_image"] for start in row["starts"]) for row in rows]
    print(f"\nThe larger takes {times[1] / times[0]:.1f} times as long to its first image.")
    few, many = small["starts"][0], large["starts"][0]
    if few["host_bytes"] and many["host_bytes"]:
        print(f"It takes {many['host_bytes'] / few['host_bytes']:.1f} times the host memory.")
    if few["device_bytes"] and many["device_bytes"]:
        each = (many["device_bytes"] - few["device_bytes"]) / (large["triangles"] - small["triangles"])
        print(f"Each further triangle takes {each:.0f} bytes on the device.")


def print_threads(rows: list[Json]) -> None:
    alone = statistics.median(rows[0]["samples"])
    cells = []
    for row in rows:
        efficiency = statistics.median(row["samples"]) / (alone * row["threads"])
        speeds = [spread(row[key], 1e6) for key in ("samples", "apart")]
        cells.append([row["threads"], row["cores"], speeds[0], f"{efficiency:.0%}", speeds[1]])
    columns = ["threads", "physical cores", "Msamples/s", "efficiency", "as separate processes"]
    table("RayStack on the box:", columns, cells)


def print_device(device: str, results: Json) -> None:
    print(f"\n## Beside Mitsuba 3 on {device}: {results['machine']}")
    print_races(results["races"])
    if "large" in results:
        print_triangles(results["large"])
    if "threads" in results:
        print_threads(results["threads"])
    for kind in ("skipped", "failed"):
        for name, cause in results[kind].items():
            print(f"\n{name} {kind}: {cause}")
    print(end="", flush=True)
