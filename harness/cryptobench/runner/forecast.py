"""How long cells will take. These are estimates for planning, and never reach a result."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cryptobench.runner import timings
from cryptobench.runner.energy import durations as energy
from cryptobench.runner.task import Task
from cryptobench.store.records import PastTiming
from cryptobench.study import catalogue
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import library_names
from cryptobench.study.method import MIN_PROCESSES
from cryptobench.study.study import PlannedCell

# Round figures for a mid-range phone, for cells that have never run.
_START_S = {True: 0.8, False: 0.05}
_BYTES_PER_S = {True: 30e6, False: 300e6}
_ASYMMETRIC_OP_S = 0.002
_ITERATION_S = 2e-6
_USUAL_PROCESSES = 8


@dataclass(frozen=True)
class Forecast:
    mode: str
    past: Mapping[str, PastTiming]
    on_workstation: bool = False

    def total_s(self, cells: Iterable[PlannedCell]) -> float:
        """Cells that have never run are guessed from a few axes, so each such guess is made once."""
        total_s, guesses_s = 0.0, {}
        for planned in cells:
            cell = planned.cell
            known = self.past and cell.key in self.past
            work = (
                cell.library in library_names("java"),
                cell.algorithm,
                cell.operation,
                cell.size_bytes,
                cell.iterations,
            )
            key = (cell if known else work, id(planned.method))
            if key not in guesses_s:
                guesses_s[key] = self.timing_s(Task(0, planned)) + self.energy_s(planned)
            total_s += guesses_s[key]
        return total_s

    def energy_s(self, planned: PlannedCell) -> float:
        wanted = planned.method.energy and self.mode != "quick" and not self.on_workstation
        return energy.duration_s(planned.method) if wanted else 0.0

    def timing_s(self, task: Task) -> float:
        """What is left of an unfinished cell, with its pauses and without cooling."""
        cell, method, quick = task.cell, task.method, self.mode == "quick"
        past = self.past.get(cell.key) if self.past else None
        op_s = past.op_s if past else _guessed_op_s(cell)
        alike = (
            past if past and past.run_mode == self.mode and not (method.repeats or method.windows) else None
        )
        if task.values:
            process_s = task.spent_s / len(task.values)
        elif alike and alike.process_s:
            process_s = alike.process_s
        else:
            timing = timings.timing_for(cell, method, quick=quick, on_workstation=self.on_workstation)
            start_s = _START_S[cell.library in library_names("java")]
            process_s = start_s + timings.busy_s(timing, op_s, warmup_ns=timing.warmup_min_ns)
        if quick or (op_s >= method.max_time_s and not (method.repeats or method.windows)):
            return process_s
        if method.repeats or method.windows:
            return process_s + (method.rest_s if method.windows else method.pause_s)
        usual = alike.processes if alike else _USUAL_PROCESSES
        processes = max(MIN_PROCESSES, min(usual, math.ceil(method.max_time_s / process_s)))
        return max(1, processes - len(task.values)) * (process_s + method.pause_s)


def _guessed_op_s(cell: Cell) -> float:
    asymmetric = catalogue.algorithm(cell.algorithm).family in catalogue.PUBLIC_KEY_FAMILIES
    passes = 2 if cell.operation == "file_roundtrip" else 1
    data_s = (cell.size_bytes or 0) / _BYTES_PER_S[cell.library in library_names("java")]
    return passes * (data_s + (cell.iterations or 0) * _ITERATION_S) + asymmetric * _ASYMMETRIC_OP_S + 1e-6
