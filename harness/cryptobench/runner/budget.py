"""Keeping `--budget` on one device."""

import math
from collections.abc import Sequence

from cryptobench.errors import UsageError
from cryptobench.runner.clock import Clock, StoppedError
from cryptobench.runner.forecast import Forecast
from cryptobench.study.study import PlannedCell
from cryptobench.study.units import format_duration

_GRACE = 1.05
"""A process that is under way may overrun the budget by so much before it is ended."""


class BudgetSpentError(StoppedError):
    pass


def least_s(forecast: Forecast, cells: Sequence[PlannedCell]) -> float:
    """One process for each cell, and the energy pass."""
    return forecast.total_s(cells, processes=1) - forecast.rest_s(cells[-1])


def refuse_if_too_short(budget_s: float, forecast: Forecast, cells: Sequence[PlannedCell], name: str) -> None:
    if (needed_s := least_s(forecast, cells)) > budget_s * _GRACE:
        raise UsageError(
            f"A budget of {format_duration(budget_s)} is too short. To measure each cell once on {name} "
            f"takes about {format_duration(needed_s)}. Give at least that, or see which cells would fit "
            "with `cryptobench plan --budget`."
        )


class Budget(Clock):
    """The run's clock as one device's processes see it: it also stops them when the budget is spent.

    Building is no part of the budget, and a resumed run goes on with what is left of it.
    """

    def __init__(self, clock: Clock, budget_s: float | None, spent_before_s: float, *, is_firm: bool) -> None:
        """Unless it `is_firm`, every cell gets its first process, however long that takes."""
        super().__init__()
        self._clock = clock
        self._budget_s = math.inf if budget_s is None else budget_s
        self._limit_s = self._budget_s * _GRACE if is_firm else math.inf
        self._spent_before_s = spent_before_s
        self._since_s = math.inf

    def start(self) -> None:
        self._since_s = self._clock.now_s()

    def lift(self) -> None:
        self._limit_s = math.inf

    @property
    def spent_s(self) -> float:
        return self._spent_before_s + max(0.0, self._clock.now_s() - self._since_s)

    @property
    def left_s(self) -> float:
        return self._budget_s - self.spent_s

    def now_s(self) -> float:
        return self._clock.now_s()

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(min(seconds, self._limit_s - self.spent_s))
        self.check_stop()

    def check_stop(self) -> None:
        self._clock.check_stop()
        if self.spent_s >= self._limit_s:
            raise BudgetSpentError("the budget was spent")
