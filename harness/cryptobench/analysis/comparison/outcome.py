"""From a ratio to one of four words. Nothing else decides whether one thing is faster than another."""

import math
from dataclasses import dataclass
from typing import Literal

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.study.flags import Effect, Flag

Outcome = Literal["faster", "slower", "same", "undecided"]

BEYOND_DOUBT = 3.0
"""Neither noise nor a disturbance is taken to explain a gap of this factor."""
_CLOSE = 1.25
_DEGREES_FOR_SAME = 4
"""Fewer values can agree by luck, however noisy they are."""


@dataclass(frozen=True)
class Margin:
    share: float
    """Two costs are the same if the whole interval lies within this."""
    is_threshold: bool = False
    """If so, a difference counts only if it is over the share, and its interval over half of it."""

    @property
    def log(self) -> float:
        return math.log1p(self.share)


RIVALS = Margin(0.05)


@dataclass(frozen=True)
class Verdict:
    """On the top of a ratio, against its bottom."""

    outcome: Outcome
    ratio: Ratio
    reason: str | None = None
    """Why it is undecided."""


def outcome(
    ratio: Ratio,
    margin: Margin = RIVALS,
    top_flags: frozenset[Flag] = frozenset(),
    bottom_flags: frozenset[Flag] = frozenset(),
) -> Verdict:
    found = _by_interval(ratio, margin)
    if voiding := _with(top_flags | bottom_flags, Effect.VOIDS):
        return Verdict("undecided", ratio, f"flagged {voiding}")
    if found == "undecided":
        return Verdict(found, ratio, _too_close(ratio))

    # A disturbance only slows, so it cannot explain why its figure is the faster one.
    suspect = {"slower": top_flags, "faster": bottom_flags, "same": top_flags | bottom_flags}[found]
    effects = (Effect.SLOWS_CELL,) if ratio.rounds else (Effect.SLOWS_CELL, Effect.SLOWS_DEVICE)
    if not _is_beyond_doubt(ratio) and (slowing := _with(suspect, *effects)):
        return Verdict("undecided", ratio, f"flagged {slowing}")
    return Verdict(found, ratio)


def _by_interval(ratio: Ratio, margin: Margin) -> Outcome:
    direction: Outcome = "slower" if ratio.value > 1 else "faster"
    ratio = ratio if ratio.value > 1 else ratio.inverse
    if not ratio.low or not ratio.high:
        return direction if _is_beyond_doubt(ratio) and ratio.value > 1 + margin.share else "undecided"
    low, value, high = map(math.log, (ratio.low, ratio.value, ratio.high))
    if max(high, -low) <= margin.log:
        return "same" if ratio.degrees >= _DEGREES_FOR_SAME else "undecided"
    if margin.is_threshold:
        return direction if value > margin.log and low > margin.log / 2 else "undecided"
    return direction if low > 0 else "undecided"


def _is_beyond_doubt(ratio: Ratio) -> bool:
    return abs(math.log(ratio.value)) >= math.log(BEYOND_DOUBT)


def _with(flags: frozenset[Flag], *effects: Effect) -> str:
    return " and ".join(sorted(flag for flag in flags if flag.effect in effects))


def why_open(ratio: Ratio) -> str:
    """For an interval that includes 1. Figures that lie far apart are not close, whatever their noise."""
    return f"too {'noisy' if abs(math.log(ratio.value)) > math.log(_CLOSE) else 'close'} to call"


def _too_close(ratio: Ratio) -> str:
    if not ratio.low or not ratio.high:
        return "too few processes for an interval"
    after = f" after {ratio.rounds} rounds" if ratio.rounds else ""
    return f"{why_open(ratio)}{after}: between {_change(ratio.low)} and {_change(ratio.high)}"


def _change(ratio: float) -> str:
    factor, word = (ratio, "slower") if ratio >= 1 else (1 / ratio, "faster")
    if factor >= 2:
        return f"{factor:,.1f} times {word}"
    return f"{factor - 1:.{int(factor < 1.0995)}%} {word}"
