"""One group of rivals on one device: which of them still need turns, and who shares a set."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from cryptobench.analysis.goals import Booleans, Goal
from cryptobench.analysis.pairing import Floats, PairedTime, Pairs, half_widths
from cryptobench.runner.task import Task
from cryptobench.study.method import MIN_PROCESSES

MAX_SET_SIZE = 12
"""In a larger set, two rivals' turns would lie too far apart in time."""
_LEAST_ROUNDS_TO_GIVE_UP = 4

FitTogether = Callable[[Sequence[Task]], bool]
"""Whether the device has the memory for these processes at once."""


class Race:
    def __init__(self, tasks: Sequence[Task], goal: Goal, *, budgeted: bool) -> None:
        """Under a budget, no cell has a `max_time` of its own."""
        self._tasks = tasks
        self._goal = goal
        self._budgeted = budgeted
        self.update()

    def update(self) -> None:
        """Call it whenever one of the rivals has had a process."""
        times = [
            PairedTime(process.set_id, task.result_id, process.paired_ns_per_op)
            for task in self._tasks
            for process in task.verified
            if process.set_id and process.paired_ns_per_op
        ]
        self._pairs = pairs = Pairs.of([task.result_id for task in self._tasks], times)
        sound = np.array([not task.refusal for task in self._tasks])
        self._have_met = (pairs.count > 0) & np.outer(sound, sound)
        np.fill_diagonal(self._have_met, False)

        half_width = half_widths(pairs.count, pairs.variance, self._goal.alpha)
        self._undecided = self._have_met & ~self._goal.is_decided(pairs.mean, half_width)
        rounds_left = np.array([self._rounds_left(task) for task in self._tasks])
        self._contested = self._undecided & self._has_hope(np.minimum.outer(rounds_left, rounds_left))

    def has_met_a_rival(self, task: Task) -> bool:
        return bool(self._have_met[self._row(task)].any())

    def is_undecided(self, task: Task) -> bool:
        """Whether it is neither told apart from some rival nor shown to tie with it."""
        return bool(self._undecided[self._row(task)].any())

    def is_contested(self, task: Task) -> bool:
        """Whether more turns may decide that."""
        return bool(self._contested[self._row(task)].any())

    def sets(self, due: Sequence[Task], shuffler: random.Random, fit: FitTogether) -> Iterator[list[Task]]:
        """One round. The caller runs each set before it asks for the next."""
        waiting = shuffler.sample(list(due), len(due))
        link: list[Task] = []
        while waiting:
            members = [waiting.pop()]
            if fit([*members, *link]):
                members += link
            while waiting and len(members) < MAX_SET_SIZE and fit([*members, waiting[-1]]):
                members.append(waiting.pop())
            shuffler.shuffle(members)
            yield members

            # The quickest rival runs in every set of the round, so that all can be compared through it.
            if not link or link[0].refusal:
                paired = [task for task in members if task.processes and task.processes[-1].set_id]
                link = sorted(paired, key=lambda task: task.process_s)[:1]

    def _row(self, task: Task) -> int:
        return self._pairs.index[task.result_id]

    def _rounds_left(self, task: Task) -> float:
        if task.is_single_operation:
            return 0
        if self._budgeted or not task.process_s:
            return np.inf
        # A rival that links sets has more processes than rounds, and is not charged for them.
        rounds = self._pairs.count[self._row(task), self._row(task)]
        return float(np.ceil(max(task.method.max_time_s / task.process_s, MIN_PROCESSES) - rounds))

    def _has_hope(self, rounds_left: Floats) -> Booleans:
        """Whether a pair would be decided by the end of its time, if it went on as it has begun."""
        pairs = self._pairs
        has_time = rounds_left > 0
        if self._budgeted or not self._goal.gives_up:
            return has_time
        last_count = pairs.count + np.clip(rounds_left, 0, 1e6)
        last_half_width = half_widths(last_count, pairs.variance, self._goal.alpha)
        would_be_decided = self._goal.is_decided(pairs.mean, last_half_width)
        return has_time & (would_be_decided | (pairs.count < _LEAST_ROUNDS_TO_GIVE_UP))
