"""Which cells need another process, and in what order they get it."""

import dataclasses
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cryptobench.analysis import stopping, summary
from cryptobench.analysis.estimate import Estimate
from cryptobench.runner.task import Task
from cryptobench.store.records import Status, Summary
from cryptobench.study.flags import Flag
from cryptobench.study.method import MIN_PROCESSES

_WIDEST_SHARE = 0.25


@dataclass(frozen=True)
class Schedule:
    quick: bool = False
    budgeted: bool = False
    """A budget takes the place of each cell's max_time."""

    def runs_once(self, task: Task) -> bool:
        fixed_by_method = self.quick or task.method.repeats or task.method.windows
        return bool(fixed_by_method) or any(Flag.SINGLE_OPERATION in p.flags for p in task.verified)

    def finished(self, task: Task) -> bool:
        values = task.values
        if task.refusal or (values and self.runs_once(task)):
            return True
        if len(values) < MIN_PROCESSES:
            return False
        out_of_time = not self.budgeted and task.spent_s >= task.method.max_time_s
        return out_of_time or stopping.precise_enough(values, task.method.precision)

    def result(self, task: Task, *, last: bool = False) -> Summary:
        """The cell's result so far. `last` says that it will get no more processes, finished or not."""
        if refusal := task.refusal:
            status: Status = "failed" if refusal.state == "failed" else "unsupported"
            return Summary(status=status, reason=refusal.reason, provider=refusal.provider)
        if not task.verified:
            return Summary(status="pending", reason="not measured yet")
        if self.quick:
            # Neither a settled time nor an interval is what --quick is after.
            result = summary.summarise(task.verified, {Flag.QUICK})
            return dataclasses.replace(
                result, flags=result.flags - {Flag.UNSETTLED, Flag.NO_INTERVAL, Flag.PREEMPTED}
            )
        flags = set()
        if not (last or self.finished(task)):
            flags.add(Flag.UNFINISHED)
        elif not self.runs_once(task) and not stopping.within(task.values, task.method.precision):
            flags.add(Flag.IMPRECISE)
        return summary.summarise(task.verified, flags)

    def order(self, tasks: Sequence[Task], seed: str, left_s: Callable[[], float]) -> Iterator[Task]:
        """Yield a task for each process to run. The caller adds that process to it before asking again.

        Each round gives one process to the unfinished cells that have had the fewest, in random order.
        Under a budget, once all have three, a round takes the quarter with the widest intervals.
        Every cell gets its first process whatever the budget says.
        """
        shuffler = random.Random(seed)
        unfinished = list(tasks)
        while unfinished := [
            task for task in unfinished if not self.finished(task) and _fits(task, left_s())
        ]:
            fewest = min(len(task.values) for task in unfinished)
            if self.budgeted and fewest >= MIN_PROCESSES:
                widest_first = sorted(unfinished, key=_excess_width, reverse=True)
                chosen = widest_first[: math.ceil(len(unfinished) * _WIDEST_SHARE)]
            else:
                chosen = [task for task in unfinished if len(task.values) == fewest]
            shuffler.shuffle(chosen)
            yield from (task for task in chosen if _fits(task, left_s()))


def _fits(task: Task, left_s: float) -> bool:
    return not task.values or task.spent_s / len(task.values) <= left_s


def _excess_width(task: Task) -> float:
    return (Estimate.of(task.values).half_width or 0) / task.method.precision
