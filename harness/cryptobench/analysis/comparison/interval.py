"""A ratio of two costs with its interval: from turns, from Welch's test, or from any other estimator."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Self

from cryptobench.analysis.estimate import CONFIDENCE, Estimate, t_quantile, two_sided_p

ALPHA = 1 - CONFIDENCE
LEAST_VALUES = 3
"""An interval from two values is too wide to say anything."""
_VALUES_PER_TRIMMED = 7
_STOPPING_ALLOWANCE = 2
"""A run stops when an interval is narrow, which favours lucky values. So alpha is divided by this."""


@dataclass(frozen=True)
class Ratio:
    value: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    """Two-sided, against a ratio of 1."""
    degrees: float = math.inf
    """The degrees of freedom of the spread behind the interval."""
    rounds: int = 0
    """In which the two took turns, if the interval comes from those."""

    @classmethod
    def around(cls, value: float, log_error: float, degrees: float, alpha: float = ALPHA) -> Self:
        """Student's interval, from the standard error of the ratio's logarithm."""
        if not log_error:
            return cls(value, value, value, float(value == 1), degrees)
        reach = math.exp(t_quantile(degrees, 1 - alpha) * log_error)
        p = two_sided_p(math.log(value) / log_error, degrees)
        return cls(value, value / reach, value * reach, p, degrees)

    @property
    def half_width(self) -> float:
        """Of the interval of the logarithm, which is close to a share of the value. Infinite without one."""
        return math.log(self.high / self.low) / 2 if self.low and self.high else math.inf

    @property
    def inverse(self) -> Self:
        low, high = (1 / self.high, 1 / self.low) if self.low and self.high else (None, None)
        return replace(self, value=1 / self.value, low=low, high=high)

    @property
    def excludes_one(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 1 <= self.high


EQUAL = Ratio(1.0, 1.0, 1.0)


def welch(top: Estimate, bottom: Estimate, alpha: float = ALPHA) -> Ratio:
    """For two costs that were measured apart. scipy gives this interval only from samples."""
    value = top.value / bottom.value
    if top.log_sd is None or bottom.log_sd is None or min(top.count, bottom.count) < LEAST_VALUES:
        return Ratio(value)
    upper, lower = top.log_sd**2 / top.count, bottom.log_sd**2 / bottom.count
    spreads = upper**2 / (top.count - 1) + lower**2 / (bottom.count - 1)
    degrees = (upper + lower) ** 2 / spreads if spreads else 1.0
    ratio = Ratio.around(value, math.sqrt(upper + lower), degrees, alpha)
    return replace(ratio, degrees=top.count + bottom.count - 2)


def trimmed_mean(values: Sequence[float]) -> float:
    return fmean(_middle(values))


def from_turns(log_ratios: Sequence[float], alpha: float = ALPHA) -> Ratio:
    """The trimmed mean of the rounds, with the interval of Tukey and McLaughlin (1963) in Yuen's form.

    Now and then a whole process is far too slow, as when its JIT has not finished. Trimming bears that.
    """
    middle, rounds = _middle(log_ratios), len(log_ratios)
    value, kept = math.exp(fmean(middle)), len(middle)
    if rounds < LEAST_VALUES:
        return Ratio(value, rounds=rounds)
    winsorised = [min(max(log, middle[0]), middle[-1]) for log in log_ratios]
    centre = fmean(winsorised)
    error = math.sqrt(sum((log - centre) ** 2 for log in winsorised) / (kept * (kept - 1)))
    return replace(Ratio.around(value, error, kept - 1, alpha), rounds=rounds)


def between(top: Estimate, bottom: Estimate, log_ratios: Sequence[float], alpha: float = ALPHA) -> Ratio:
    """The quotient of two figures of one run. `log_ratios` has the rounds in which the two took turns."""
    alpha /= _STOPPING_ALLOWANCE
    apart = welch(top, bottom, alpha)
    if len(log_ratios) < LEAST_VALUES:
        return apart
    paired = from_turns(log_ratios, alpha)
    assert paired.low and paired.high
    # The figures may rest on more rounds than the two have in common, so the interval must reach them.
    value = apart.value
    paired = replace(paired, value=value, low=min(paired.low, value), high=max(paired.high, value))
    own_times_settle_it = apart.excludes_one and not paired.excludes_one
    return apart if own_times_settle_it and apart.half_width < paired.half_width else paired


def _middle(values: Sequence[float]) -> list[float]:
    cut = len(values) // _VALUES_PER_TRIMMED
    return sorted(values)[cut : len(values) - cut]
