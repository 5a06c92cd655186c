"""How long cells will take on one device. These are estimates for planning, and never reach a result."""

import functools
import json
import math
from collections import Counter
from collections.abc import Iterable
from statistics import fmean, geometric_mean

from cryptobench.analysis.grouping import grouped
from cryptobench.runner import first_calls, timings
from cryptobench.runner.energy import durations as energy
from cryptobench.runner.pace import Pace, pace_of
from cryptobench.runner.stopping import USUAL_PROCESSES
from cryptobench.runner.task import Task
from cryptobench.store.past_timings import Past, PastTiming
from cryptobench.store.records import RunMode
from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.code_path import code_path
from cryptobench.study.libraries import libraries
from cryptobench.study.method import MIN_PROCESSES, Method
from cryptobench.study.study import PlannedCell

# Round figures for a mid-range phone, for cells that have never run.
_ASYMMETRIC_OP_S = 0.002
_SHARE_OF_A_START = 0.25
"""What each cell of a shared process pays of its start and first warm-up."""
_PROCESSES_FOR_CLAIMS = 1.0
"""Per cell. In paper.yaml about one cell in six gets the further rounds, and each round starts cold."""


class Forecast:
    """A cell that has never run takes its speed from its kin, and the cost of a process from its runtime."""

    def __init__(
        self, run_mode: RunMode, past: Past, *, on_workstation: bool = False, has_claims: bool = False
    ) -> None:
        self._has_claims = has_claims
        self._run_mode = run_mode
        self._on_workstation = on_workstation
        self._overhead = past.overhead
        self._own = {it.cell: it for it in past.timings}
        bundled = [it for it in past.timings if it.cell.library in libraries()]
        # A first call is mostly loading, and says nothing of another size's time.
        warm = [it for it in bundled if not _method(it.method).cold]
        self._by_path = grouped(warm, lambda it: code_path(it.cell))
        self._slowness = {
            library: geometric_mean(it.op_s / _guessed_op_s(it.cell, self._pace(_task(it))) for it in own)
            for library, own in grouped(warm, lambda it: it.cell.library).items()
        }
        alike = [it for it in bundled if it.run_mode == run_mode]
        self._start_s = {
            kind: max(0.0, fmean(it.process_s - self._busy_s(_task(it), it.op_s) for it in own))
            for kind, own in grouped(alike, lambda it: self._kind(_task(it))).items()
        }
        self._wanted = Counter(_processes_wanted(it) for it in alike if not _task(it).runs_once)
        self._wanted = self._wanted or Counter([USUAL_PROCESSES + 2.0])

    def knows(self, cell: Cell) -> bool:
        return cell in self._own

    def total_s(self, cells: Iterable[PlannedCell], processes: int | None = None) -> float:
        """With at most so many `processes` per cell."""
        total_s, guesses_s = 0.0, {}
        for planned in cells:
            cell = planned.cell
            # With no past, a guess follows from a few axes, and a study may have 100,000 cells.
            work = (
                cell.library,
                cell.algorithm,
                cell.operation,
                cell.size_bytes,
                passwords.parameters_of(cell),
            )
            key = cell if self._own else work, id(planned.method)
            if key not in guesses_s:
                task = Task(0, planned)
                guesses_s[key] = self.timing_s(task, processes) + self.energy_s(planned)
                guesses_s[key] += 0.0 if processes else self.claims_s(task)
            total_s += guesses_s[key]
        return total_s

    def energy_s(self, planned: PlannedCell) -> float:
        wanted = planned.method.energy and self._run_mode != "quick" and not self._on_workstation
        return energy.duration_s(planned.method) if wanted else 0.0

    def claims_s(self, task: Task) -> float:
        """Its share of the rounds that go to open claims."""
        if not (self._has_claims and task.method.processes and self._run_mode == "default") or task.runs_once:
            return 0.0
        op_s = self._op_s(task)
        is_long = op_s * 1e9 >= timings.LONG_WHEN_WARM_NS
        return 0.0 if is_long else _PROCESSES_FOR_CLAIMS * self._process_s(task, op_s) * self._overhead

    def rest_s(self, planned: PlannedCell) -> float:
        """What `timing_s` counts after a process. After the last process of a run it is not taken."""
        method = planned.method
        return 0.0 if self._run_mode == "quick" else method.rest_s if method.windows else method.pause_s

    def timing_s(self, task: Task, at_most: int | None = None) -> float:
        """What is left of an unfinished cell, with its pauses."""
        method, past, op_s = task.method, self._own.get(task.cell), self._op_s(task)
        if past and (past.run_mode != self._run_mode or _method(past.method) != method):
            past = None
        process_s = task.process_s or (past.process_s if past else self._process_s(task, op_s))
        if self._run_mode == "quick" or task.runs_once or op_s >= method.max_time_s:
            return process_s + self.rest_s(task.planned)
        most = max(
            first_calls.LEAST_PROCESSES if method.cold else MIN_PROCESSES, method.max_time_s // process_s
        )
        usual = sum(min(count, most) * cells for count, cells in self._wanted.items()) / self._wanted.total()
        processes = min(past.processes if past else usual, method.processes or math.inf, at_most or math.inf)
        processes = max(processes, task.owed)
        pause_s = method.pause_s + (first_calls.IDLE_S if method.cold else 0)
        return max(1, processes - len(task.values)) * (process_s * self._overhead + pause_s)

    def _op_s(self, task: Task) -> float:
        cell, pace = task.cell, self._pace(task)
        if own := self._own.get(cell):
            return own.op_s
        guess_s = _guessed_op_s(cell, pace)
        if kin := self._own and self._by_path.get(code_path(cell)):
            scales = {it.op_s: guess_s / _guessed_op_s(it.cell, pace) for it in kin}
            nearest_s = min(scales, key=lambda op_s: abs(math.log(scales[op_s])))
            return nearest_s * scales[nearest_s]
        return guess_s * self._slowness.get(cell.library, 1.0)

    def _process_s(self, task: Task, op_s: float) -> float:
        pace, (_, is_shared) = self._pace(task), self._kind(task)
        guess_s = pace.start_s * (_SHARE_OF_A_START if is_shared else 1)
        return self._start_s.get(self._kind(task), guess_s) + self._busy_s(task, op_s)

    def _busy_s(self, task: Task, op_s: float) -> float:
        quick = self._run_mode == "quick"
        timing = timings.timing_for(task.method, self._pace(task), quick=quick, varies=task.varies)
        if self._kind(task)[1]:
            timing = timings.when_warm(timing)
        return timings.busy_s(timing, op_s, warmup_ns=timing.warmup_min_ns)

    def _kind(self, task: Task) -> tuple[str, bool]:
        return task.library.runtime, task.shared_path is not None and self._run_mode != "quick"

    def _pace(self, task: Task) -> Pace:
        return pace_of(task.library, on_workstation=self._on_workstation)


def _task(past: PastTiming) -> Task:
    return Task(0, PlannedCell("", "", past.cell, _method(past.method)))


@functools.lru_cache(maxsize=256)
def _method(settings: str) -> Method:
    return Method.from_stored(json.loads(settings))


def _processes_wanted(past: PastTiming) -> float:
    """Infinite for a cell that ran out of time, or was stopped at a count."""
    method = _method(past.method)
    is_cut_short = method.processes or (past.processes + 1) * past.process_s > method.max_time_s
    return math.inf if is_cut_short else past.processes


def _guessed_op_s(cell: Cell, pace: Pace) -> float:
    is_public_key = catalogue.algorithm(cell.algorithm).family in catalogue.PUBLIC_KEY_FAMILIES
    fixed_s = _ASYMMETRIC_OP_S if is_public_key else 1e-6
    pass_s = (cell.size_bytes or 0) / pace.bytes_per_s + passwords.usual_s(cell)
    passes = 2 if cell.operation == "file_roundtrip" else 1
    return pace.call_s + fixed_s + passes * pass_s
