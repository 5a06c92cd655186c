"""The search itself. It knows devices only as a function that times parameters."""

import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cryptobench.study import passwords
from cryptobench.study.passwords import MIB, Parameters
from cryptobench.tuning.ladder import ladder

CONFIRMING_PROCESSES = 5
_MOST_PROBES = 6
_AIM = 0.93
"""Of the limit, so that a little noise does not fail the confirmation."""
_MOST_GROWTH = 8
"""From one probe to the next. Time grows faster than memory once the caches are full."""
_HOPELESS = 4
"""A floor that is expected to take this many limits is not tried."""


@dataclass(frozen=True, kw_only=True)
class Goal:
    algorithm: str
    limit_ns: float
    most_memory_bytes: int
    lanes: int = 1


@dataclass(frozen=True, kw_only=True)
class Trial:
    """The first call of some fresh processes, each verified. That is what a user waits for at an unlock."""

    parameters: Parameters
    ns_per_op: float
    """Their median."""
    slowest_ns: float
    peak_rss_bytes: int | None = None
    warnings: frozenset[str] = frozenset()


class DoesNotFitError(Exception):
    """The device or its Java heap lacks the memory. The text is the reason."""

    def __init__(self, reason: str, most_bytes: int | None = None) -> None:
        super().__init__(reason)
        self.most_bytes = most_bytes


Measure = Callable[[Parameters, int], Trial]
"""Takes the number of processes."""


@dataclass(frozen=True, kw_only=True)
class Tuned:
    best: Trial | None
    """Confirmed. None if not even the weakest parameters fit."""
    floor: Trial | None = None
    """The quickest parameters that meet the floor, if they were confirmed to take too long."""
    most_memory_bytes: int
    """The goal's, or less if that did not fit."""
    memory_reason: str | None = None

    def meets_floor(self, algorithm: str) -> bool:
        return self.best is not None and passwords.meets_floor(algorithm, self.best.parameters)


class Search:
    def __init__(self, goal: Goal, measure: Measure) -> None:
        self._goal = goal
        self._measure = measure
        self._most_memory_bytes = goal.most_memory_bytes
        self._memory_reason: str | None = None

    def run(self) -> Tuned:
        return self.confirm(self._probe())

    def confirm(self, parameters: Parameters | None) -> Tuned:
        """Step down from `parameters` until fresh processes fit the limit. The floor is not stepped over."""
        best = floor_trial = None
        while parameters and not best:
            trial = self._try(parameters, CONFIRMING_PROCESSES)
            if trial is None:
                parameters = self._rung_within(self._steps(parameters))
            elif trial.ns_per_op <= self._goal.limit_ns:
                best = trial
            else:
                floor_trial = trial if parameters == self._floor else floor_trial
                parameters = self._below(trial)
        if best and not floor_trial and self._floor_is_worth_trying(best):
            floor_trial = self._try(self._floor or best.parameters, CONFIRMING_PROCESSES)
            if floor_trial and floor_trial.ns_per_op <= self._goal.limit_ns:
                best, floor_trial = floor_trial, None
        return Tuned(
            best=best,
            floor=floor_trial,
            most_memory_bytes=self._most_memory_bytes,
            memory_reason=self._memory_reason,
        )

    def _probe(self) -> Parameters | None:
        """One process at a time, from far under the floor, so that no slow phone works for minutes."""
        algorithm = self._goal.algorithm
        wanted_steps = passwords.steps(algorithm, passwords.floors(algorithm)[0]) / 16
        trials: list[Trial] = []
        while self._rungs and len(trials) < _MOST_PROBES:
            parameters = self._rung_within(wanted_steps) or self._rungs[0]
            if any(abs(self._steps(it.parameters) / self._steps(parameters) - 1) < 0.05 for it in trials):
                break
            if trial := self._try(parameters, 1):
                trials.append(trial)
                wanted_steps = min(self._steps_that_fit(trials), _MOST_GROWTH * self._steps(parameters))
        return self._rung_within(wanted_steps) or next(iter(self._rungs), None)

    def _steps_that_fit(self, trials: Sequence[Trial]) -> float:
        """Along the line through the last trial and the smallest, since a cold call has a fixed cost too."""
        aim_ns, last = _AIM * self._goal.limit_ns, trials[-1]
        smallest = min(trials, key=lambda trial: self._steps(trial.parameters))
        steps = self._steps(last.parameters)
        more_steps = steps - self._steps(smallest.parameters)
        if more_steps < steps / 2 or last.ns_per_op < 1.25 * smallest.ns_per_op:
            return steps * aim_ns / last.ns_per_op
        ns_per_step = (last.ns_per_op - smallest.ns_per_op) / more_steps
        return steps + (aim_ns - last.ns_per_op) / ns_per_step

    def _below(self, too_slow: Trial) -> Parameters | None:
        steps, floor = self._steps(too_slow.parameters), self._floor
        wanted_steps = steps * _AIM * self._goal.limit_ns / too_slow.ns_per_op
        if floor and wanted_steps < self._steps(floor) < steps:
            return floor
        weakest = self._rungs[0]
        return self._rung_within(wanted_steps) or (weakest if self._steps(weakest) < steps else None)

    def _floor_is_worth_trying(self, best: Trial) -> bool:
        if self._floor is None or passwords.meets_floor(self._goal.algorithm, best.parameters):
            return False
        expected_ns = best.ns_per_op * self._steps(self._floor) / self._steps(best.parameters)
        return expected_ns <= max(_HOPELESS * self._goal.limit_ns, 1e9)

    def _try(self, parameters: Parameters, processes: int) -> Trial | None:
        """None if the memory did not fit. Later rungs then have what is known to fit, or a quarter less."""
        try:
            return self._measure(parameters, processes)
        except DoesNotFitError as error:
            if parameters.memory_bytes is None:
                raise
            self._most_memory_bytes = (error.most_bytes or parameters.memory_bytes * 3 // 4) // MIB * MIB
            self._memory_reason = str(error)
            return None

    @property
    def _rungs(self) -> Sequence[Parameters]:
        return ladder(self._goal.algorithm, self._most_memory_bytes, self._goal.lanes)

    @property
    def _floor(self) -> Parameters | None:
        return next((it for it in self._rungs if passwords.meets_floor(self._goal.algorithm, it)), None)

    def _rung_within(self, steps: float) -> Parameters | None:
        count = bisect.bisect_right(self._rungs, steps, key=self._steps)
        return self._rungs[count - 1] if count else None

    def _steps(self, parameters: Parameters) -> int:
        return passwords.steps(self._goal.algorithm, parameters)
