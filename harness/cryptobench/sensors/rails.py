"""On-device power monitors, which Pixels have from the 6 on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cryptobench.sensors import dump
from cryptobench.sensors.unavailable import Unavailable

PATTERN = "/sys/bus/iio/devices/iio:device*/energy_value"
_RAIL = re.compile(r"CH\d+\(T=([0-9]{1,20})\)\[([^\]]+)\], *([0-9]{1,20})")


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


def cpu_rails(rails: Mapping[str, Rail]) -> dict[str, Rail]:
    return {name: rail for name, rail in rails.items() if "CPU" in name.upper()}
