"""Tests whether two renderers converge to the same picture, from independent batches of each."""

import numpy as np

from versus import Json

TILES = 16  # along each side
FALSE_ALARMS = 0.01  # the chance that equal renderers fail the test of the tiles, or that of the whole
ROUNDING = 2e-5  # relative: the noise that is granted to a tile which has none, as on a lamp

# Enough samples resolve even the renderers' ray offsets and Smith terms. Up to these shares beyond the noise,
# a difference is reported as slight, and is no failure.
SLIGHT_IN_TILE = 0.005
SLIGHT_IN_WHOLE = 0.001


def shrunk(images: np.ndarray, size: int) -> np.ndarray:
    """Averages square RGB images down to a size that divides theirs."""
    step = images.shape[-2] // size
    blocks = images.reshape(*images.shape[:-3], size, step, size, step, 3)
    return blocks.mean(axis=(-4, -2), dtype=np.float64)


def critical_t(chance: float, freedom: int) -> float:
    """What Student's |t| exceeds with that chance. atan(t / √freedom) has the density cos^(freedom-1)."""
    angles = np.linspace(np.pi / 2, 0, 100_000)
    tail = np.cumsum(np.cos(angles) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(chance, tail / tail[-1], angles)))


def compare_tiles(ours: np.ndarray, theirs: np.ndarray, slight: float) -> Json:
    """Welch's test of each tile's channels, with Bonferroni's correction. Differences are relative."""
    batches = len(ours)
    level = (ours.mean(axis=0) + theirs.mean(axis=0)) / 2 + 1e-9
    difference = (ours.mean(axis=0) - theirs.mean(axis=0)) / level
    variance = (ours.var(axis=0, ddof=1) + theirs.var(axis=0, ddof=1)) / batches
    noise = np.sqrt(variance / level**2 + ROUNDING**2)
    limit = critical_t(
        FALSE_ALARMS / difference.size, batches - 1
    )  # the fewest degrees that Welch's can have
    t = difference / noise
    excess = np.abs(difference) - limit * noise
    worst = np.unravel_index(np.abs(t).argmax(), t.shape)
    return {
        "beyond_noise": int((excess > 0).any(axis=-1).sum()),
        "beyond_slight": int((excess > slight).any(axis=-1).sum()),
        "limit": limit,
        "rms_t": float(np.sqrt(np.mean(t**2))),
        "median_noise": float(np.median(noise)),
        "worst": {
            "column": int(worst[1]),
            "row": int(worst[0]),
            "channel": "RGB"[worst[2]],
            "difference": float(difference[worst]),
            "noise": float(noise[worst]),
        },
    }


def compare(ours: np.ndarray, theirs: np.ndarray) -> Json:
    """Each is a stack of the same number of independent pictures."""
    ours, theirs = shrunk(ours, TILES), shrunk(theirs, TILES)
    tiles = compare_tiles(ours, theirs, SLIGHT_IN_TILE)
    whole = compare_tiles(shrunk(ours, 1), shrunk(theirs, 1), SLIGHT_IN_WHOLE)
    if tiles["beyond_slight"] or whole["beyond_slight"]:
        verdict = "DIFFER"
    elif tiles["beyond_noise"] or whole["beyond_noise"]:
        verdict = "differ slightly"
    else:
        verdict = "agree"
    return {"verdict": verdict, "tiles": tiles, "whole": whole}
