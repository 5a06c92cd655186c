"""`dumpsys thermalservice`, from Android 10."""

import re
from dataclasses import dataclass

from cryptobench.sensors import dump, units
from cryptobench.sensors.sensor_names import Kind, kind_by_name, not_a_temperature
from cryptobench.sensors.unavailable import Unavailable

_WHAT = "dumpsys thermalservice"
_SENSOR = re.compile(r"Temperature\{mValue=([^,]*), mType=(-?\d{1,9}), mName=(.*), mStatus=-?\d+\}")
_TYPES: dict[int, Kind] = {0: "cpu", 2: "battery", 3: "skin"}
_VOLTS_AMPS_PERCENT = (6, 7, 8)
STATUS_NAMES = ("none", "light", "moderate", "severe", "critical", "emergency", "shutdown")


@dataclass(frozen=True, kw_only=True)
class ThermalService:
    status: int | Unavailable
    """The system's own level of throttling: an index into STATUS_NAMES."""
    cpu_c: float | Unavailable
    battery_c: float | Unavailable
    skin_c: float | Unavailable


def parse_thermalservice(text: str) -> ThermalService | Unavailable:
    values: dict[str, str] = {}
    sensors: list[tuple[str, int, float | None]] = []
    section, ended = "", False
    for line in map(str.strip, dump.whole_lines(text)):
        if sensor := _SENSOR.fullmatch(line):
            # The cached section can be minutes old.
            if section == "Current temperatures from HAL":
                sensors.append((sensor[3], int(sensor[2]), dump.decimal(sensor[1])))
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
        trusted = status
    return ThermalService(
        status=trusted,
        cpu_c=_hottest("cpu", sensors),
        battery_c=_hottest("battery", sensors),
        skin_c=_hottest("skin", sensors),
    )


def _hottest(kind: Kind, sensors: list[tuple[str, int, float | None]]) -> float | Unavailable:
    usable = [
        (kind_by_name(name), number, degrees)
        for name, number, value in sensors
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
