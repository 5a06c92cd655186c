"""Judging one device's run against history, in two tests. docs/lab.md describes the method."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median
from typing import NamedTuple

import pandas as pd

from cryptobench.analysis.baseline import MIN_EFFECT, MIN_HISTORY, Baseline, baseline, missed_step, moderated
from cryptobench.analysis.comparable import UsualState, expected_flags, method_names
from cryptobench.analysis.rows import positions_by_result
from cryptobench.study.flags import Flag, parse_flags

WINDOW = 30
"""The most nights in a baseline."""
LOOK_BACK = 60
"""The most runs in which they are looked for."""
RECHECK_PROCESSES = 6
_SCREEN_P = 0.02
# Some noise lasts all night and is in both tests.
_CONFIRM_P = 0.0005
_CONFIRM_MISSED_P = 0.05
_CELLS_FOR_A_SHIFT = 10
_NIGHTS_FOR_A_SHIFT = 3
_SAME_SHIFT = 0.02
_CAUSES = (
    "a system update ({old} to {new})",
    "a library update ({old} to {new})",
    "a new build of the payload",
)


class _Night(NamedTuple):
    run: str
    ns_per_op: float
    again_ns_per_op: float | None
    has_no_verdict: bool
    is_step: bool
    flags: frozenset[Flag]
    cpu_percent: float | None
    method: str
    software: tuple[str | None, ...]
    """In the order of `_CAUSES`."""


@dataclass(frozen=True)
class Suspect:
    baseline: Baseline
    ns_per_op: float
    cause: str | None
    usual: UsualState
    since_run: str | None = None
    """Where earlier nights show the step already."""

    @property
    def ratio(self) -> float:
        return self.baseline.ratio(self.ns_per_op)


@dataclass
class Screening:
    judged: int = 0
    too_little_history: int = 0
    other_methods: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Cells that would have enough history but for a change of method, by the old and the new one."""
    usually_disturbed: int = 0
    """Judged cells whose baseline is of flagged nights, for want of others."""
    suspects: dict[int, Suspect] = field(default_factory=dict)
    """By result id."""
    unchanged: dict[int, Sequence[float]] = field(default_factory=dict)
    """For judged cells whose software is as it was: the ratios of the last nights, tonight's last."""


@dataclass(frozen=True)
class Step:
    result_id: int
    ratio: float
    """The time measured again, over the baseline's."""
    cause: str | None
    since_run: str | None = None

    @property
    def regression(self) -> bool:
        return self.ratio > 1


@dataclass(frozen=True)
class CheckOutcome:
    screening: Screening
    steps: Sequence[Step]
    no_verdict: Mapping[int, str]
    """Why not, by the suspect's result id."""


def is_effect(ratio: float, threshold: float = MIN_EFFECT) -> bool:
    return abs(math.log(ratio)) >= math.log1p(threshold)


def screen(history: pd.DataFrame, run_id: str) -> Screening:
    """The first test, on `Store.history`: which results lie outside their prediction interval."""
    screening, all_nights, settings = Screening(), _nights(history), history["method"].tolist()
    candidates: dict[int, Suspect] = {}
    for result_id, rows in positions_by_result(history):
        *earlier, tonight = all_nights[rows[0] : rows[-1] + 1]
        if tonight.run == run_id:
            usual = UsualState(expected_flags(settings[rows[-1]], quick=Flag.QUICK in tonight.flags))
            if candidate := _against_baseline(screening, result_id, earlier, tonight, usual):
                candidates[result_id] = candidate

    baselines = moderated([it.baseline for it in candidates.values()])
    for (result_id, it), expected in zip(candidates.items(), baselines, strict=True):
        if it.since_run or _is_outside(expected, it.ns_per_op):
            screening.suspects[result_id] = replace(it, baseline=expected)
    return screening


def typical(values: Sequence[float]) -> float:
    """The geometric mean of a suspect's fresh processes, without the slowest and the fastest."""
    logs = sorted(map(math.log, values))
    return math.exp(fmean(logs[1:-1] or logs))


def confirm(
    screening: Screening, measured_again: Mapping[int, float], disturbed: Mapping[int, str] | None = None
) -> CheckOutcome:
    """The second test, on undisturbed fresh values. `disturbed` says why other suspects have none."""
    ratios = {id: screening.suspects[id].baseline.ratio(value) for id, value in measured_again.items()}
    steps, no_verdict = [], dict(disturbed or {})
    shift = _passing_shift({id: it for id, it in screening.unchanged.items() if id not in no_verdict}, ratios)
    for result_id, value in measured_again.items():
        suspect, ratio = screening.suspects[result_id], ratios[result_id]
        goes_with_shift = (ratio > 1) == (shift > 1)
        if is_effect(shift) and goes_with_shift:
            no_verdict[result_id] = (
                f"most cells took about {abs(shift - 1):.0%} {'more' if shift > 1 else 'less'} time, "
                "with no change of software"
            )
        elif _stands(suspect, value) and (not goes_with_shift or _stands(suspect, value / shift)):
            steps.append(Step(result_id, ratio, suspect.cause, suspect.since_run))
    return CheckOutcome(screening, steps, no_verdict)


def _stands(suspect: Suspect, value: float) -> bool:
    ratio, limit = suspect.baseline.ratio(value), _CONFIRM_MISSED_P if suspect.since_run else _CONFIRM_P
    return is_effect(ratio) and (ratio > 1) == (suspect.ratio > 1) and suspect.baseline.p(value) < limit


def _passing_shift(unchanged: Mapping[int, Sequence[float]], ratios_again: Mapping[int, float]) -> float:
    """The ratio that the whole device shows tonight. One that has lasted is a step, and gives 1."""
    if len(unchanged) < _CELLS_FOR_A_SHIFT:
        return 1.0
    tonight = median(ratios_again.get(result_id, ratios[-1]) for result_id, ratios in unchanged.items())
    nights = [median(night) for night in zip(*unchanged.values(), strict=True)]
    has_lasted = not any(is_effect(night / tonight, _SAME_SHIFT) for night in nights[:-1])
    return 1.0 if has_lasted else tonight


def _against_baseline(
    screening: Screening, result_id: int, earlier: Sequence[_Night], tonight: _Night, strict: UsualState
) -> Suspect | None:
    """Also counts the cell in `screening`. None if it has no baseline."""
    nights = [night for night in earlier if night.method == tonight.method]
    usual, levels = strict, _levels(nights, strict)
    expected = baseline(_logs(levels))
    if expected is None and nights:
        cpu_percents = [night.cpu_percent for night in nights if night.cpu_percent]
        usual = strict.widened([night.flags for night in nights], cpu_percents)
        levels = _levels(nights, usual)
        expected = baseline(_logs(levels))
    if expected is None:
        others = [night.method for night in earlier if night.method != tonight.method]
        if others and len(earlier) >= MIN_HISTORY:
            screening.other_methods[others[-1], tonight.method] += 1
        else:
            screening.too_little_history += 1
        return None

    screening.judged += 1
    screening.usually_disturbed += usual is not strict
    value, level, since_run = tonight.ns_per_op, levels[-1], None
    if split := missed_step(_logs(levels)[-1]):
        before, after = level[:split], level[split:]
        new = baseline(_logs([*levels[:-1], before, after])) or expected
        if _is_outside(new, value):
            expected, level = new, after
        else:
            expected = baseline(_logs([*levels[:-1], after, before])) or expected
            level, since_run = before, after[0].run

    cause = _cause(level, tonight, expected)
    if cause is None:
        last_nights = [*nights, tonight][-_NIGHTS_FOR_A_SHIFT:]
        screening.unchanged[result_id] = [expected.ratio(night.ns_per_op) for night in last_nights]
    return Suspect(expected, value, cause, usual, since_run)


def _is_outside(expected: Baseline, value: float) -> bool:
    return is_effect(expected.ratio(value)) and expected.p(value) < _SCREEN_P


def _levels(nights: Sequence[_Night], usual: UsualState) -> list[list[_Night]]:
    """The last nights that can be believed, split at each confirmed step."""
    believed = [
        night
        for night in nights
        if night.is_step
        or night.again_ns_per_op
        or not (night.has_no_verdict or (night.flags and usual.disturbances(night.flags)))
    ]
    levels: list[list[_Night]] = []
    for night in believed[-WINDOW:]:
        if night.is_step or not levels:
            levels.append([])
        levels[-1].append(night)
    return levels


def _logs(levels: Sequence[Sequence[_Night]]) -> list[list[float]]:
    """A night that was measured again counts by its second value."""
    return [[math.log(night.again_ns_per_op or night.ns_per_op) for night in level] for level in levels]


def _cause(level: Sequence[_Night], tonight: _Night, expected: Baseline) -> str | None:
    """What has changed since the last two nights at the old level. A step's first night can look like one."""
    if level[0].software == level[-1].software == tonight.software:
        return None
    at_old_level = [it for it in level if not is_effect(expected.ratio(it.again_ns_per_op or it.ns_per_op))]
    recent = (at_old_level or level)[-2:]
    causes = []
    for position, (text, new) in enumerate(zip(_CAUSES, tonight.software, strict=True)):
        if new and (changed := [old for it in recent if (old := it.software[position]) and old != new]):
            causes.append(text.format(old=changed[-1], new=new))
    # A library update always brings a new payload, which then goes without saying.
    if len(causes) > 1 and causes[-1] == _CAUSES[-1]:
        causes.pop()
    return " and ".join(causes) or None


def _nights(history: pd.DataFrame) -> list[_Night]:
    def column(name: str) -> list[object]:
        return list(history[name].astype(object).where(history[name].notna(), None))

    columns = zip(
        column("run"),
        column("ns_per_op"),
        column("again_ns_per_op"),
        history["no_verdict"].notna().tolist(),
        history["step_ratio"].notna().tolist(),
        map(parse_flags, history["flags"].tolist()),
        column("cpu_percent"),
        method_names(history).tolist(),
        zip(column("fingerprint"), column("version"), column("payload_sha256"), strict=True),
        strict=True,
    )
    return list(map(_Night._make, columns))
