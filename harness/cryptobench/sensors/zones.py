"""The kernel's thermal zones."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cryptobench.sensors import dump, units
from cryptobench.sensors.sensor_names import kind_by_name, on_the_chip
from cryptobench.sensors.unavailable import Unavailable

FOLDER = "/sys/class/thermal"
TYPES = f"{FOLDER}/thermal_zone*/type"
_MOST_CPU_ZONES = 16
"""The payload's sampler reads them all, every period."""


@dataclass(frozen=True)
class Zones:
    """The `temp` files to read for each temperature."""

    cpu: tuple[str, ...] = ()
    battery: tuple[str, ...] = ()
    skin: tuple[str, ...] = ()
    board: tuple[str, ...] = ()

    @property
    def paths(self) -> tuple[str, ...]:
        return self.cpu + self.battery + self.skin + self.board


def choose_zones(files: Mapping[str, str | None]) -> Zones:
    """Choose by name from the `type` files. A zone whose `temp` is given and is no reading is left out."""
    numbered = sorted(
        (int(match[1]), path.removesuffix("type") + "temp", text.strip())
        for path, text in files.items()
        if text and (match := re.search(r"thermal_zone(\d{1,9})/type$", path))
    )
    names = {
        path: name
        for _, path, name in numbered
        if path not in files or not isinstance(parse_zone(files[path]), Unavailable)
    }

    def of_kind(kind: str) -> list[str]:
        return [path for path, name in names.items() if kind_by_name(name) == kind]

    cpu = of_kind("cpu") or [path for path, name in names.items() if on_the_chip(name)]
    # Qualcomm lists each sensor once for every governor, and `-usr` is the one meant to be read.
    listed = set(names.values())
    cpu = [path for path in cpu if not _doubles_another(names[path], listed)]
    if len(cpu) > _MOST_CPU_ZONES:
        last = len(cpu) - 1
        cpu = [cpu[round(step * last / (_MOST_CPU_ZONES - 1))] for step in range(_MOST_CPU_ZONES)]
    battery = sorted(of_kind("battery"), key=lambda path: names[path].lower() != "battery")
    return Zones(tuple(cpu), tuple(battery[:1]), tuple(of_kind("skin")[:1]), tuple(of_kind("board")[:1]))


def _doubles_another(name: str, listed: set[str]) -> bool:
    stem, _, governor = name.rpartition("-")
    return governor in ("step", "lowf", "lowc") and f"{stem}-usr" in listed


def parse_zone(text: str | None) -> float | Unavailable:
    return units.scaled_celsius(dump.integer(text), "the thermal zone")


def hottest(texts: Iterable[str | None], kind: str) -> float | Unavailable:
    found = [degrees for degrees in map(parse_zone, texts) if not isinstance(degrees, Unavailable)]
    return max(found) if found else Unavailable(f"no {kind} thermal zone is readable")
