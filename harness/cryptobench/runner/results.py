"""The one place where results are written."""

import dataclasses
from collections.abc import Iterable

from cryptobench.analysis import plausibility
from cryptobench.runner import stopping
from cryptobench.runner.group import Group
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.records import Status, Summary
from cryptobench.store.writer import Writer
from cryptobench.study.flags import Flag
from cryptobench.study.method import MIN_PROCESSES

# Neither a settled time nor an interval is what --quick is after.
_NOT_FOR_QUICK = frozenset({Flag.UNSETTLED, Flag.NO_INTERVAL, Flag.PREEMPTED})


class ResultWriter:
    def __init__(self, write: Writer, schedule: Schedule, *, quick: bool) -> None:
        self._write = write
        self._schedule = schedule
        self._quick = quick

    def write_so_far(self, group: Group) -> None:
        """A process of one rival can move the figures of all."""
        with self._write.together():
            for task in group.tasks:
                if task.processes:
                    is_last = not self._schedule.needs_more(task)
                    self._write.result(task.result_id, self._summary(task, is_last=is_last))

    def write_final(self) -> None:
        """The cells get no more processes, finished or not."""
        tasks = [task for group in self._schedule.groups for task in group.tasks]
        summaries = {task: self._summary(task, is_last=True) for task in tasks}
        times = {task.cell: summary.ns_per_op for task, summary in summaries.items() if summary.ns_per_op}
        not_growing = plausibility.not_growing(times)
        with self._write.together():
            for task, summary in summaries.items():
                if task.cell in not_growing and summary.status == "ok":
                    summary = dataclasses.replace(summary, flags=summary.flags | {Flag.NOT_GROWING})
                self._write.result(task.result_id, summary)

    def leave_pending(self, tasks: Iterable[Task], reason: str) -> None:
        """Of a device that was given up. A cell that has its least processes keeps its figure."""
        with self._write.together():
            for task in tasks:
                if len(task.values) < MIN_PROCESSES:
                    self._write.result(task.result_id, Summary(status="pending", reason=reason))

    def _summary(self, task: Task, *, is_last: bool) -> Summary:
        if refusal := task.refusal:
            status: Status = "failed" if refusal.state == "failed" else "unsupported"
            return Summary(
                status=status, reason=refusal.reason, provider=refusal.provider, flags=refusal.flags
            )
        if not task.verified:
            return Summary(status="pending", reason="not measured yet")
        summary = self._schedule.group_of(task).figures[task]
        flags = summary.flags
        if self._quick:
            flags = (flags - _NOT_FOR_QUICK) | {Flag.QUICK}
        elif not is_last:
            flags |= {Flag.UNFINISHED}
        elif stopping.misses_precision(task):
            flags |= {Flag.IMPRECISE}
        return dataclasses.replace(summary, flags=flags)
