"""On-device power monitors, which Pixels have from the 6 on."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from cryptobench.sensors import dump
from cryptobench.sensors.unavailable import Unavailable

T = TypeVar("T")

PATTERN = "/sys/bus/iio/devices/iio:device*/energy_value"
_RAIL = re.compile(r"CH\d+\(T=([0-9]{1,20})\)\[([^\]]+)\], *([0-9]{1,20})")
# The memory interface, the DRAM's two supplies and its I/O, and the system-level cache.
_MEMORY = re.compile(r"MIF|MEM|DDR|DRAM|VDD2L|VDD2H|VDDQ|SLC", re.IGNORECASE)
_MOST_W = 100.0


class Count(NamedTuple):
    at_ns: int
    energy_uws: int


@dataclass(frozen=True)
class Rail:
    at_ms: int
    """When the monitor last added to the count, on its own clock."""
    energy_uws: int
    """Since boot."""


def parse_rails(text: str) -> Mapping[str, Rail] | Unavailable:
    """By name, since channel numbers start again on each monitor."""
    found = (_RAIL.fullmatch(line.strip()) for line in dump.lines(text))
    rails = {match[2]: Rail(int(match[1]), int(match[3])) for match in found if match}
    return rails or dump.unrecognised("the power rails' energy_value", text)


def cpu_rails(rails: Mapping[str, T]) -> dict[str, T]:
    return {name: rail for name, rail in rails.items() if "CPU" in name.upper()}


def memory_rails(rails: Mapping[str, T]) -> dict[str, T]:
    return {name: rail for name, rail in rails.items() if _MEMORY.search(name) and "CPU" not in name.upper()}


def mean_watts(name: str, counts: Sequence[Count], least_ns: int = 0) -> float | Unavailable:
    """Between the first and the last of some counts, which must lie `least_ns` apart."""
    if len(counts) < 2 or counts[-1].at_ns - counts[0].at_ns <= least_ns:
        return Unavailable(f"rail {name} was not updated throughout the window")
    power_w = 1000 * (counts[-1].energy_uws - counts[0].energy_uws) / (counts[-1].at_ns - counts[0].at_ns)
    if power_w > _MOST_W or any(b.energy_uws < a.energy_uws for a, b in itertools.pairwise(counts)):
        return Unavailable(f"the count of rail {name} jumped")
    return power_w
