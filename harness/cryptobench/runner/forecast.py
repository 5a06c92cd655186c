"""How long cells will take. These are estimates for planning, and never reach a result."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cryptobench.runner import timings
from cryptobench.runner.energy import durations as energy
from cryptobench.runner.pace import Pace, pace_of
from cryptobench.runner.task import Task
from cryptobench.store.records import PastTiming, RunMode
from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.method import MIN_PROCESSES
from cryptobench.study.study import PlannedCell

# Round figures for a mid-range phone, for cells that have never run.
_ASYMMETRIC_OP_S = 0.002
_USUAL_PROCESSES = 8


@dataclass(frozen=True)
class Forecast:
    run_mode: RunMode
    past: Mapping[str, PastTiming]
    on_workstation: bool = False

    def total_s(self, cells: Iterable[PlannedCell]) -> float:
        """Cells that have never run are guessed from a few axes, so each such guess is made once."""
        total_s, guesses_s = 0.0, {}
        for planned in cells:
            cell, task = planned.cell, Task(0, planned)
            known = self.past and cell.key in self.past
            work = (
                task.library.runtime,
                cell.algorithm,
                cell.operation,
                cell.size_bytes,
                passwords.parameters_of(cell),
            )
            key = (cell if known else work, id(planned.method))
            if key not in guesses_s:
                guesses_s[key] = self.timing_s(task) + self.energy_s(planned)
            total_s += guesses_s[key]
        return total_s

    def energy_s(self, planned: PlannedCell) -> float:
        wanted = planned.method.energy and self.run_mode != "quick" and not self.on_workstation
        return energy.duration_s(planned.method) if wanted else 0.0

    def rest_s(self, planned: PlannedCell) -> float:
        """What `timing_s` counts after a process. After the last process of a run it is not taken."""
        method = planned.method
        return 0.0 if self.run_mode == "quick" else method.rest_s if method.windows else method.pause_s

    def timing_s(self, task: Task) -> float:
        """What is left of an unfinished cell, with its pauses and without cooling."""
        cell, method, quick = task.cell, task.method, self.run_mode == "quick"
        past = self.past.get(cell.key) if self.past else None
        pace = pace_of(task.library, on_workstation=self.on_workstation)
        op_s = past.op_s if past else _guessed_op_s(cell, pace)
        alike = (
            past
            if past and past.run_mode == self.run_mode and not (method.repeats or method.windows)
            else None
        )
        if task.values:
            process_s = task.process_s
        elif alike and alike.process_s:
            process_s = alike.process_s
        else:
            timing = timings.timing_for(method, pace, quick=quick, varies=task.varies)
            process_s = pace.start_s + timings.busy_s(timing, op_s, warmup_ns=timing.warmup_min_ns)
        if quick or (op_s >= method.max_time_s and not (method.repeats or method.windows)):
            return process_s
        if method.repeats or method.windows:
            return process_s + self.rest_s(task.planned)
        usual = alike.processes if alike else _USUAL_PROCESSES
        processes = max(MIN_PROCESSES, min(usual, math.ceil(method.max_time_s / process_s)))
        return max(1, processes - len(task.values)) * (process_s + method.pause_s)


def _guessed_op_s(cell: Cell, pace: Pace) -> float:
    is_public_key = catalogue.algorithm(cell.algorithm).family in catalogue.PUBLIC_KEY_FAMILIES
    fixed_s = _ASYMMETRIC_OP_S if is_public_key else 1e-6
    pass_s = (cell.size_bytes or 0) / pace.bytes_per_s + passwords.usual_s(cell)
    passes = 2 if cell.operation == "file_roundtrip" else 1
    return pace.call_s + fixed_s + passes * pass_s
