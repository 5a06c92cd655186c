"""The one rule that says when a cell has had enough processes. docs/reference/method.md gives the reasons."""

import math
from collections.abc import Sequence

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.outcome import Margin, outcome
from cryptobench.analysis.estimate import Estimate
from cryptobench.runner import first_calls
from cryptobench.runner.group import Group
from cryptobench.runner.options import RunOptions
from cryptobench.runner.task import Task
from cryptobench.study.method import DEFAULT_PRECISION, MIN_PROCESSES

USUAL_PROCESSES = 6
"""No interval is believed to be narrow before so many."""


def needs_more(task: Task, group: Group, options: RunOptions) -> bool:
    if task.refusal:
        return False
    if options.quick or task.runs_once:
        return not task.values
    if len(task.values) < max(task.owed, first_calls.LEAST_PROCESSES if task.method.cold else MIN_PROCESSES):
        return True
    if len(task.values) >= (task.method.processes or math.inf):
        return False
    # A budget takes the place of each cell's max_time.
    has_time = options.budget_s is not None or _has_time(task, group)
    return has_time and not _is_tight(task, group, options)


def misses_precision(task: Task) -> bool:
    """Whether its own time is less precise than the config asks."""
    precision = task.method.precision
    return precision is not None and not task.runs_once and not _within(task.values, precision)


def _has_time(task: Task, group: Group) -> bool:
    if task.left_s < task.process_s:
        return False
    best = group.best
    if best is None or best is task or not task.takes_turns:
        return True
    # The best runs beside each of its rivals, and so may use the time that they have left.
    with_time = [it for it in group.in_turns if it is not best and it.left_s >= it.process_s]
    return best.left_s + sum(it.left_s - it.process_s - best.process_s for it in with_time) >= 0


def _is_tight(task: Task, group: Group, options: RunOptions) -> bool:
    values, precision = task.values, task.method.precision or DEFAULT_PRECISION
    has_rivals = group.has_rivals(task)
    if task.method.precision or not has_rivals:
        # Stopping at the first narrow interval favours lucky values, and a 95% interval then covers 90%.
        earlier = values[: len(values) - (USUAL_PROCESSES - MIN_PROCESSES)]
        if not (_within(values, precision) and _within(earlier, precision)):
            return False
    if not has_rivals or task is group.best:
        return True
    if len(values) < USUAL_PROCESSES:
        return False
    return _is_narrow(group.ratio_to_best(task, options.alpha), precision, options.margin)


def _is_narrow(ratio: Ratio, precision: float, margin: Margin) -> bool:
    """A ratio near the margin must be narrower, so that no run stops just when noise shows a difference."""
    found = outcome(ratio, margin).outcome
    is_clear = found == "same" or (ratio.low or 0) > 1 + margin.share
    widest = precision if is_clear else min(precision, margin.log / 2)
    return found != "undecided" and ratio.half_width <= widest


def _within(values: Sequence[float], precision: float) -> bool:
    return len(values) >= MIN_PROCESSES and (Estimate.of(values).half_width or 0) <= precision
