"""One energy window, and what every source of energy figures has to offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.payload.protocol import Reading, Transcript
from cryptobench.runner.energy.durations import WINDOW_S
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.study.flags import Flag

JOULES_PER_MAH_VOLT = 3.6
UNSTEADY = Flag.ENERGY_UNSTEADY
CARRIED_FLAGS = frozenset({Flag.HOT, Flag.THROTTLED, Flag.UNPINNED, Flag.PREEMPTED})
"""A process's flags that its energy figures get too."""


class Span(NamedTuple):
    start_ns: int
    end_ns: int

    def last(self, share: float) -> "Span":
        return Span(self.end_ns - round(share * (self.end_ns - self.start_ns)), self.end_ns)

    def holds(self, at_ns: int) -> bool:
        return self.start_ns <= at_ns <= self.end_ns


@dataclass(frozen=True)
class EnergyWindow:
    transcript: Transcript
    watch: Sequence[str]
    """The first of the files that the payload sampled."""

    @property
    def ops(self) -> int:
        return sum(sample.ops for sample in self.transcript.measured)

    @property
    def seconds(self) -> float:
        return sum(sample.wall_ns for sample in self.transcript.measured) / 1e9

    @property
    def cpu_s(self) -> float | None:
        times = [sample.cpu_ns for sample in self.transcript.measured]
        return None if None in times else sum(time or 0 for time in times) / 1e9

    @property
    def load(self) -> Span:
        first, last = self.transcript.measured[0], self.transcript.measured[-1]
        return Span(first.start_ns, last.start_ns + last.wall_ns)

    @property
    def idle(self) -> Span:
        """Empty if the payload did not rest."""
        idle = self.transcript.idle
        return Span(idle.start_ns, idle.start_ns + idle.wall_ns) if idle else Span(0, -1)

    def readings(self, path: str) -> list[Reading]:
        index = self.watch.index(path) if path in self.watch else None
        return [reading for reading in self.transcript.readings if reading.index == index]


@dataclass(frozen=True, kw_only=True)
class EnergyUse:
    charge_mah: float | None = None
    energy_j: float | None = None
    flags: frozenset[Flag] = frozenset()
    memory_j: float | None = None
    """The memory's rails, which `energy_j` leaves out."""
    warning: str | None = None
    """What the figure lacks, for the user to hear during the run."""
    readings: Sequence[tuple[int, str, float]] = ()
    """What the source read: the time on the samples' clock, the sensor and the value."""


class EnergyReader:
    """For each window the steps come in this order. Only `close` is sure to come."""

    name: str
    watch: tuple[str, ...] = ()
    """Files for the payload's sampler."""
    needs_rest = False
    """Whether the payload is to sleep before its window, as a baseline."""

    @property
    def window_s(self) -> float:
        """After `check`: how long a window it needs."""
        return WINDOW_S[self.name]

    def check(self) -> Unavailable | None:
        """Why the next window cannot work. Changes nothing on the device."""
        raise NotImplementedError

    def waits_s(self, window_s: float) -> float:
        """How long the steps below may hold the payload up."""
        return 0.0

    def start(self, deadline_s: float) -> None:
        """The payload is about to be started, and will be gone within the deadline."""

    def begin(self, rested_s: float) -> None:
        """The payload is warm and has rested. It starts its window once all sources have begun."""

    def end(self) -> None:
        """The window is over, and the payload waits."""

    def close(self) -> None:
        """Undo whatever the steps above did, however the process ended."""

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        raise NotImplementedError

    def finish(self) -> None:
        """Once, when the whole pass is over."""
