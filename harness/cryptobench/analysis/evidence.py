"""Tests on figures with intervals. Each passes, fails, or is left open where intervals overlap."""

import itertools
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from cryptobench.analysis.estimate import t_quantile
from cryptobench.analysis.metrics import Result

MIN_WINDOWS = 5
MIN_WARMING_C = 5.0


@dataclass(frozen=True, slots=True)
class ResultValue:
    """A figure with no interval reaches from 0 to infinity, and so decides nothing."""

    result: Result
    value: float
    low: float
    high: float

    def over(self, other: Self) -> Self:
        """The quotient, with the widest interval that the two allow."""
        high = self.high / other.low if other.low else math.inf
        return type(self)(self.result, self.value / other.value, self.low / other.high, high)


@dataclass(frozen=True)
class Decision:
    passed: bool | None
    words: str


@dataclass(frozen=True)
class Tests:
    more_is_better: bool
    describe: Callable[[ResultValue], str]

    def leads(
        self, own: Sequence[ResultValue], rivals: Sequence[ResultValue], places: int, *, at_best: bool
    ) -> Decision:
        """Whether one of `own` is among the first `places`, counted from the best or from the worst."""
        rising = at_best != self.more_is_better
        surely = any(sum(not _before(one, rival, rising) for rival in rivals) < places for one in own)
        possibly = any(sum(_before(rival, one, rising) for rival in rivals) < places for one in own)
        mine, theirs = (sorted(side, key=lambda r: r.value, reverse=not rising) for side in (own, rivals))
        words = f"{self.describe(mine[0])} against {self.describe(theirs[min(places, len(theirs)) - 1])}"
        return Decision(True if surely else None if possibly else False, words)

    def in_order(self, tiers: Sequence[Sequence[ResultValue]]) -> Decision:
        """Whether each tier beats every later one. The words give the pair that speaks most against it."""
        rising = not self.more_is_better
        pairs = [
            pair
            for tier, later in itertools.combinations(tiers, 2)
            for pair in itertools.product(tier, later)
        ]
        wrong = [(a, b) for a, b in pairs if _before(b, a, rising)]
        open_ = [(a, b) for a, b in pairs if not _before(a, b, rising)]
        a, b = max(wrong or open_ or pairs, key=lambda p: (p[0].value / p[1].value) ** (1 if rising else -1))
        return Decision(
            False if wrong else None if open_ else True, f"{self.describe(a)} against {self.describe(b)}"
        )

    def ratio(
        self, top: Sequence[ResultValue], bottom: Sequence[ResultValue], low: float, high: float
    ) -> Decision:
        best = max if self.more_is_better else min
        a, b = (best(side, key=lambda reading: reading.value) for side in (top, bottom))
        quotient = a.over(b)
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
    logs = [math.log(rate) for rate, _ in windows]
    slope, intercept = statistics.linear_regression(celsius, logs)
    degrees = len(windows) - 2
    scatter = sum((y - intercept - slope * x) ** 2 for x, y in zip(celsius, logs, strict=True)) / degrees
    reach = t_quantile(degrees) * math.sqrt(scatter / (statistics.pvariance(celsius) * len(windows)))
    change, low, high = (math.expm1((slope + offset) * span_c) for offset in (0, -reach, reach))
    words = (
        f"{name}: {change:+.1%} ({low:+.1%} to {high:+.1%}) from {min(celsius):.0f} to {max(celsius):.0f} °C"
    )
    return Decision(_within(low, high, -tolerance, tolerance), words)


def _before(a: ResultValue, b: ResultValue, rising: bool) -> bool:
    return a.high < b.low if rising else a.low > b.high


def _within(low: float, high: float, least: float, most: float) -> bool | None:
    if least <= low and high <= most:
        return True
    return False if high < least or low > most else None
