"""The converged picture that errors are measured against."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from versus import Json, agreement
from versus.effort import Effort
from versus.renderer import OURS, THEIRS, Renderer

FIRST_SEED = 1_000_000  # far from those of the timed renders
DARK = 0.01  # keeps black pixels from ruling a relative error


def batches(renderer: Renderer, count: int, spp: int) -> np.ndarray:
    return np.stack([renderer.render(spp, seed=FIRST_SEED + index).image for index in range(count)])


def relative_variance(stack: np.ndarray, mean: np.ndarray) -> float:
    return float(np.mean(stack.var(axis=0) / (mean**2 + DARK)))


@dataclass(frozen=True)
class Reference:
    halves: np.ndarray  # two independent estimates of the picture
    agreement: Json

    @classmethod
    def render(cls, ours: Renderer, theirs: Renderer, effort: Effort) -> Self:
        """Pools both renderers' batches, each weighed by the inverse of its variance."""
        spp = {OURS: 2 * effort.short_spp, THEIRS: effort.short_spp}
        our, their = (batches(renderer, effort.batches, spp[renderer.name]) for renderer in (ours, theirs))
        mean = (our.mean(axis=0) + their.mean(axis=0)) / 2
        our_variance, their_variance = relative_variance(our, mean), relative_variance(their, mean)
        share = their_variance / (our_variance + their_variance)
        halves = [
            share * our[half::2].mean(axis=0) + (1 - share) * their[half::2].mean(axis=0) for half in (0, 1)
        ]
        totals = {name: each * effort.batches for name, each in spp.items()}
        return cls(np.stack(halves), agreement.compare(our, their) | {"size": effort.size, "spp": totals})

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["halves"], json.loads(saved["agreement"].item()))

    def save(self, path: Path) -> None:
        np.savez(path, halves=self.halves, agreement=json.dumps(self.agreement))

    def shrunk(self, size: int) -> Self:
        return type(self)(agreement.shrunk(self.halves, size).astype(np.float32), self.agreement)

    def error(self, image: np.ndarray) -> float:
        """Relative MSE. The product of the differences from the two halves is free of their own variance."""
        first, second = self.halves
        weighed = (image - first) * (image - second) / (((first + second) / 2) ** 2 + DARK)
        return float(weighed.mean(dtype=np.float64))
