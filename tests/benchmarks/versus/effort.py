"""How much work the comparison does."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Effort:
    size: int  # of the square picture, in pixels
    spp: int  # of the Mitsuba render whose error RayStack must reach
    batches: int  # independent renders in each renderer's converged picture
    million: int  # the triangles that stand for a million
    rounds: int  # repetitions of a warm timing
    starts: int  # repetitions of a timing that needs a new process
    samplers: list[str]  # Mitsuba's, to choose from

    def on(self, device: str) -> Self:
        """A CPU's pixel covers exactly four of a GPU's, so one reference serves both."""
        return self if device == "cuda" else replace(self, size=self.size // 2, spp=self.spp // 4)

    @property
    def short_spp(self) -> int:
        """Of Mitsuba's batches, and of the middle point on its curve."""
        return self.spp // 4
