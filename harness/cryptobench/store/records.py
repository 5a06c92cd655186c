"""The typed values that go into the store and come back out of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.study.cell import AXES, Cell
from cryptobench.study.flags import Flag

RunMode = Literal["default", "quick", "as-published", "versus"]
RunState = Literal["running", "complete", "incomplete", "interrupted"]
Status = Literal["ok", "unsupported", "failed", "pending"]
Role = Literal["timing", "sustained", "energy", "recheck"]
"""What a process is for. The store and the exports have it in the column `purpose`."""
AlertKind = Literal["regression", "improvement", "lost", "absent", "unjudged"]
ProcessState = Literal["running", "verified", "unsupported", "failed", "discarded", "lost"]


@dataclass(frozen=True, kw_only=True)
class Run:
    id: str
    name: str
    started_at: str
    finished_at: str | None = None
    state: RunState = "running"
    mode: RunMode
    seed: int
    command: str
    config_digest: str
    config_sources: str
    presentation: str
    tool_version: str
    first_id: str | None = None
    """Its id where it was measured, if a merge had to give it another."""
    pruned_at: str | None = None

    @property
    def is_trial(self) -> bool:
        """Of `versus`, or of `tune`, whose runs have no config. A trial is no night, and no latest run."""
        return self.mode == "versus" or (self.name, self.config_sources) == ("tune", "{}")


def latest_first(runs: Sequence[Run]) -> list[str]:
    """The ids of runs that are given oldest first. Trials come after all others."""
    return [run.id for trials in (False, True) for run in reversed(runs) if run.is_trial == trials]


@dataclass(frozen=True, kw_only=True)
class Attendance:
    """A device in a run."""

    run: str
    device_id: str
    serial: str
    name: str
    kind: str
    finished_at: str | None
    checked_cells: int | None
    """How many had a baseline, if --check judged the device."""


@dataclass(frozen=True, kw_only=True)
class Alert:
    id: int
    run: str
    kind: AlertKind
    device_id: str
    device_name: str
    result_id: int | None
    text: str
    delivered_at: str | None


@dataclass(frozen=True, kw_only=True)
class Measurements:
    """What a process and a result have in common. None was not measured."""

    reason: str | None = None
    provider: str | None = None
    path: str | None = None
    reference: str | None = None
    flags: frozenset[Flag] = frozenset()
    ns_per_op: float | None = None
    cpu_ns_per_op: float | None = None
    cpu_percent: float | None = None
    first_op_ns: float | None = None
    peak_rss_bytes: int | None = None
    allocated_bytes_per_op: float | None = None
    cpu_start_c: float | None = None
    cpu_end_c: float | None = None
    temperature_source: str | None = None
    skin_start_c: float | None = None
    cycles_per_op: float | None = None
    instructions_per_op: float | None = None
    counters_reason: str | None = None
    """Why there are no cycles."""
    jit_thresholds: str | None = None
    """On ART with a JIT: `stock`, or the number of calls after which it compiled a method."""


@dataclass(frozen=True, kw_only=True)
class Process(Measurements):
    state: ProcessState
    duration_s: float = 0.0
    cpus: str | None = None
    set_id: int | None = None
    """Shared by the processes that took turns with each other."""
    paired_ns_per_op: float | None = None
    """Its time without the drift that its whole set met. Only ratios within the set mean anything."""


@dataclass(frozen=True, kw_only=True)
class Summary(Measurements):
    """What the processes of one cell on one device come to."""

    status: Status
    processes: int | None = None
    ns_per_op_low: float | None = None
    ns_per_op_high: float | None = None
    log_sd: float | None = None
    calls: int | None = None
    """How many operations were timed singly."""
    ns_per_op_p99: float | None = None
    """Their 99th percentile, which is the slowest of fewer than 100."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Cell, Summary):
    """A cell on a device in a run, with its summary."""

    result_id: int
    cell_id: int
    serial: str
    device_id: str
    device_name: str
    kind: str
    """The device's."""
    study: str
    benchmark: str
    bytes_per_s: float | None = None
    cold: bool = False
    """Whether its method times only first calls."""

    # Two results of one cell are still two results.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def cell(self) -> Cell:
        return Cell(**{axis: getattr(self, axis) for axis in AXES})


@dataclass(frozen=True, kw_only=True)
class Energy:
    """One source's account of one window: a figure, or the reason why there is none."""

    source: str
    ops: int
    window_s: float
    charge_mah: float | None = None
    energy_j: float | None = None
    reason: str | None = None
    flags: frozenset[Flag] = frozenset()
    memory_j: float | None = None
    started_unix_s: float | None = None
    span_s: float | None = None
    rest_unix_s: float | None = None
    rest_s: float | None = None
