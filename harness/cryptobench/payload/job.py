"""What the host asks of a payload. docs/contributing/protocol.md says what each field means."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, TypedDict, cast

from cryptobench.study import catalogue
from cryptobench.study.cell import Cell


class Job(TypedDict, total=False):
    """Every field that there is. One that is None or empty is left out."""

    library: str
    family: str
    algorithm: str
    hash: str | None
    curve: str | None
    mode: str | None
    padding: str | None
    key_bits: int | None
    iterations: int | None
    memory: int | None
    lanes: int | None
    chunk: int | None
    function: str | None
    undo: str | None
    operation: str
    accel: str
    size: int | None
    simd: Literal["off"] | None

    cpu: int | Sequence[int] | None
    threads_stay: bool
    pin_ns: int
    ramp_ns: int
    read_clock: bool
    counters: Literal["hardware", "software"] | None
    work_dir: str
    deadline_ns: int
    beat_ns: int
    watch: Sequence[str]
    watch_ns: int
    jni_path: str
    jit_threshold: int | None
    key_notes: str
    sweep: bool

    pool: int
    pattern: bytes | None
    pattern_path: str
    key: Sequence[bytes]
    nonce: Sequence[bytes] | None
    aad: bytes | None
    private: bytes | None
    public: bytes | None
    peer: Sequence[bytes]
    private_der: bytes | None
    public_der: bytes | None
    peer_der: Sequence[bytes]
    certificate: bytes
    dh_p: bytes
    dh_g: bytes
    dh_q: bytes
    given: Sequence[bytes]
    forged: bytes | None
    tail: int

    long_ns: int
    warmup_min_ns: int
    warmup_max_ns: int
    batch_ns: int
    batch_ops: int | None
    sample_ns: int
    samples: int
    measure_max_ns: int
    idle_ns: int
    handshake: bool
    turns: bool
    stays: bool


class TurnPlan(TypedDict, total=False):
    """The answer to a `waiting`. It is empty but for a process in a set."""

    watches: bool
    token: str
    next: Sequence[int]
    starts: bool
    turn_ns: int
    lead_in: bool


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The job's timing fields. The defaults time one operation after the first."""

    long_ns: int = 0
    warmup_min_ns: int = 0
    warmup_max_ns: int = 0
    batch_ns: int = 0
    batch_ops: int | None = None
    sample_ns: int = 0
    samples: int = 1
    measure_max_ns: int = 0
    idle_ns: int = 0
    handshake: bool = False
    turns: bool = False

    @property
    def fields(self) -> Job:
        return cast(Job, asdict(self))


def cell_fields(cell: Cell) -> Job:
    entry = catalogue.algorithm(cell.algorithm)
    return Job(
        library=cell.library,
        family=entry.family,
        algorithm=entry.scheme,
        hash=catalogue.OAEP_HASHES.get(cell.padding or "") or entry.hash(cell.key_bits),
        curve=entry.curve(cell.key_bits),
        mode=cell.mode,
        padding=cell.padding,
        key_bits=cell.key_bits,
        iterations=cell.iterations,
        memory=cell.memory_bytes,
        lanes=cell.lanes,
        chunk=cell.chunk_bytes,
        function=cell.function,
        undo=cell.undo,
        operation=cell.operation,
        accel=cell.accel,
        size=cell.size_bytes,
    )
