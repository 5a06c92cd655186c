"""Intervals over the values of processes.

They are taken on logarithms, so an interval is a share of its value and never reaches below zero,
and a time and a rate have the same one.
"""

import functools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
from scipy import special

CONFIDENCE = 0.95
FALSE_DISCOVERY_RATE = 0.05


@functools.lru_cache(maxsize=4096)
def t_quantile(degrees: float, confidence: float = CONFIDENCE) -> float:
    """How many standard errors a two-sided interval reaches."""
    return float(special.stdtrit(degrees, (1 + confidence) / 2))


def two_sided_p(t: float, degrees: float) -> float:
    return float(2 * special.stdtr(degrees, -abs(t)))


@dataclass(frozen=True)
class Estimate:
    """A geometric mean. One value gives no spread and no interval."""

    value: float
    count: int
    log_sd: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        logs = [math.log(value) for value in values]
        mean = statistics.fmean(logs)
        if len(logs) == 1:
            return cls(values[0], 1, None)
        variance = sum((log - mean) ** 2 for log in logs) / (len(logs) - 1)
        return cls(math.exp(mean), len(logs), math.sqrt(variance))

    @classmethod
    def from_interval(cls, value: float, count: int, high: float | None) -> Self:
        if high is None or count < 2:
            return cls(value, count, None)
        return cls(value, count, math.log(high / value) * math.sqrt(count) / t_quantile(count - 1))

    @property
    def half_width(self) -> float | None:
        """Of the interval of the logarithm, which is close to a share of the value."""
        if self.log_sd is None:
            return None
        return t_quantile(self.count - 1) * self.log_sd / math.sqrt(self.count)

    @property
    def low(self) -> float | None:
        return None if self.half_width is None else self.value * math.exp(-self.half_width)

    @property
    def high(self) -> float | None:
        return None if self.half_width is None else self.value * math.exp(self.half_width)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Of the geometric mean."""
    if len(values) < 2 or min(values) <= 0:
        return None
    estimate = Estimate.of(values)
    assert estimate.low and estimate.high
    return estimate.low, estimate.high


def median_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """From the sign test, which needs no assumption about their spread. It takes six values or more."""
    count = len(values)
    outside = int(np.sum(special.bdtr(np.arange(count), count, 0.5) <= (1 - CONFIDENCE) / 2))
    ordered = sorted(values)
    return (ordered[outside - 1], ordered[-outside]) if outside else None


@dataclass(frozen=True)
class FittedSlope:
    """Of a least-squares line, with its interval."""

    value: float
    low: float
    high: float
    p: float
    """Two-sided, against a level line."""


def fitted_slope(x: npt.ArrayLike, y: npt.ArrayLike) -> FittedSlope:
    """It takes three points or more, and two different values of `x`."""
    from scipy import stats

    xs, ys = np.asarray(x, float), np.asarray(y, float)
    if np.ptp(ys) == 0:
        return FittedSlope(0.0, 0.0, 0.0, p=1.0)
    line = stats.linregress(xs, ys)
    slope, reach = float(line.slope), t_quantile(len(xs) - 2) * float(line.stderr)
    return FittedSlope(slope, slope - reach, slope + reach, float(line.pvalue))


def benjamini_hochberg(p_values: Sequence[float]) -> list[bool]:
    """Which of the tests stand, at a false discovery rate of 5%."""
    if not p_values:
        return []
    from scipy import stats  # It takes a second to import, and most commands never need it.

    return [bool(adjusted <= FALSE_DISCOVERY_RATE) for adjusted in stats.false_discovery_control(p_values)]
