"""Which cells get a process in the next round, and which of them share a set."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence

from cryptobench.analysis.comparison.groups import group_key
from cryptobench.analysis.grouping import grouped
from cryptobench.runner import stopping
from cryptobench.runner.group import Group
from cryptobench.runner.options import RunOptions
from cryptobench.runner.task import Task

MAX_SET_SIZE = 14
"""In a larger set, two rivals' turns would lie too far apart in time."""

FitTogether = Callable[[Sequence[Task]], bool]
"""Whether the device has the memory for these processes at once."""


class Schedule:
    def __init__(self, tasks: Sequence[Task], options: RunOptions, seed: str = "") -> None:
        def key(task: Task) -> object:
            return group_key(
                task.planned.study, task.planned.benchmark, task.cell, options.run_mode, cold=task.method.cold
            )

        self._options = options
        self._shuffler = random.Random(seed)
        self.groups = [Group(rivals) for rivals in grouped(tasks, key).values()]
        self._group_of = {task: group for group in self.groups for task in group.tasks}

    def group_of(self, task: Task) -> Group:
        return self._group_of[task]

    def needs_more(self, task: Task) -> bool:
        return stopping.needs_more(task, self._group_of[task], self._options)

    def next_round(self, fit: FitTogether) -> list[list[Task]]:
        """One process for each cell that needs more, in random order. Each list is a set, or a cell alone."""
        due = [task for task in self._group_of if self.needs_more(task)]
        # Covering every cell comes before a second process for any.
        due = [task for task in due if not task.values] or due
        self._shuffler.shuffle(due)
        sharing = [task for task in due if task.shared_path and not self._options.quick]
        fresh = [task for task in due if self._options.quick or not task.shared_path]
        parts = [*grouped(fresh, self.group_of).values(), *self._in_order_of_warmth(sharing, fit)]
        return [members for tasks in parts for members in self._sets(self.group_of(tasks[0]), tasks, fit)]

    def _in_order_of_warmth(self, due: Sequence[Task], fit: FitTogether) -> Iterator[list[Task]]:
        """Rivals, with one cell of each code path. A few paths at a time go through their sizes, upwards."""
        batches = _batches(sorted(due, key=_size), fit)
        self._shuffler.shuffle(batches)
        for paths in batches:
            for rivals in grouped(sorted(itertools.chain(*paths), key=_size), self.group_of).values():
                yield from _layers(rivals)

    def _sets(self, group: Group, due: Sequence[Task], fit: FitTogether) -> list[list[Task]]:
        """The best runs in every set that has room for it, so that all can be compared through it."""
        rivals = [task for task in due if group.has_rivals(task) and not self._options.quick]
        sets = [[task] for task in due if task not in rivals]
        if not rivals:
            return sets
        best = group.best
        waiting = [task for task in rivals if task is not best]
        while waiting:
            members = [waiting.pop()]
            if best and fit([*members, best]):
                members.append(best)
            while waiting and len(members) < MAX_SET_SIZE and fit([*members, waiting[-1]]):
                members.append(waiting.pop())
            self._shuffler.shuffle(members)
            sets.append(members)
        return [*sets, [best]] if best and not any(best in members for members in sets) else sets


def _batches(due: Sequence[Task], fit: FitTogether) -> list[list[Sequence[Task]]]:
    """The code paths that are alive together. An algorithm's stay together, since they drift alike."""

    def has_room(paths: Sequence[Sequence[Task]]) -> bool:
        return len(paths) < MAX_SET_SIZE and fit([path[0] for path in paths])

    paths = sorted(grouped(due, lambda task: task.shared_path).values(), key=lambda it: it[0].result_id)
    families = grouped(paths, lambda path: (path[0].planned.study, path[0].cell.algorithm)).values()
    batches: list[list[Sequence[Task]]] = []
    for family in families:
        for position, path in enumerate(family):
            if not batches or not has_room([*batches[-1], *([path] if position else family)]):
                batches.append([])
            batches[-1].append(path)
    return batches


def _layers(rivals: Sequence[Task]) -> Iterator[list[Task]]:
    """An algorithm's cells with one key size meet in one set."""
    by_algorithm = grouped(rivals, lambda task: task.cell.algorithm).values()
    by_key = (grouped(own, lambda task: task.cell.key_bits).values() for own in by_algorithm)
    for layer in itertools.zip_longest(*by_key, fillvalue=()):
        yield list(itertools.chain(*layer))


def _size(task: Task) -> int:
    return task.cell.size_bytes or 0
