"""Which cells need another process, and in what order they get it."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from cryptobench.analysis import stopping
from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import grouped
from cryptobench.runner.options import RunOptions
from cryptobench.runner.race import FitTogether, Race
from cryptobench.runner.task import Task
from cryptobench.study.flags import Flag
from cryptobench.study.method import MIN_PROCESSES

_WIDEST_SHARE = 0.25


class Schedule:
    def __init__(self, tasks: Sequence[Task], options: RunOptions) -> None:
        self._tasks = tasks
        self._quick = options.quick
        # A budget takes the place of each cell's max_time.
        self._budgeted = options.budget_s is not None

        racing = [task for task in tasks if task.method.until == "decided" and not self._runs_once(task)]
        self._races: dict[Task, Race] = {}
        for rivals in grouped(racing, lambda task: options.goal.race_of(task.planned)).values():
            if len(rivals) > 1:
                self._races |= dict.fromkeys(rivals, Race(rivals, options.goal, budgeted=self._budgeted))

    def order(self, seed: str, left_s: Callable[[], float], fit: FitTogether) -> Iterator[list[Task]]:
        """Yield each cell to run alone, or set of rivals to run in turns. The caller adds their processes.

        Each round serves the unfinished cells that have had the fewest processes, in random order.
        Under a budget, once all have three, a round takes the quarter with the widest intervals.
        Every cell gets its first process whatever the budget says.
        """
        shuffler = random.Random(seed)
        while due := [task for task in self._tasks if not self.finished(task) and _fits([task], left_s())]:
            chosen = set(self._chosen(due))
            groups = grouped(due, lambda task: self._races.get(task, task)).values()
            groups_in_round = [tasks for tasks in groups if chosen.intersection(tasks)]
            shuffler.shuffle(groups_in_round)

            has_run = False
            for tasks in groups_in_round:
                race = self._races.get(tasks[0])
                for members in race.sets(tasks, shuffler, fit) if race else [tasks]:
                    if _fits(members, left_s()):
                        has_run = True
                        yield members
            if not has_run:
                return

    def note_processes(self, tasks: Sequence[Task]) -> None:
        """Call it once these cells have had a process."""
        for race in {self._races[task] for task in tasks if task in self._races}:
            race.update()

    def finished(self, task: Task) -> bool:
        if task.refusal:
            return True
        if self._runs_once(task):
            return bool(task.values)
        if len(task.values) < MIN_PROCESSES:
            return False
        if race := self._race_met(task):
            return not race.is_contested(task)
        if stopping.precise_enough(task.values, task.method.precision):
            return True
        if self._budgeted:
            return False
        if task.spent_s >= task.method.max_time_s:
            return True
        most = math.ceil(task.method.max_time_s / task.process_s) if task.process_s else math.inf
        return task.method.until == "decided" and stopping.out_of_reach(
            task.values, task.method.precision, most
        )

    def shortfall(self, task: Task) -> Flag | None:
        """What a cell lacks if it gets no more processes."""
        if self._runs_once(task):
            return None
        if race := self._race_met(task):
            return Flag.UNDECIDED if race.is_undecided(task) else None
        return None if stopping.within(task.values, task.method.precision) else Flag.IMPRECISE

    def _runs_once(self, task: Task) -> bool:
        return bool(self._quick or task.method.repeats or task.method.windows or task.is_single_operation)

    def _race_met(self, task: Task) -> Race | None:
        race = self._races.get(task)
        return race if race and race.has_met_a_rival(task) else None

    def _chosen(self, due: Sequence[Task]) -> Sequence[Task]:
        fewest = min(len(task.values) for task in due)
        if not self._budgeted or fewest < MIN_PROCESSES:
            return [task for task in due if len(task.values) == fewest]
        # A race has no width of its own: each that is open gets every round.
        racing = [task for task in due if self._race_met(task)]
        alone = sorted((task for task in due if not self._race_met(task)), key=_excess_width, reverse=True)
        return racing + alone[: math.ceil(len(alone) * _WIDEST_SHARE)]


def _fits(tasks: Sequence[Task], left_s: float) -> bool:
    return not all(task.values for task in tasks) or sum(task.process_s for task in tasks) <= left_s


def _excess_width(task: Task) -> float:
    return (Estimate.of(task.values).half_width or 0) / task.method.precision
