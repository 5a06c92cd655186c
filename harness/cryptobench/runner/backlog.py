"""What a device still has to do, and how long that should take."""

from collections.abc import Sequence

from cryptobench.runner.forecast import Forecast
from cryptobench.runner.task import Task

# Keeps the first few cells from swinging the pace.
_PRIOR_S = 10.0


class Backlog:
    """Guesses for cells that have not begun are scaled by how the guesses for the others turned out."""

    def __init__(self, forecast: Forecast, unfinished: Sequence[Task], all_tasks: Sequence[Task]) -> None:
        self._forecast = forecast
        self._guessed_s = {task: forecast.timing_s(task) for task in unfinished if not task.values}
        self._begun_s = {task: forecast.timing_s(task) for task in unfinished if task.values}
        self._energy_s = {
            task: s for task in all_tasks if not task.refusal and (s := forecast.energy_s(task.planned))
        }
        self._expected_s = self._found_s = _PRIOR_S
        self._claims_s = sum(map(forecast.claims_s, unfinished))

    def process_done(self, task: Task, took_s: float, *, finished: bool) -> None:
        left_s = 0.0 if finished else self._forecast.timing_s(task)
        if task in self._guessed_s:
            self._expected_s += self._guessed_s.pop(task)
            self._found_s += took_s + self._forecast.rest_s(task.planned) + left_s
        self._begun_s[task] = left_s
        if finished:
            del self._begun_s[task]
        if task.refusal:
            self.energy_done(task)

    def reopen(self, tasks: Sequence[Task], *, looks_left: int) -> None:
        """These are owed more processes. Each later look is taken to find as many."""
        self._begun_s |= {task: self._forecast.timing_s(task) for task in tasks}
        self._claims_s = looks_left * sum(self._begun_s[task] for task in tasks)

    def timing_done(self) -> None:
        self._begun_s.clear()
        self._claims_s = 0.0

    def energy_done(self, task: Task) -> None:
        self._energy_s.pop(task, None)

    @property
    def untimed(self) -> list[Task]:
        return [*self._guessed_s, *self._begun_s]

    @property
    def without_energy(self) -> set[Task]:
        return set(self._energy_s)

    @property
    def cells(self) -> int:
        return len({*self.untimed, *self._energy_s})

    @property
    def timing_s(self) -> float:
        """From the start of the next process to the end of the last."""
        guessed_s = sum(self._guessed_s.values()) * self._found_s / self._expected_s
        last_rest_s = min((self._forecast.rest_s(task.planned) for task in self.untimed), default=0.0)
        return max(0.0, guessed_s + sum(self._begun_s.values()) + self._claims_s - last_rest_s)

    @property
    def energy_s(self) -> float:
        return sum(self._energy_s.values())
