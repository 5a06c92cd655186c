"""Judging one device's run against history, in two tests. docs/guides/lab.md describes the method."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median
from typing import NamedTuple

import pandas as pd

from cryptobench.analysis.baseline import MIN_EFFECT, MIN_HISTORY, Baseline, baseline, missed_step, moderated
from cryptobench.analysis.causes import Software, cause_of
from cryptobench.analysis.comparable import UsualState, expected_flags, method_names
from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.outcome import BEYOND_DOUBT, Margin, Outcome, outcome
from cryptobench.analysis.nights import Night, doubts_of, levels_of, nights_of, values_of
from cryptobench.analysis.rows import positions_by_result
from cryptobench.study.flags import Flag

WINDOW = 30
"""The most nights in a baseline."""
RECHECK_PROCESSES = 6
_SCREEN_ALPHA = 0.02
# Some noise lasts all night and is in both tests.
_CONFIRM_ALPHA = 0.0005
_CONFIRM_MISSED_ALPHA = 0.05
_CELLS_FOR_A_SHIFT = 10
_NIGHTS_FOR_A_SHIFT = 3
_SAME_SHIFT = 0.02
_CHANGES = ("slower", "faster")


class _Entry(NamedTuple):
    """A row of `Store.history`."""

    night: Night
    started_at: str
    method: str
    in_turns: bool
    software: Software


@dataclass(frozen=True)
class Suspect:
    baseline: Baseline
    ns_per_op: float
    cause: str | None
    usual: UsualState
    in_turns: bool
    """Whether most of its baseline was timed in turns with rivals."""
    since: str | None = None
    """The date from which earlier nights show the step already."""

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
class Disturbed:
    """A suspect that could not be measured again undisturbed."""

    why: str
    flags: frozenset[Flag] = frozenset()
    cpu_ns_per_op: float | None = None
    """Of the disturbed processes. It leaves out the time in which other work had the core."""


@dataclass(frozen=True)
class Step:
    result_id: int
    ns_per_op: float
    """As it was measured again."""
    ratio: float
    cause: str | None
    since: str | None = None
    by_cpu_time: bool = False

    @property
    def regression(self) -> bool:
        return self.ratio > 1


@dataclass(frozen=True)
class CheckOutcome:
    screening: Screening
    steps: Sequence[Step]
    no_verdict: Mapping[int, str]
    """Why not, by the suspect's result id."""


def screen(history: pd.DataFrame, run_id: str) -> Screening:
    """The first test, on `Store.history`: which results lie outside their prediction interval."""
    screening, entries = Screening(), _entries(history)
    runs, settings = history["run"].tolist(), history["method"].tolist()
    candidates: dict[int, Suspect] = {}
    for result_id, rows in positions_by_result(history):
        *earlier, tonight = entries[rows[0] : rows[-1] + 1]
        if runs[rows[-1]] == run_id:
            flags = expected_flags(settings[rows[-1]], quick=Flag.QUICK in tonight.night.flags)
            if candidate := _against_baseline(screening, result_id, earlier, tonight, flags):
                candidates[result_id] = candidate

    baselines = moderated([it.baseline for it in candidates.values()])
    for (result_id, it), expected in zip(candidates.items(), baselines, strict=True):
        if it.since or _against(expected, it.ns_per_op, _SCREEN_ALPHA) in _CHANGES:
            screening.suspects[result_id] = replace(it, baseline=expected)
    return screening


def typical(values: Sequence[float]) -> float:
    """The geometric mean of a suspect's fresh processes, without the slowest and the fastest."""
    logs = sorted(map(math.log, values))
    return math.exp(fmean(logs[1:-1] or logs))


def confirm(
    screening: Screening,
    measured_again: Mapping[int, float],
    disturbed: Mapping[int, Disturbed] | None = None,
) -> CheckOutcome:
    """The second test, on undisturbed fresh values. The other suspects are `disturbed`."""
    suspects, disturbed = screening.suspects, disturbed or {}
    ratios = {id: suspects[id].baseline.ratio(value) for id, value in measured_again.items()}
    steps, no_verdict = [], {}
    shift = _passing_shift({id: it for id, it in screening.unchanged.items() if id not in disturbed}, ratios)
    for result_id, value in measured_again.items():
        suspect, ratio = suspects[result_id], ratios[result_id]
        goes_with_shift = (ratio > 1) == (shift > 1)
        if _by_size(shift) in _CHANGES and goes_with_shift and ratio / shift < BEYOND_DOUBT:
            no_verdict[result_id] = (
                f"most cells took about {abs(shift - 1):.0%} {'more' if shift > 1 else 'less'} time, "
                "with no change of software"
            )
        elif _stands(suspect, value) and (not goes_with_shift or _stands(suspect, value / shift)):
            steps.append(Step(result_id, value, ratio, suspect.cause, suspect.since))

    # Heat or a busy neighbour also lengthens the CPU time of every cell, and that much is no evidence.
    cpu_times = {id: it.cpu_ns_per_op for id, it in disturbed.items() if it.cpu_ns_per_op}
    ratios |= {id: suspects[id].baseline.ratio(value) for id, value in cpu_times.items()}
    shift = max(1.0, _passing_shift(screening.unchanged, ratios))
    for result_id, it in disturbed.items():
        suspect, cpu_ns = suspects[result_id], it.cpu_ns_per_op
        if cpu_ns and _second_test(suspect, cpu_ns / shift, it.flags) == "slower":
            steps.append(Step(result_id, cpu_ns, ratios[result_id], suspect.cause, by_cpu_time=True))
        else:
            no_verdict[result_id] = it.why
    return CheckOutcome(screening, steps, no_verdict)


def _against(expected: Baseline, value: float, alpha: float, flags: frozenset[Flag] = frozenset()) -> Outcome:
    """A change must be sure, by its interval, and large enough to matter."""
    by_size = _by_size(expected.ratio(value))
    if by_size not in _CHANGES:
        return by_size
    return outcome(expected.interval(value, alpha), Margin(MIN_EFFECT), flags).outcome


def _by_size(ratio: float, least: float = MIN_EFFECT) -> Outcome:
    """As if the ratio were exact."""
    return outcome(Ratio(ratio, ratio, ratio), Margin(least)).outcome


def _second_test(suspect: Suspect, value: float, flags: frozenset[Flag] = frozenset()) -> Outcome:
    """A gap that is beyond doubt needs no interval, so a short and noisy baseline cannot hide it."""
    by_gap = outcome(Ratio(suspect.baseline.ratio(value))).outcome
    alpha = _CONFIRM_MISSED_ALPHA if suspect.since else _CONFIRM_ALPHA
    return by_gap if by_gap in _CHANGES else _against(suspect.baseline, value, alpha, flags)


def _stands(suspect: Suspect, value: float) -> bool:
    return _second_test(suspect, value) == ("slower" if suspect.ratio > 1 else "faster")


def _passing_shift(unchanged: Mapping[int, Sequence[float]], ratios_again: Mapping[int, float]) -> float:
    """The ratio that the whole device shows tonight. One that has lasted is a step, and gives 1."""
    if len(unchanged) < _CELLS_FOR_A_SHIFT:
        return 1.0
    tonight = median(ratios_again.get(result_id, ratios[-1]) for result_id, ratios in unchanged.items())
    nights = [median(night) for night in zip(*unchanged.values(), strict=True)]
    has_lasted = all(_by_size(night / tonight, _SAME_SHIFT) == "same" for night in nights[:-1])
    return 1.0 if has_lasted else tonight


def _against_baseline(
    screening: Screening, result_id: int, earlier: Sequence[_Entry], tonight: _Entry, flags: frozenset[Flag]
) -> Suspect | None:
    """Also counts the cell in `screening`. None if it has no baseline. The `flags` are part of the method."""
    alike = [it for it in earlier if it.method == tonight.method]
    nights = [it.night for it in alike]
    doubts, usual = doubts_of(nights, flags)
    counting = [at for at, doubt in enumerate(doubts) if not doubt][-WINDOW:]
    levels = [[alike[at] for at in level] for level in levels_of(nights, counting)]
    logs = _logs(levels)
    if (expected := baseline(logs)) is None:
        others = [it.method for it in earlier if it.method != tonight.method]
        if others and len(earlier) >= MIN_HISTORY:
            screening.other_methods[others[-1], tonight.method] += 1
        else:
            screening.too_little_history += 1
        return None

    screening.judged += 1
    screening.usually_disturbed += usual.flags != flags
    value, level, since = tonight.night.first_ns, levels[-1], None
    if split := missed_step(logs[-1]):
        before, after = level[:split], level[split:]
        new = baseline(_logs([*levels[:-1], before, after])) or expected
        if _against(new, value, _SCREEN_ALPHA) in _CHANGES:
            expected, level = new, after
        else:
            expected = baseline(_logs([*levels[:-1], after, before])) or expected
            level, since = before, after[0].started_at[:10]

    cause = _cause(level, tonight, expected)
    if cause is None:
        last_nights = [*nights, tonight.night][-_NIGHTS_FOR_A_SHIFT:]
        screening.unchanged[result_id] = [expected.ratio(night.first_ns) for night in last_nights]
    return Suspect(expected, value, cause, usual, 2 * sum(it.in_turns for it in level) > len(level), since)


def _logs(levels: Sequence[Sequence[_Entry]]) -> list[list[float]]:
    return [[math.log(it.night.ns_per_op) for it in level] for level in levels]


def _cause(level: Sequence[_Entry], tonight: _Entry, expected: Baseline) -> str | None:
    """What has changed since the last two nights at the old level. A step's first night can look like one."""
    if level[0].software == level[-1].software == tonight.software:
        return None
    at_old_level = [it for it in level if _by_size(expected.ratio(it.night.ns_per_op)) == "same"]
    return cause_of([it.software for it in (at_old_level or level)[-2:]], tonight.software)


def _entries(history: pd.DataFrame) -> list[_Entry]:
    columns = zip(
        nights_of(history),
        history["started_at"].tolist(),
        method_names(history).tolist(),
        history["in_turns"].tolist(),
        map(Software._make, zip(*(values_of(history[name]) for name in Software._fields), strict=True)),
        strict=True,
    )
    return list(map(_Entry._make, columns))
