"""One history: what each night of a cell counts as, for the baseline, the trends and the lab's page."""

import itertools
import math
from collections.abc import Sequence
from enum import IntEnum
from statistics import median
from typing import NamedTuple

import numpy as np
import pandas as pd

from cryptobench.analysis.baseline import MIN_HISTORY, NIGHTS_FOR_A_STEP, outlier_limit
from cryptobench.analysis.comparable import UsualState, comparable_rows, expected_flags
from cryptobench.analysis.rows import positions_by_result
from cryptobench.study.flags import Flag, parse_flags

LOOK_BACK = 60
"""The runs in which a baseline's nights are looked for, and which show a cell's usual state."""


class Doubt(IntEnum):
    """Why a night does not count."""

    NONE = 0
    DISTURBED = 1
    """It was flagged, or cut short."""
    NO_VERDICT = 2
    """It stood out, and could not be measured again undisturbed."""
    STRAY = 3
    """It lies far from the nights before and after it."""


class Night(NamedTuple):
    """One cell on one device in one run."""

    first_ns: float
    again_ns: float | None
    has_no_verdict: bool
    is_step: bool
    flags: frozenset[Flag]
    cpu_percent: float | None

    @property
    def ns_per_op(self) -> float:
        """A night that was measured again counts by its second value."""
        return self.again_ns or self.first_ns


def doubts_of(nights: Sequence[Night], expected: frozenset[Flag]) -> tuple[list[Doubt], UsualState]:
    """For nights of one method, oldest first. The `expected` flags are part of that method."""
    usual = UsualState(expected)
    doubts, recent = [_doubt(night, usual) for night in nights], nights[-LOOK_BACK:]
    clean = sum(not (doubt or it.is_step) for it, doubt in zip(recent, doubts[-LOOK_BACK:], strict=True))
    if clean < MIN_HISTORY <= len(nights):
        cpu_percents = [night.cpu_percent for night in recent if night.cpu_percent]
        usual = usual.widened([night.flags for night in recent], cpu_percents)
        doubts = [_doubt(night, usual) for night in nights]

    for level in levels_of(nights, [at for at, doubt in enumerate(doubts) if not doubt]):
        for position in _strays([math.log(nights[at].ns_per_op) for at in level]):
            if not (nights[level[position]].again_ns or nights[level[position]].is_step):
                doubts[level[position]] = Doubt.STRAY
    return doubts, usual


def levels_of(nights: Sequence[Night], positions: Sequence[int]) -> list[list[int]]:
    """The positions, split at each confirmed step."""
    levels: list[list[int]] = []
    for at in positions:
        if nights[at].is_step or not levels:
            levels.append([])
        levels[-1].append(at)
    return levels


def nights_of(history: pd.DataFrame) -> list[Night]:
    """One for each row of `Store.history`."""
    columns = zip(
        history["ns_per_op"].tolist(),
        values_of(history["again_ns_per_op"]),
        history["no_verdict"].notna().tolist(),
        history["step_ratio"].notna().tolist(),
        map(parse_flags, history["flags"].tolist()),
        values_of(history["cpu_percent"]),
        strict=True,
    )
    return list(map(Night._make, columns))


def values_of(column: "pd.Series[float] | pd.Series[str]") -> list[object]:
    """With None for what is missing."""
    return list(column.astype(object).where(column.notna(), None))


def counted_rows(history: pd.DataFrame) -> pd.DataFrame:
    """Those rows of `Store.history` that count, with the night's value as their `ns_per_op`."""
    history = comparable_rows(history)
    nights, settings, counts = nights_of(history), history["method"].tolist(), np.zeros(len(history), bool)
    for _, rows in positions_by_result(history):
        own = nights[rows[0] : rows[-1] + 1]
        doubts, _ = doubts_of(own, expected_flags(settings[rows[-1]], quick=Flag.QUICK in own[-1].flags))
        counts[rows] = [not doubt for doubt in doubts]
    return history.assign(ns_per_op=[night.ns_per_op for night in nights])[counts]


def _doubt(night: Night, usual: UsualState) -> Doubt:
    if night.is_step or night.again_ns:
        return Doubt.NONE
    if night.has_no_verdict:
        return Doubt.NO_VERDICT
    is_disturbed = night.flags and (usual.disturbances(night.flags) or Flag.UNFINISHED in night.flags)
    return Doubt.DISTURBED if is_disturbed else Doubt.NONE


def _strays(logs: Sequence[float]) -> list[int]:
    """Outlying nights from which the level soon came back. The newest may yet be the start of a step."""
    if len(logs) < MIN_HISTORY:
        return []
    middle = median(logs)
    limit = outlier_limit([abs(log - middle) for log in logs])
    outlying = [at for at, log in enumerate(logs) if abs(log - middle) > limit]
    spells = [
        [at for _, at in pairs]
        for _, pairs in itertools.groupby(enumerate(outlying), lambda it: it[1] - it[0])
    ]
    return [at for it in spells if len(it) < NIGHTS_FOR_A_STEP and it[-1] < len(logs) - 1 for at in it]
