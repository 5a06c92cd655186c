"""The lines that pass between the host and a payload. docs/protocol.md is the specification."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from cryptobench.study.cell import Cell

VERSION = 1
GO = "go\n"
WHOLE_MESSAGE_BYTES = 16 << 20
"""Longer messages stream."""

Value = int | str | bytes
Fields = Mapping[str, Value | Sequence[Value] | None]

_PLAIN = "".join(chr(code) for code in range(0x21, 0x7F) if chr(code) != "%")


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


def cell_fields(cell: Cell) -> Fields:
    axes = ("library", "algorithm", "mode", "padding", "key_bits", "iterations", "operation", "accel")
    return {axis: getattr(cell, axis) for axis in axes} | {"size": cell.size_bytes}


def encode_job(fields: Fields) -> str:
    lines = [f"protocol={VERSION}\n"]
    for name, given in fields.items():
        values = [given] if isinstance(given, int | str | bytes) else given or ()
        lines += [f"{name}={_encode(value)}\n" for value in values]
    return "".join(lines) + GO


def _encode(value: Value) -> str:
    if isinstance(value, bytes):
        return value.hex()
    return quote(value, safe=_PLAIN) if isinstance(value, str) else str(int(value))


@dataclass(frozen=True)
class Hello:
    protocol: int
    pid: int | None
    version: str | None
    runtime: str | None


@dataclass(frozen=True)
class Unsupported:
    reason: str


@dataclass(frozen=True)
class Error:
    reason: str


@dataclass(frozen=True)
class Ready:
    provider: str
    accel: str
    path: str | None = None
    cpus: str | None = None


@dataclass(frozen=True)
class Sample:
    phase: str
    start_ns: int
    ops: int
    wall_ns: int
    cpu_ns: int | None
    checksum: int
    allocated_bytes: int | None = None


@dataclass(frozen=True)
class Warm:
    settled: bool


@dataclass(frozen=True)
class Idle:
    start_ns: int
    wall_ns: int


@dataclass(frozen=True)
class Waiting:
    pass


@dataclass(frozen=True)
class Reading:
    at_ns: int
    index: int
    text: str | None


@dataclass(frozen=True)
class Proof:
    slot: int
    part: str
    length: int
    tail: bytes
    crc32: int
    word: int


@dataclass(frozen=True)
class Done:
    peak_rss_bytes: int | None
    slept_ns: int | None


Event = Hello | Unsupported | Error | Ready | Sample | Warm | Idle | Waiting | Reading | Proof | Done


def parse_event(line: str) -> Event | None:
    """The event on a line, or None for anything else, such as a runtime's warning or a line cut short."""
    kind, *pairs = line.split() or [""]
    text = {name: unquote(value) for name, _, value in (pair.partition("=") for pair in pairs)}
    try:
        return _event(kind, text)
    except (KeyError, ValueError):
        return None


def _event(kind: str, text: Mapping[str, str]) -> Event | None:
    def number(name: str) -> int:
        return int(text[name])

    def optional(name: str) -> int | None:
        return number(name) if name in text else None

    match kind:
        case "hello":
            return Hello(number("protocol"), optional("pid"), text.get("version"), text.get("runtime"))
        case "unsupported":
            return Unsupported(text["reason"])
        case "error":
            return Error(text["reason"])
        case "ready":
            return Ready(text["provider"], text["accel"], text.get("path"), text.get("cpus"))
        case "sample":
            times = number("start_ns"), number("ops"), number("wall_ns"), optional("cpu_ns")
            return Sample(text["phase"], *times, number("checksum"), optional("allocated_bytes"))
        case "warm":
            return Warm(bool(number("settled")))
        case "idle":
            return Idle(number("start_ns"), number("wall_ns"))
        case "waiting" if not text:
            return Waiting()
        case "reading":
            return Reading(number("at_ns"), number("index"), text.get("text"))
        case "proof":
            digest = bytes.fromhex(text["tail"]), number("crc32"), number("word")
            return Proof(number("slot"), text["part"], number("length"), *digest)
        case "done":
            return Done(optional("peak_rss_bytes"), optional("slept_ns"))
    return None


@dataclass
class Transcript:
    """All that one process said."""

    hello: Hello | None = None
    ready: Ready | None = None
    warm: Warm | None = None
    idle: Idle | None = None
    samples: list[Sample] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    proofs: list[Proof] = field(default_factory=list)
    end: Done | Unsupported | Error | None = None
    """An Error is the payload's own, or the host's account of a crash or a missed deadline."""

    def add(self, event: Event) -> None:
        match event:
            case Hello():
                self.hello = event
            case Ready():
                self.ready = event
            case Warm():
                self.warm = event
            case Idle():
                self.idle = event
            case Sample():
                self.samples.append(event)
            case Reading():
                self.readings.append(event)
            case Proof():
                self.proofs.append(event)
            case Done() | Unsupported() | Error():
                self.end = event

    @property
    def measured(self) -> list[Sample]:
        """The samples that the proofs speak for: those of phase `measure`, or else the first operation."""
        return [sample for sample in self.samples if sample.phase == "measure"] or self.samples[:1]
