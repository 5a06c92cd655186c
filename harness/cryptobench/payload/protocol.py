"""The lines that pass between the host and a payload. docs/contributing/protocol.md is the specification."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, unquote

from cryptobench.payload.job import Job, TurnPlan

VERSION = 2
GO = "go\n"
WHOLE_MESSAGE_BYTES = 16 << 20
"""Longer messages stream."""

_PLAIN = "".join(chr(code) for code in range(0x21, 0x7F) if chr(code) != "%")


def encode_job(job: Job) -> str:
    return f"protocol={VERSION}\n{encode_fields(job)}"


def encode_fields(fields: Job | TurnPlan) -> str:
    lines = []
    for name, given in fields.items():
        values = given if isinstance(given, list | tuple) else [given]
        lines += [f"{name}={_encode(value)}\n" for value in values if value is not None]
    return "".join(lines) + GO


def _encode(value: object) -> str:
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, int):
        return str(int(value))
    return quote(str(value), safe=_PLAIN)


@dataclass(frozen=True)
class Hello:
    protocol: int
    pid: int | None
    version: str | None
    runtime: str | None
    heap_bytes: int | None = None


@dataclass(frozen=True)
class Unsupported:
    reason: str
    kind: str | None = None
    """`memory` if the cell is too large for the heap or the device."""


@dataclass(frozen=True)
class Error:
    reason: str


@dataclass(frozen=True)
class Abandoned:
    """The host ended a process that had done no wrong. No payload sends this."""

    reason: str


@dataclass(frozen=True)
class Ready:
    provider: str
    accel: str
    path: str | None = None
    cpus: str | None = None
    pin_refusals: int | None = None
    counters_reason: str | None = None
    load_ns: int | None = None
    allocation_step_bytes: int | None = None


@dataclass(frozen=True)
class Sample:
    phase: str
    start_ns: int
    ops: int
    wall_ns: int
    cpu_ns: int | None
    checksum: int
    allocated_bytes: int | None = None
    cycles: int | None = None
    instructions: int | None = None
    cpus: str | None = None
    ran_on: int | None = None
    clock_khz: int | None = None


@dataclass(frozen=True)
class Warm:
    settled: bool
    jit_done: bool = True


@dataclass(frozen=True)
class Idle:
    start_ns: int
    wall_ns: int


@dataclass(frozen=True)
class Waiting:
    port: int | None = None


@dataclass(frozen=True)
class Alive:
    resting: bool = False
    """It waits for the host or for its turn."""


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


Event = Hello | Unsupported | Error | Ready | Sample | Warm | Idle | Waiting | Alive | Reading | Proof | Done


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
            return Hello(
                number("protocol"),
                optional("pid"),
                text.get("version"),
                text.get("runtime"),
                optional("heap_bytes"),
            )
        case "unsupported":
            return Unsupported(text["reason"], text.get("kind"))
        case "error":
            return Error(text["reason"])
        case "ready":
            return Ready(
                text["provider"],
                text["accel"],
                text.get("path"),
                text.get("cpus"),
                optional("pin_refusals"),
                text.get("counters_reason"),
                optional("load_ns"),
                optional("allocation_step_bytes"),
            )
        case "sample":
            return Sample(
                phase=text["phase"],
                start_ns=number("start_ns"),
                ops=number("ops"),
                wall_ns=number("wall_ns"),
                cpu_ns=optional("cpu_ns"),
                checksum=number("checksum"),
                allocated_bytes=optional("allocated_bytes"),
                cycles=optional("cycles"),
                instructions=optional("instructions"),
                cpus=text.get("cpus"),
                ran_on=optional("ran_on"),
                clock_khz=optional("clock_khz"),
            )
        case "warm":
            return Warm(bool(number("settled")), jit_done=optional("jit_done") != 0)
        case "idle":
            return Idle(number("start_ns"), number("wall_ns"))
        case "waiting" if text.keys() <= {"port"}:
            return Waiting(optional("port"))
        case "alive" if text.keys() <= {"resting"}:
            return Alive(bool(optional("resting")))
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
    end: Done | Unsupported | Error | Abandoned | None = None
    """An Error is the payload's own, or the host's account of a crash, a hang or a missed deadline."""
    took_turns: bool = False
    was_warm: bool = False
    """Whether the process had served another cell before."""
    duration_s: float = 0.0
    """On the host's clock. In a set, its share of the set's time."""

    @classmethod
    def joined(cls, transcripts: Sequence[Self]) -> Self:
        """The samples, readings and sleep of a set, as if one process had had them all."""
        samples = [sample for transcript in transcripts for sample in transcript.samples]
        readings = [reading for transcript in transcripts for reading in transcript.readings]
        slept = [it.end.slept_ns or 0 for it in transcripts if isinstance(it.end, Done)]
        samples.sort(key=lambda sample: sample.start_ns)
        return cls(samples=samples, readings=readings, end=Done(None, max(slept)) if slept else None)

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
