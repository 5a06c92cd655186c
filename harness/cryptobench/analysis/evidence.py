"""The ratios that claims rest on, for any metric. `comparison.outcome` says what each one shows."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cryptobench.analysis.comparison.interval import Ratio, between, welch
from cryptobench.analysis.comparison.outcome import Margin, Verdict, outcome
from cryptobench.analysis.estimate import Estimate, fitted_slope
from cryptobench.analysis.metrics import MetricValue, MetricValues
from cryptobench.analysis.rows import time_of
from cryptobench.store.records import Result
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Effect, Flag, parse_flags
from cryptobench.study.metrics import METRICS
from cryptobench.study.work import varies

MIN_WINDOWS = 5
MIN_WARMING_C = 5.0

_ANY_GAP = Margin(0)
"""A paper may rank two ciphers that are 1% apart, and the same gap here must not refute it."""
_FOLLOW_TIME = ("time", "cpu_time", "throughput", "average")
_IN_BYTES = ("memory", "allocated")
_EXACTLY_ONE = Estimate(1.0, count=1000, log_sd=0.0)


@dataclass(frozen=True)
class Quotient:
    cells: tuple[Result, ...]
    """One for a figure by itself, two for the first over the second, and four for one such over another."""
    ratio: Ratio
    is_rate: bool = False
    top_flags: frozenset[Flag] = frozenset()
    bottom_flags: frozenset[Flag] = frozenset()
    conditions: tuple[str, str] | None = None
    """Where it sets one cell against itself: those of the top and of the bottom."""

    def over(self, other: Self) -> Self:
        value = self.ratio.value / other.ratio.value
        reach = math.exp(math.hypot(self.ratio.half_width, other.ratio.half_width))
        return replace(
            self,
            cells=self.cells + other.cells,
            ratio=Ratio(value, value / reach, value * reach) if reach < math.inf else Ratio(value),
            top_flags=self.top_flags | other.bottom_flags,
            bottom_flags=self.bottom_flags | other.top_flags,
        )

    def against(self, bound: float) -> Verdict:
        """On the top's cost, if the bottom's figure were `bound` times what it is."""
        ratio = _scaled(self.ratio, 1 / bound)
        if ratio.low is None and any(map(varies, self.cells)):
            return Verdict("undecided", ratio, "too few calls of work whose time varies")
        return outcome(ratio.inverse if self.is_rate else ratio, _ANY_GAP, self.top_flags, self.bottom_flags)

    @property
    def at_face_value(self) -> Self:
        """As if it had no noise. Its flags still count."""
        value = self.ratio.value
        return replace(self, ratio=Ratio(value, value, value, rounds=self.ratio.rounds))


class Figures:
    """One metric of a run, in one unit."""

    def __init__(self, values: MetricValues, metric: str, unit: str, source: str) -> None:
        self.metric, self.unit = metric, unit
        self.is_rate = METRICS[metric].is_rate
        self._values, self._source = values, source
        self._entries: dict[Result, MetricValue] = {}

    def entry(self, result: Result) -> MetricValue:
        if result not in self._entries:
            self._entries[result] = self._values.entry(result, self.metric, self.unit, self._source)
        return self._entries[result]

    def has(self, cell: Cell) -> bool:
        return isinstance(cell, Result) and self.entry(cell).value is not None and self.value(cell) > 0

    def value(self, result: Result) -> float:
        """Allocating nothing counts as one byte, so that it has a ratio."""
        least = 1 / METRICS[self.metric].units[self.unit] if self.metric in _IN_BYTES else 0
        return max(self.entry(result).value or 0, least)

    def alone(self, result: Result) -> Quotient:
        spread = self._spread(result)
        ratio = self._centred(between(spread, _EXACTLY_ONE, ()), self.value(result))
        return Quotient((result,), ratio, self.is_rate, self._flags(result))

    def quotient(self, top: Result, bottom: Result) -> Quotient:
        if self.metric in _FOLLOW_TIME:
            costs = self._values.rivalry.ratio(top, bottom)
        else:
            costs = between(self._spread(top), self._spread(bottom), ())
        ratio = self._centred(costs, self.value(top) / self.value(bottom))
        return Quotient((top, bottom), ratio, self.is_rate, self._flags(top), self._flags(bottom))

    def _centred(self, costs: Ratio, value: float) -> Ratio:
        """The figures also hold what has no noise, such as a size or a unit."""
        ratio = costs.inverse if self.is_rate else costs
        return _scaled(ratio, value / ratio.value)

    def _spread(self, result: Result) -> Estimate:
        if self.metric in _FOLLOW_TIME:
            return time_of(result)
        return self._values.spread(result, self.metric, self._source) or Estimate(1.0, 1, None)

    def _flags(self, result: Result) -> frozenset[Flag]:
        """What slows a process does not make it use more bytes."""
        flags = parse_flags(self.entry(result).flags)
        return frozenset(it for it in flags if self.metric not in _IN_BYTES or it.effect == Effect.VOIDS)


def over_heat(result: Result, windows: Sequence[tuple[float, float]]) -> Quotient | None:
    """The rate at the hottest over that at the coolest, on a line fitted to its logarithm."""
    celsius = [cpu_c for _, cpu_c in windows]
    if len(windows) < MIN_WINDOWS or (span_c := max(celsius) - min(celsius)) < MIN_WARMING_C:
        return None
    slope = fitted_slope(celsius, [math.log(rate) for rate, _ in windows])
    value, low, high = (math.exp(per_c * span_c) for per_c in (slope.value, slope.low, slope.high))
    conditions = f"at {max(celsius):.0f} °C", f"at {min(celsius):.0f} °C"
    return Quotient((result,), Ratio(value, low, high), is_rate=True, conditions=conditions)


def over_the_day(result: Result, times: Mapping[str, Estimate]) -> list[Quotient]:
    """For every two parts of the day, the slower one's time over the other's."""
    slowest_first = sorted(times, key=lambda part: -times[part].value)
    return [
        Quotient((result,), welch(times[a], times[b]), conditions=(f"in the {a}", f"in the {b}"))
        for a, b in itertools.combinations(slowest_first, 2)
    ]


def _scaled(ratio: Ratio, factor: float) -> Ratio:
    low, high = (end and end * factor for end in (ratio.low, ratio.high))
    return replace(ratio, value=ratio.value * factor, low=low, high=high)
