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
# The names are those of the Pixel 6 to 11. A name that ends in `_M` feeds the SRAM of the same part.
# Each cluster, and from the Pixel 11 the DSU, which is the clusters' shared cache.
_CPU = re.compile(r"CPU|_DSU(_|\b)", re.IGNORECASE)
# The memory's controller (MIF, and GMC from the Pixel 10), the DRAM's supplies, and the system-level cache.
_MEMORY = re.compile(r"_(MIF|GMC|MEM|SLC|VDD2[LH]|VDDQ)(_|\b)|DDR|DRAM", re.IGNORECASE)
_OTHER = re.compile(
    r"VSYS|_(G3D|GPU|TPU|AUR|AOC|AOSS|CAM|MM|INT|INFRA|AMB|DISP\w*|GNSS|UFS|SENSORS|PLL|[LM]LDO\d*|ALIVE)(_|\b)",
    re.IGNORECASE,
)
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
    return {name: rail for name, rail in rails.items() if _CPU.search(name)}


def memory_rails(rails: Mapping[str, T]) -> dict[str, T]:
    return {name: rail for name, rail in rails.items() if _MEMORY.search(name) and not _CPU.search(name)}


def unknown_rails(rails: Mapping[str, T]) -> dict[str, T]:
    """Those that may feed the CPU or the memory, for all that we know."""
    kinds = (_CPU, _MEMORY, _OTHER)
    return {name: rail for name, rail in rails.items() if not any(kind.search(name) for kind in kinds)}


def described(rails: Mapping[str, T]) -> str:
    """Which rails a figure holds."""
    kinds = (("CPU", cpu_rails), ("Memory", memory_rails), ("Not known, and left out", unknown_rails))
    return " ".join(f"{kind}: {', '.join(sorted(own))}." for kind, pick in kinds if (own := pick(rails)))


def mean_watts(name: str, counts: Sequence[Count], least_ns: int = 0) -> float | Unavailable:
    """Between the first and the last of some counts, which must lie `least_ns` apart."""
    if len(counts) < 2 or counts[-1].at_ns - counts[0].at_ns <= least_ns:
        return Unavailable(f"rail {name} was not updated throughout the window")
    power_w = 1000 * (counts[-1].energy_uws - counts[0].energy_uws) / (counts[-1].at_ns - counts[0].at_ns)
    if power_w > _MOST_W or any(b.energy_uws < a.energy_uws for a, b in itertools.pairwise(counts)):
        return Unavailable(f"the count of rail {name} jumped")
    return power_w
