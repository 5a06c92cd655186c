"""Which figures may be set against each other: those of one method, from undisturbed processes."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self

import pandas as pd

from cryptobench.study.flags import DISTURBANCES, Flag

# A phone may refuse every pin, and a collector may always share its cell's core. Heat and sleep vary.
_CAN_BE_USUAL = DISTURBANCES - {Flag.HOT, Flag.THROTTLED, Flag.SUSPENDED}
_USUAL_CPU_SHARE = 0.9


@functools.lru_cache(maxsize=1024)
def method_name(settings: str, jit_thresholds: str | None) -> str:
    """Figures are comparable if this is the same. Timing in turns and timing alone are one method."""
    method = json.loads(settings)
    if method.get("windows"):
        name = f"{method['windows']} windows of {method['window_s']:g} s"
    elif method.get("cold"):
        name = "cold first calls"
    elif method.get("repeats"):
        pause = f" with pauses of {method['pause_s']:g} s" if method.get("pause_s") else ""
        start = " from the first call" if method.get("counts_first_call") else ""
        name = f"{method['repeats']} counted repeats{start}{pause}"
    else:
        name = "warmed-up timing"
    # Format 1 did not store the thresholds, and always left them as they were.
    return name if jit_thresholds in (None, "", "stock") else f"{name} at a JIT threshold of {jit_thresholds}"


def comparable_rows(history: pd.DataFrame) -> pd.DataFrame:
    """Those rows of `Store.history` that have the method of their result's newest."""
    names = method_names(history)
    return history[names == names.groupby(history["result_id"]).transform("last")]


def method_names(results: pd.DataFrame) -> "pd.Series[str]":
    thresholds = results["jit_thresholds"].fillna("").tolist()
    return pd.Series(list(map(method_name, results["method"].tolist(), thresholds)), results.index, dtype=str)


@functools.lru_cache(maxsize=1024)
def expected_flags(settings: str, *, quick: bool = False) -> frozenset[Flag]:
    """Those that are part of the method: a sustained run is there to throttle, and --quick never settles."""
    if quick:
        return frozenset({Flag.UNSETTLED})
    return frozenset({Flag.THROTTLED, Flag.UNPINNED} if json.loads(settings).get("windows") else ())


@dataclass(frozen=True)
class UsualState:
    """What does not count as a disturbance of one cell on one device."""

    flags: frozenset[Flag] = frozenset()
    cpu_percent: float | None = None

    def widened(self, nights: Sequence[frozenset[Flag]], cpu_percents: Sequence[float]) -> Self:
        """For a cell that has too few nights without flags: what most of them have is its usual state."""
        usual = {flag for flag in _CAN_BE_USUAL if 2 * sum(flag in night for night in nights) >= len(nights)}
        return type(self)(self.flags | usual, median(cpu_percents) if cpu_percents else None)

    def disturbances(self, flags: frozenset[Flag], cpu_percent: float | None = None) -> frozenset[Flag]:
        found = (flags & DISTURBANCES) - self.flags
        if cpu_percent and self.cpu_percent and cpu_percent < _USUAL_CPU_SHARE * self.cpu_percent:
            return found | (flags & {Flag.PREEMPTED})
        return found
