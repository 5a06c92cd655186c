"""The rivals of one device while a run works on them: their figures so far, and who is best."""

from collections.abc import Sequence
from statistics import median

from cryptobench.analysis.comparison.interval import Ratio, between
from cryptobench.analysis.comparison.rounds import PairedTime, Rounds
from cryptobench.analysis.rows import time_of
from cryptobench.analysis.summary import at_level, summarise
from cryptobench.runner.task import Task
from cryptobench.store.records import Summary


def _summary(task: Task) -> Summary:
    if task.method.cold:
        return at_level(summarise(task.verified, (), calls_ns=task.values), median(task.values))
    return summarise(task.verified, (), calls_ns=task.calls_ns, by_mean=task.varies)


class Group:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks = tasks
        self._own: dict[Task, Summary] = {}
        self.update(tasks)

    def update(self, measured: Sequence[Task]) -> None:
        """Call it once these rivals have had a process."""
        for task in measured:
            if task.verified and not task.refusal:
                self._own[task] = _summary(task)
            else:
                self._own.pop(task, None)
        self._rounds = Rounds(
            PairedTime(process.set_id, task.result_id, process.paired_ns_per_op)
            for task in self.tasks
            for process in task.verified
            if process.set_id and process.paired_ns_per_op
        )
        levels = self._rounds.levels({task.result_id: task.values for task in self._own})
        self.figures = {
            task: at_level(own, levels[task.result_id]) if task.result_id in levels else own
            for task, own in self._own.items()
        }
        """On one scale: the quotient of two is their ratio in turns."""
        self.in_turns = [task for task in self.tasks if task.takes_turns]
        timed = [task for task in self.in_turns if task in self.figures]
        self.best = min(timed, key=lambda task: time_of(self.figures[task]).value, default=None)
        """Of those that take turns."""

    def has_rivals(self, task: Task) -> bool:
        return task.takes_turns and len(self.in_turns) > 1

    def ratio_to_best(self, task: Task, alpha: float) -> Ratio:
        assert self.best, "a task with a figure has a best"
        log_ratios = self._rounds.log_ratios(task.result_id, self.best.result_id)
        return between(time_of(self.figures[task]), time_of(self.figures[self.best]), log_ratios, alpha)
