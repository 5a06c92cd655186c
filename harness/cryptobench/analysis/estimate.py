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

from scipy import special

CONFIDENCE = 0.95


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
        return cls(math.exp(mean), len(logs), math.sqrt(sum((x - mean) ** 2 for x in logs) / (len(logs) - 1)))

    @classmethod
    def stored(cls, value: float, count: int, log_sd: float | None) -> Self:
        """From a row of results, where a missing spread is NaN."""
        return cls(float(value), int(count), None if log_sd is None or math.isnan(log_sd) else float(log_sd))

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


@dataclass(frozen=True)
class Ratio:
    value: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    """Two-sided, against a ratio of 1."""


def ratio(numerator: Estimate, denominator: Estimate) -> Ratio:
    """With Welch's interval, where both have a spread."""
    value = numerator.value / denominator.value
    if numerator.log_sd is None or denominator.log_sd is None:
        return Ratio(value)
    top, bottom = numerator.log_sd**2 / numerator.count, denominator.log_sd**2 / denominator.count
    if top + bottom == 0:
        return Ratio(value, value, value, float(value == 1))
    degrees = (top + bottom) ** 2 / (top**2 / (numerator.count - 1) + bottom**2 / (denominator.count - 1))
    error = math.sqrt(top + bottom)
    reach = math.exp(t_quantile(degrees) * error)
    return Ratio(value, value / reach, value * reach, two_sided_p(math.log(value) / error, degrees))


def benjamini_hochberg(p_values: Sequence[float]) -> list[bool]:
    """Which of the tests stand, at a false discovery rate of 5%."""
    rate = 1 - CONFIDENCE
    passing = [p for rank, p in enumerate(sorted(p_values), 1) if p <= rate * rank / len(p_values)]
    return [bool(passing) and p <= passing[-1] for p in p_values]
