"""A device's temperatures and battery, from the best source that it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from cryptobench.devices.device import Device
from cryptobench.sensors import zones
from cryptobench.sensors.battery import NO_BATTERY, Battery, parse_battery, parse_supply
from cryptobench.sensors.gather import Gathered, gather, read_files
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.thermalservice import parse_thermalservice
from cryptobench.sensors.unavailable import (
    SaveDump,
    Unavailable,
    discard_dump,
    first_known,
    part_of,
    value_or_none,
)

T = TypeVar("T")
Source = Literal["thermalservice", "zones", "battery"]
GateSensor = Literal["skin", "cpu", "board", "battery"]

SERVICE, BATTERY = "dumpsys thermalservice", "dumpsys battery"
FROZEN = Unavailable("the battery service's updates are stopped; `adb shell dumpsys battery reset` ends that")
_NOT_READ = Unavailable("not read")
_SUPPLY_FILES = ("status", "capacity", "temp")


@dataclass(frozen=True, kw_only=True)
class Status:
    plugged: bool | Unavailable
    battery_level: int | Unavailable
    battery_c: float | Unavailable
    cpu_c: float | Unavailable
    """The hottest sensor on the die. Nothing stands in for it."""
    board_c: float | Unavailable
    """A thermistor beside the chip, such as Samsung's `AP`. It stays near the skin."""
    skin_c: float | Unavailable
    thermal_status: int | Unavailable
    source: Source | None
    """Where `cpu_c` comes from, or else `battery` if that has a temperature."""

    @property
    def temperature_c(self) -> float | None:
        """The temperature of `source`."""
        return value_or_none(self.battery_c if self.source == "battery" else self.cpu_c)

    @property
    def gate(self) -> tuple[GateSensor, float] | None:
        """The best sensor to wait by, and its temperature. Phones throttle by their skin."""
        best_first: dict[GateSensor, float | Unavailable] = {
            "skin": self.skin_c,
            "cpu": self.cpu_c,
            "board": self.board_c,
            "battery": self.battery_c,
        }
        for sensor, degrees in best_first.items():
            if not isinstance(degrees, Unavailable):
                return sensor, degrees
        return None


class StatusReader:
    """Finds the sensors once. After that a reading is at most one round trip."""

    def __init__(self, device: Device, save_dump: SaveDump = discard_dump) -> None:
        self._device = device
        found = read_files(device, [zones.TYPES, *SUPPLY_PATTERNS])
        # Only zones with a telling name are read: a modem's or a camera's can take seconds, or wake it.
        named = zones.choose_zones(found)
        temperatures = read_files(device, named.paths)
        self.zones = zones.choose_zones(found | temperatures)
        self.supply = choose_supply(found)
        """The folder of the battery's `power_supply` files, if the shell may read them."""
        if listing := found | temperatures:
            save_dump("sysfs", "".join(f"{path}: {(text or '').strip()}\n" for path, text in listing.items()))
        self._has_service = True
        self.last: Status = self._read(battery=True, save_dump=save_dump)
        served = (self.last.thermal_status, self.last.skin_c, self.last.board_c)
        self._has_service = self.last.source == "thermalservice" or not all(
            isinstance(reading, Unavailable) for reading in served
        )
        self._source = self.last.source

    def read(self, *, battery: bool = True) -> Status:
        """With `battery` false, the battery is asked only if the die has no sensor."""
        wanted = battery or self._source == "battery"
        self.last = self._read(battery=wanted, save_dump=discard_dump)
        # A source that has gone silent gives way to the battery from the next reading on.
        self._source = self.last.source or ("battery" if self._source else None)
        return self.last

    def _read(self, *, battery: bool, save_dump: SaveDump) -> Status:
        commands = [
            command for command, wanted in ((SERVICE, self._has_service), (BATTERY, battery)) if wanted
        ]
        supply = {name: f"{self.supply}/{name}" for name in _SUPPLY_FILES if battery and self.supply}
        chosen = self.zones if battery else replace(self.zones, battery=())
        gathered = gather(self._device, commands, [*chosen.paths, *supply.values()])
        for command, text in gathered.dumps.items():
            if isinstance(text, str):
                save_dump(command, text)
        return _combine(gathered, chosen, supply)


def read_status(device: Device, save_dump: SaveDump = discard_dump) -> Status:
    return StatusReader(device, save_dump).last


def parsed(gathered: Gathered, command: str, parse: Callable[[str], T | Unavailable]) -> T | Unavailable:
    return part_of(gathered.dumps.get(command, _NOT_READ), parse)


def live_battery(gathered: Gathered) -> Battery | Unavailable:
    battery = parsed(gathered, BATTERY, parse_battery)
    return FROZEN if isinstance(battery, Battery) and battery.updates_stopped else battery


def _combine(gathered: Gathered, chosen: zones.Zones, supply_paths: Mapping[str, str]) -> Status:
    def zone(paths: tuple[str, ...], kind: str) -> float | Unavailable:
        return zones.hottest(map(gathered.files.get, paths), kind)

    service = parsed(gathered, SERVICE, parse_thermalservice)
    battery = live_battery(gathered)
    supply = parse_supply({name: gathered.files.get(path) for name, path in supply_paths.items()})

    service_cpu_c = part_of(service, lambda it: it.cpu_c)
    cpu_c = first_known(service_cpu_c, zone(chosen.cpu, "CPU"))
    battery_c = first_known(
        part_of(battery, lambda it: it.temperature_c),
        supply.temperature_c,
        part_of(service, lambda it: it.battery_c),
        zone(chosen.battery, "battery"),
    )
    level: int | Unavailable = first_known(part_of(battery, lambda it: it.level), supply.level)
    if isinstance(battery, Battery) and battery.level == NO_BATTERY:
        # The other sources would repeat the same constants.
        level = battery_c = NO_BATTERY
    sources: tuple[tuple[Source, float | Unavailable], ...] = (
        ("thermalservice", service_cpu_c),
        ("zones", cpu_c),
        ("battery", battery_c),
    )
    return Status(
        plugged=first_known(
            part_of(part_of(battery, lambda it: it.chargers), bool),
            part_of(supply.status, lambda status: status != "Discharging"),
        ),
        battery_level=level,
        battery_c=battery_c,
        cpu_c=cpu_c,
        board_c=first_known(part_of(service, lambda it: it.board_c), zone(chosen.board, "board")),
        skin_c=first_known(part_of(service, lambda it: it.skin_c), zone(chosen.skin, "skin")),
        thermal_status=part_of(service, lambda it: it.status),
        source=next((name for name, value in sources if value_or_none(value) is not None), None),
    )
