"""The typed values that go into the store and come back out of it."""

from dataclasses import dataclass
from typing import Literal

RunMode = Literal["default", "quick", "as-published"]
RunState = Literal["running", "complete", "incomplete", "interrupted"]
Status = Literal["ok", "unsupported", "failed", "pending"]
Purpose = Literal["timing", "sustained", "energy", "recheck"]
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


@dataclass(frozen=True, kw_only=True)
class Measurements:
    """What a process and a result have in common. None was not measured."""

    reason: str | None = None
    provider: str | None = None
    path: str | None = None
    reference: str | None = None
    flags: frozenset[str] = frozenset()
    ns_per_op: float | None = None
    cpu_ns_per_op: float | None = None
    cpu_percent: float | None = None
    first_op_ns: float | None = None
    peak_rss_bytes: int | None = None
    allocated_bytes_per_op: float | None = None
    cpu_start_c: float | None = None
    cpu_end_c: float | None = None
    temperature_source: str | None = None


@dataclass(frozen=True, kw_only=True)
class Process(Measurements):
    state: ProcessState
    duration_s: float = 0.0
    cpus: str | None = None


@dataclass(frozen=True, kw_only=True)
class Summary(Measurements):
    status: Status
    processes: int | None = None
    ns_per_op_low: float | None = None
    ns_per_op_high: float | None = None
    log_sd: float | None = None


@dataclass(frozen=True, kw_only=True)
class Energy:
    """One source's account of one window: a figure, or the reason why there is none."""

    source: str
    ops: int
    window_s: float
    charge_mah: float | None = None
    energy_j: float | None = None
    reason: str | None = None
    flags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PastTiming:
    """What a cell took when it was last measured."""

    op_s: float
    process_s: float | None
    processes: int
    mode: RunMode
