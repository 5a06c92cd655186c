"""What a race between rivals is to find out, and so when a pair of them needs no more turns."""

import dataclasses
import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import numpy.typing as npt

from cryptobench.analysis.pairing import ALPHA, Floats
from cryptobench.study.study import PlannedCell
from cryptobench.study.work import work_of

Booleans = npt.NDArray[np.bool_]
VersusVerdict = Literal["slower", "faster", "same", "inconclusive"]

TIE = 0.05
"""Rivals whose ratio lies surely within this share of 1 are shown to tie."""


@dataclass(frozen=True)
class RankGoal:
    """Each cell's place among all that do the same work."""

    alpha: float = ALPHA
    gives_up: bool = True
    """Whether a pair stops once the time that is left cannot decide it."""

    def race_of(self, planned: PlannedCell) -> Hashable:
        return planned.study, work_of(planned.cell)

    def is_decided(self, mean: Floats, half_width: Floats) -> Booleans:
        apart = np.abs(mean) > half_width
        tied = np.abs(mean) + half_width <= math.log1p(TIE)
        return apart | tied


@dataclass(frozen=True)
class VersusGoal:
    """For each cell, whether one library differs from another by `threshold`."""

    threshold: float
    alpha: float
    """For one cell: the whole run's, divided among its cells."""
    gives_up: bool = False

    def race_of(self, planned: PlannedCell) -> Hashable:
        return planned.study, planned.benchmark, dataclasses.replace(planned.cell, library="")

    def is_decided(self, mean: Floats, half_width: Floats) -> Booleans:
        return self._differs(mean, half_width) | self._is_same(mean, half_width)

    def verdict(self, mean: Floats, half_width: Floats) -> VersusVerdict:
        """For one pair, from the logarithm of the new time over the base's."""
        if self._differs(mean, half_width):
            return "slower" if mean > 0 else "faster"
        return "same" if self._is_same(mean, half_width) else "inconclusive"

    def _differs(self, mean: Floats, half_width: Floats) -> Booleans:
        return (np.abs(mean) > half_width) & (np.abs(mean) > math.log1p(self.threshold))

    def _is_same(self, mean: Floats, half_width: Floats) -> Booleans:
        return np.abs(mean) + half_width <= math.log1p(self.threshold)


Goal = RankGoal | VersusGoal
