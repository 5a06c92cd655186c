"""Judging a run against history, in two tests. docs/lab.md describes the method."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pandas as pd

from cryptobench.analysis.estimate import benjamini_hochberg, two_sided_p
from cryptobench.analysis.rows import positions_by_result

WINDOW = 30
MIN_HISTORY = 5
MIN_EFFECT = 0.05
RECHECK_PROCESSES = 6
_SCREEN_P = 0.01
# Some noise lasts all night and is in both tests, and many true steps make Benjamini-Hochberg lenient.
_CONFIRM_P = 0.005
_CAUSES = {
    "fingerprint": "a system update ({old} to {new})",
    "version": "a library update ({old} to {new})",
    "payload_sha256": "a new build of the payload",
}


@dataclass(frozen=True)
class Baseline:
    """Where the logarithm of a cell's next value should lie."""

    log_mean: float
    error: float
    degrees: int

    def ratio(self, ns_per_op: float) -> float:
        return ns_per_op / math.exp(self.log_mean)

    def p(self, ns_per_op: float) -> float:
        distance = math.log(ns_per_op) - self.log_mean
        return two_sided_p(distance / self.error, self.degrees) if self.error else float(distance == 0)


@dataclass(frozen=True)
class Suspect:
    baseline: Baseline
    ratio: float
    cause: str | None


@dataclass(frozen=True)
class Screening:
    judged: int
    too_little_history: int
    suspects: Mapping[int, Suspect]
    """By result id."""


@dataclass(frozen=True)
class Step:
    result_id: int
    ratio: float
    """The time measured again, over the baseline's."""
    cause: str | None

    @property
    def regression(self) -> bool:
        return self.ratio > 1


@dataclass(frozen=True)
class CheckOutcome:
    screening: Screening
    steps: Sequence[Step]


def is_effect(ratio: float, threshold: float = MIN_EFFECT) -> bool:
    return abs(math.log(ratio)) >= math.log1p(threshold)


def baseline(logs: npt.NDArray[np.float64], starts: npt.NDArray[np.bool_]) -> Baseline | None:
    """A prediction interval from earlier values, where `starts` marks each confirmed step.

    The level is that since the last step. The spread is pooled over all levels, so a step costs no history.
    """
    levels = [level for level in np.split(logs, np.flatnonzero(starts)) if len(level)]
    degrees = len(logs) - len(levels)
    if degrees < MIN_HISTORY - 1:
        return None
    variance = sum(float(((level - level.mean()) ** 2).sum()) for level in levels) / degrees
    return Baseline(float(levels[-1].mean()), math.sqrt(variance * (1 + 1 / len(levels[-1]))), degrees)


def screen(history: pd.DataFrame, run_id: str) -> Screening:
    """The first test, on `Store.history`: which results lie outside their prediction interval."""
    values, runs = history["ns_per_op"].to_numpy(float), history["run"].to_numpy()
    logs, starts = np.log(values), history["step_ratio"].notna().to_numpy()
    judged, short, suspects = 0, 0, {}
    for result_id, rows in positions_by_result(history):
        if runs[rows[-1]] != run_id:
            continue
        now, past = rows[-1], rows[:-1][-WINDOW:]
        expected = baseline(logs[past], starts[past])
        if expected is None:
            short += 1
            continue
        judged += 1
        ratio = expected.ratio(values[now])
        if is_effect(ratio) and expected.p(values[now]) < _SCREEN_P:
            level = past[max(np.flatnonzero(starts[past]), default=0) :]
            suspects[result_id] = Suspect(expected, ratio, _cause(history.iloc[[*level, now]]))
    return Screening(judged, short, suspects)


def confirm(screening: Screening, measured_again: Mapping[int, float]) -> CheckOutcome:
    """The second test, on fresh values of the suspects."""
    tests = [(id, screening.suspects[id], value) for id, value in measured_again.items()]
    p_values = [suspect.baseline.p(value) for _, suspect, value in tests]
    steps = []
    for (id, suspect, value), p, stands in zip(tests, p_values, benjamini_hochberg(p_values), strict=True):
        ratio = suspect.baseline.ratio(value)
        if stands and p < _CONFIRM_P and is_effect(ratio) and (ratio > 1) == (suspect.ratio > 1):
            steps.append(Step(id, ratio, suspect.cause))
    return CheckOutcome(screening, steps)


def _cause(runs: pd.DataFrame) -> str | None:
    """What changed tonight or the night before, since a step can take two nights to be confirmed."""
    recent = runs.tail(3)
    causes = []
    for column, text in _CAUSES.items():
        *older, new = recent[column]
        if changed := [old for old in older if pd.notna(old) and pd.notna(new) and old != new]:
            causes.append(text.format(old=changed[-1], new=new))
    # A library update always brings a new payload, which then goes without saying.
    return (
        " and ".join(causes[:-1] if len(causes) > 1 and causes[-1] == _CAUSES["payload_sha256"] else causes)
        or None
    )
