"""Tests on values with intervals. Each passes, fails, or is left open where intervals overlap."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from cryptobench.analysis.comparison.interval import Ratio, welch
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.estimate import Estimate, fitted_slope
from cryptobench.analysis.rows import time_of
from cryptobench.store.records import Result

MIN_WINDOWS = 5
MIN_WARMING_C = 5.0


@dataclass(frozen=True, slots=True)
class ResultValue:
    """A value with no interval reaches from 0 to infinity, and so decides nothing."""

    result: Result
    value: float
    low: float
    high: float

    def over(self, other: Self) -> Self:
        """The quotient, with the widest interval that the two allow."""
        high = self.high / other.low if other.low else math.inf
        return type(self)(self.result, self.value / other.value, self.low / other.high, high)


def quotient_of(a: ResultValue, b: ResultValue, *, metric: str, rivalry: Rivalry) -> ResultValue:
    """A metric that follows the time of an operation is compared by the same test as in rankings."""
    if metric in ("time", "throughput"):
        times: Ratio | None = rivalry.ratio(a.result, b.result)
    else:
        times = rivalry.ratio(a.result, b.result) if metric == "cpu_time" else None
    if times is None or times.low is None or times.high is None:
        return a.over(b)

    # The values also hold what is not time, such as the sizes or the share of a core.
    absolute = time_of(a.result).value / time_of(b.result).value
    power = -1 if metric == "throughput" else 1
    value, *ends = (
        a.value / b.value * (it / absolute) ** power for it in (times.value, times.low, times.high)
    )
    return ResultValue(a.result, value, min(ends), max(ends))


@dataclass(frozen=True)
class Decision:
    passed: bool | None
    words: str


@dataclass(frozen=True)
class IntervalTests:
    more_is_better: bool
    describe: Callable[[ResultValue], str]
    quotient: Callable[[ResultValue, ResultValue], ResultValue]

    def _before(self, a: ResultValue, b: ResultValue, rising: bool) -> bool:
        quotient = self.quotient(a, b)
        return quotient.high < 1 if rising else quotient.low > 1

    def leads(
        self, own: Sequence[ResultValue], rivals: Sequence[ResultValue], places: int, *, at_best: bool
    ) -> Decision:
        """Whether one of `own` is among the first `places`, counted from the best or from the worst."""
        rising = at_best != self.more_is_better
        surely = possibly = False
        for one in own:
            maybe_ahead = [rival for rival in rivals if not self._before(one, rival, rising)]
            surely_ahead = [rival for rival in rivals if self._before(rival, one, rising)]
            surely = surely or len(maybe_ahead) < places
            possibly = possibly or len(surely_ahead) < places
        mine, theirs = (sorted(side, key=lambda r: r.value, reverse=not rising) for side in (own, rivals))
        words = f"{self.describe(mine[0])} against {self.describe(theirs[min(places, len(theirs)) - 1])}"
        return Decision(outcome(surely=surely, possibly=possibly), words)

    def in_order(self, tiers: Sequence[Sequence[ResultValue]]) -> Decision:
        """Whether each tier beats every later one. The words give the pair that speaks most against it."""
        rising = not self.more_is_better
        pairs = [
            pair
            for tier, later in itertools.combinations(tiers, 2)
            for pair in itertools.product(tier, later)
        ]
        wrong = [(a, b) for a, b in pairs if self._before(b, a, rising)]
        unproven = [(a, b) for a, b in pairs if not self._before(a, b, rising)]
        most_against = max if rising else min
        a, b = most_against(wrong or unproven or pairs, key=lambda pair: pair[0].value / pair[1].value)
        words = f"{self.describe(a)} against {self.describe(b)}"
        return Decision(outcome(surely=not unproven, possibly=not wrong), words)

    def ratio(
        self, top: Sequence[ResultValue], bottom: Sequence[ResultValue], low: float, high: float
    ) -> Decision:
        best = max if self.more_is_better else min
        a, b = (best(side, key=lambda reading: reading.value) for side in (top, bottom))
        quotient = self.quotient(a, b)
        words = f"{self.describe(a)} is {quotient.value:.3g} times {self.describe(b)}"
        return Decision(_within(quotient.low, quotient.high, low, high), words)

    def bounded(self, reading: ResultValue, low: float, high: float) -> Decision:
        return Decision(_within(reading.low, reading.high, low, high), self.describe(reading))


def unaffected_by_heat(name: str, windows: Sequence[tuple[float, float]], tolerance: float) -> Decision:
    """Fits a line to the logarithm of the rate against the temperature, and takes it over the range seen."""
    celsius = [cpu_c for _, cpu_c in windows]
    span_c = max(celsius) - min(celsius)
    if len(windows) < MIN_WINDOWS or span_c < MIN_WARMING_C:
        return Decision(None, f"{name}: {len(windows)} windows within {span_c:.1f} °C are too little to tell")
    slope = fitted_slope(celsius, [math.log(rate) for rate, _ in windows])
    change, low, high = (math.expm1(per_c * span_c) for per_c in (slope.value, slope.low, slope.high))
    words = (
        f"{name}: {change:+.1%} ({low:+.1%} to {high:+.1%}) from {min(celsius):.0f} to {max(celsius):.0f} °C"
    )
    return Decision(_within(low, high, -tolerance, tolerance), words)


def unaffected_by_time_of_day(name: str, times: Mapping[str, Estimate], tolerance: float) -> Decision:
    """Every two parts of the day must be within the tolerance. The words give the two furthest apart."""
    in_order = sorted(times, key=lambda part: -times[part].value)
    ratios = {(a, b): welch(times[a], times[b]) for a, b in itertools.combinations(in_order, 2)}
    outcomes = [
        _within(each.low or 0, each.high or math.inf, 1 / (1 + tolerance), 1 + tolerance)
        for each in ratios.values()
    ]
    slowest, fastest = in_order[0], in_order[-1]
    words = f"{name}: {ratios[slowest, fastest].value - 1:.1%} slower in the {slowest} than in the {fastest}"
    return Decision(outcome(surely=all(outcomes), possibly=False not in outcomes), words)


def outcome(*, surely: bool, possibly: bool) -> bool | None:
    """None where the intervals leave it open."""
    if surely:
        return True
    return None if possibly else False


def _within(low: float, high: float, least: float, most: float) -> bool | None:
    return outcome(surely=least <= low and high <= most, possibly=high >= least and low <= most)
