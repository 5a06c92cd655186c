"""`dumpsys thermalservice`, from Android 10."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.sensors import dump, units
from cryptobench.sensors.sensor_names import Kind, is_peripheral, kind_by_name, not_a_temperature
from cryptobench.sensors.unavailable import Unavailable

_WHAT = "dumpsys thermalservice"
_SENSOR = re.compile(r"Temperature\{mValue=([^,]*), mType=(-?\d{1,9}), mName=(.*), mStatus=(-?\d{1,9})\}")
_TYPES: dict[int, Kind] = {0: "cpu", 2: "battery", 3: "skin"}
_VOLTS_AMPS_PERCENT = (6, 7, 8)
_USB_PORT_AND_AMPLIFIER = (4, 5)
STATUS_NAMES = ("none", "light", "moderate", "severe", "critical", "emergency", "shutdown")


@dataclass(frozen=True, kw_only=True)
class ThermalService:
    status: int | Unavailable
    """The system's own level of throttling: an index into STATUS_NAMES."""
    cpu_c: float | Unavailable
    board_c: float | Unavailable
    battery_c: float | Unavailable
    skin_c: float | Unavailable


class _Sensor(NamedTuple):
    name: str
    type: int
    value: float | None
    status: int


def parse_thermalservice(text: str) -> ThermalService | Unavailable:
    values: dict[str, str] = {}
    sensors: list[_Sensor] = []
    cached: list[_Sensor] = []
    section, ended = "", False
    for line in map(str.strip, dump.whole_lines(text)):
        if match := _SENSOR.fullmatch(line):
            sensor = _Sensor(match[3], int(match[2]), dump.decimal(match[1]), int(match[4]))
            # The cached temperatures can be minutes old, but the status is made from their ratings.
            (sensors if section == "Current temperatures from HAL" else cached).append(sensor)
        elif ":" in line:
            key, _, value = line.partition(":")
            values.setdefault(key, value.strip())
            if key.startswith(("Cached temperatures", "Current ", "Temperature ")):
                ended |= bool(sensors)
                section = key
    if "Thermal Status" not in values and "HAL Ready" not in values:
        return dump.unrecognised(_WHAT, text)
    if not ended and (cut := dump.cut_off(_WHAT, text)):
        # The hottest core may be among those that were lost.
        return cut
    if values.get("HAL Ready") != "true":
        return Unavailable(f"{_WHAT}: the thermal HAL is not ready")

    status = dump.integer(values.get("Thermal Status"))
    trusted: int | Unavailable
    if values.get("IsStatusOverride") == "true":
        trusted = Unavailable(f"{_WHAT}: the status is overridden")
    elif status is None or not 0 <= status < len(STATUS_NAMES):
        trusted = Unavailable(f"{_WHAT} gives no status")
    else:
        trusted = _processors_status(status, sensors + cached)
    return ThermalService(
        status=trusted,
        cpu_c=_hottest("cpu", sensors),
        board_c=_hottest("board", sensors),
        battery_c=_hottest("battery", sensors),
        skin_c=_hottest("skin", sensors),
    )


def _processors_status(status: int, sensors: list[_Sensor]) -> int:
    """Android 10 and 11 take the status from any sensor, and a warm USB port slows no core."""
    if not any(_is_unrelated(sensor) and sensor.status >= status for sensor in sensors):
        return status
    related = [sensor.status for sensor in sensors if not _is_unrelated(sensor)]
    return min(status, max([0, *related]))


def _is_unrelated(sensor: _Sensor) -> bool:
    if kind_by_name(sensor.name) is None:
        return sensor.type in _USB_PORT_AND_AMPLIFIER
    return is_peripheral(sensor.name) and _TYPES.get(sensor.type) != "skin"


def _hottest(kind: Kind, sensors: list[_Sensor]) -> float | Unavailable:
    usable = [
        (kind_by_name(name), number, degrees)
        for name, number, value, _ in sensors
        if number not in _VOLTS_AMPS_PERCENT
        and not not_a_temperature(name)
        and not isinstance(degrees := units.celsius(value, name), Unavailable)
    ]
    # Vendors misnumber the types, so a telling name outranks the number.
    named = [(number, degrees) for named_kind, number, degrees in usable if named_kind == kind]
    agreed = [degrees for number, degrees in named if _TYPES.get(number) == kind]
    numbered = [
        degrees for named_kind, number, degrees in usable if named_kind is None and _TYPES.get(number) == kind
    ]
    found = agreed + numbered if agreed else [degrees for _, degrees in named] or numbered
    return max(found) if found else Unavailable(f"{_WHAT} has no {kind} temperature")
