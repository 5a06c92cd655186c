"""Where a cell's next time should lie, from earlier nights of which some were bad. All on logarithms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, pvariance

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.estimate import two_sided_p

MIN_HISTORY = 5
MIN_EFFECT = 0.05
_LOG_EFFECT = math.log1p(MIN_EFFECT)
_MAD_TO_SD = 1.4826
_OUTLIER_SDS = 3.5
NIGHTS_FOR_A_STEP = 3
_MISSED_STEP_P = 1e-6
_CELLS_TO_SHARE_A_SPREAD = 10
_MOST_SHARED_DEGREES = 100

Level = Sequence[float]
"""The nights between two steps, oldest first."""


@dataclass(frozen=True)
class Baseline:
    log_mean: float
    nights: int
    """Of its level."""
    variance: float
    degrees: float

    def ratio(self, ns_per_op: float) -> float:
        return ns_per_op / math.exp(self.log_mean)

    def interval(self, ns_per_op: float, alpha: float) -> Ratio:
        """Of a new night's time over the level, given how much nights vary."""
        error = math.sqrt(self.variance * (1 + 1 / self.nights))
        return Ratio.around(self.ratio(ns_per_op), error, self.degrees, alpha)


def baseline(levels: Sequence[Level]) -> Baseline | None:
    """A prediction interval about the last level. The spread is pooled, so a step costs no history."""
    if not levels or not levels[-1] or sum(map(len, levels)) - len(levels) < MIN_HISTORY - 1:
        return None
    kept = _without_outliers(levels)
    variance, degrees = _pooled_variance(kept)
    return Baseline(fmean(kept[-1]), len(kept[-1]), variance, degrees)


def moderated(baselines: Sequence[Baseline]) -> list[Baseline]:
    """Each variance drawn towards that of the device's other cells, as far as the cells are alike.

    Among a thousand cells, some look too steady by chance, and those raise the false alerts.
    """
    varying = [it for it in baselines if it.variance > 0]
    if len(varying) < _CELLS_TO_SHARE_A_SPREAD:
        return list(baselines)
    # The logarithm of a variance with d degrees is low by about 1/d, and itself varies by about 2/d.
    logs = [math.log(it.variance) + 1 / it.degrees for it in varying]
    unlikeness = pvariance(logs) - fmean(2 / it.degrees for it in varying)
    degrees = 2 / max(unlikeness, 2 / _MOST_SHARED_DEGREES)
    shared = math.exp(fmean(logs))
    return [
        replace(
            it,
            variance=(it.variance * it.degrees + shared * degrees) / (it.degrees + degrees),
            degrees=it.degrees + degrees,
        )
        for it in baselines
    ]


def missed_step(level: Level) -> int | None:
    """The position of the first night after a clear and lasting step within the level, if it has one."""
    splits = range(MIN_HISTORY, len(level) - NIGHTS_FOR_A_STEP + 1)
    if not splits:
        return None
    # The search is slow, and most cells end where they began.
    if abs(median(level[splits[-1] :]) - median(level[: splits[0]])) < 0.8 * _LOG_EFFECT:
        return None
    split = min(splits, key=lambda at: sum(_distances(level[:at])) + sum(_distances(level[at:])))
    before, after = _without_outliers([level[:split], level[split:]])
    variance, degrees = _pooled_variance([before, after])
    size, error = fmean(after) - fmean(before), math.sqrt(variance * (1 / len(before) + 1 / len(after)))
    is_clear = not error or two_sided_p(size / error, degrees) < _MISSED_STEP_P
    return split if is_clear and abs(size) >= _LOG_EFFECT else None


def outlier_limit(distances: Sequence[float]) -> float:
    """From the nights' distances to their median."""
    return max(_OUTLIER_SDS * _MAD_TO_SD * median(distances), _LOG_EFFECT)


def _distances(level: Level) -> list[float]:
    middle = median(level)
    return [abs(night - middle) for night in level]


def _without_outliers(levels: Sequence[Level]) -> list[Level]:
    distances = [_distances(level) for level in levels]
    limit = outlier_limit([distance for each in distances for distance in each])
    # Of two nights that lie far apart, the faster is the one to believe: a disturbance only slows.
    return [
        [night for night, distance in zip(level, each, strict=True) if distance <= limit] or [min(level)]
        for level, each in zip(levels, distances, strict=True)
    ]


def _pooled_variance(levels: Sequence[Level]) -> tuple[float, int]:
    degrees = max(1, sum(map(len, levels)) - len(levels))
    squares = 0.0
    for level in levels:
        mean = fmean(level)
        squares += sum((night - mean) ** 2 for night in level)
    return squares / degrees, degrees
