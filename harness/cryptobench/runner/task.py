"""One cell on one device, while a run works on it."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from cryptobench.runner.timings import LONG_WHEN_WARM_NS
from cryptobench.store.records import Process, Role
from cryptobench.study.cell import Cell
from cryptobench.study.code_path import code_path
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import Library
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from cryptobench.study.work import varies


@dataclass(eq=False)
class Task:
    result_id: int
    planned: PlannedCell
    processes: list[Process] = field(default_factory=list)
    """Those that time the cell, in order and in any state."""
    calls_ns: list[int] = field(default_factory=list)
    """The operations of its verified processes that were timed singly."""
    owed: int = 0
    """How many values it is to reach for the sake of a claim, whatever its method says."""

    @property
    def cell(self) -> Cell:
        return self.planned.cell

    @property
    def library(self) -> Library:
        return self.planned.library

    @property
    def method(self) -> Method:
        return self.planned.method

    @property
    def verified(self) -> list[Process]:
        return [process for process in self.processes if process.state == "verified"]

    @property
    def refusal(self) -> Process | None:
        """The process that showed that the cell can have no figure."""
        return next((p for p in self.processes if p.state in ("failed", "unsupported")), None)

    @property
    def values(self) -> list[float]:
        return [process.ns_per_op for process in self.verified if process.ns_per_op]

    @property
    def left_s(self) -> float:
        """Of its `max_time`. A process that was redone has used some too."""
        return self.method.max_time_s - sum(process.duration_s for process in self.processes)

    @property
    def process_s(self) -> float:
        """How long one of its processes takes. 0 before the first."""
        return fmean(process.duration_s for process in verified) if (verified := self.verified) else 0.0

    @property
    def is_single_operation(self) -> bool:
        """Whether one operation outlasted the cell's whole time."""
        return any(Flag.SINGLE_OPERATION in process.flags for process in self.verified)

    @property
    def runs_once(self) -> bool:
        return bool(self.method.repeats or self.method.windows or self.is_single_operation)

    @property
    def varies(self) -> bool:
        return varies(self.cell)

    @property
    def takes_turns(self) -> bool:
        """If it has a rival. Turns cannot tell drift from work whose time varies."""
        if (
            self.method.until == "precise"
            or self.method.cold
            or self.runs_once
            or self.varies
            or self.refusal
        ):
            return False
        return not (self.shared_path and min(self.values, default=0) >= LONG_WHEN_WARM_NS)

    @cached_property
    def shared_path(self) -> tuple[str, Cell] | None:
        """Cells with the same one share a process in each round. Only Java's are costly to start."""
        method = self.method
        needs_its_own = method.cold or method.repeats or method.windows or self.varies or self.cell.function
        if needs_its_own or not method.share_processes:
            return None
        return (self.planned.study, code_path(self.cell)) if self.library.runtime == "java" else None

    def role(self, *, quick: bool) -> Role:
        """Of the processes that time the cell."""
        return "sustained" if self.method.windows and not quick else "timing"
