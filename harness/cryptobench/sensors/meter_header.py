"""The header of a power meter's log: which columns hold the time and the power, and in which units."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from cryptobench.errors import UsageError
from cryptobench.sensors.meter_fields import is_value

HEADER_WITHIN_LINES = 60

_PREFIXES = {"": 1.0, "m": 1e-3, "u": 1e-6, "µ": 1e-6, "μ": 1e-6, "n": 1e-9}
_UNITS = {unit: {prefix + unit: scale for prefix, scale in _PREFIXES.items()} for unit in "swav"}
_UNITS["s"] |= {"sec": 1, "secs": 1, "seconds": 1, "msec": 1e-3, "min": 60, "minutes": 60, "h": 3600}
_UNITS["w"] |= {"watt": 1, "watts": 1}
_UNITS["a"] |= {"amps": 1}
_UNITS["v"] |= {"volts": 1}
_ANY_UNIT = "|".join(name for names in _UNITS.values() for name in names)
_UNIT = re.compile(rf"(?:[(\[]\s*(?P<bracketed>[^)\]]*?)\s*[)\]]|[_/ ](?P<suffix>{_ANY_UNIT}))$")
# Joulescope's waveform export ends a name with `.p`, `.i` or `.v`.
_NAMES = {"s": r"time|elapsed|^t\b", "w": r"power|watt|\.p$", "a": r"current|\.i$", "v": r"voltage|\.v$"}


@dataclass(frozen=True)
class Column:
    name: str
    position: int
    scale: float | None
    """To seconds, watts, amperes or volts. None for a time whose unit, such as UTC, is no length."""


@dataclass(frozen=True)
class Header:
    lines: int
    """How many lines come before the first row."""
    delimiter: str
    names: Sequence[str]
    time: Column

    @property
    def is_pymonsoons(self) -> bool:
        """Its sampleEngine.py writes `Time(ms)` over seconds."""
        return self.time.name == "Time(ms)" and any(
            re.fullmatch(r"(Main|USB|Aux)\(mA\)", it) for it in self.names
        )


def find_header(lines: Sequence[str]) -> Header:
    """The last line that names a time before the rows begin. A title above it may speak of time too."""
    header = None
    for number, line in enumerate(lines, 1):
        delimiter = max(",;\t|", key=re.sub(r'"[^"]*"', "", line).count)
        if header and (row := split(line, header.delimiter)):
            if not any(map(is_value, row)) and any(it.strip("()[] ").lower() in _UNITS["s"] for it in row):
                header = _with_units(header, number, row)
                continue
            if sum(map(is_value, row)) > 1 and is_value("".join(row[header.time.position :][:1])):
                break
        names = [unicodedata.normalize("NFKC", name).strip("# \t") for name in split(line, delimiter)]
        if len(names) > 1 and not any(map(is_value, names)) and (time := _time(names)):
            header = Header(number, delimiter, names, time)
    if header is None:
        raise UsageError("no header names a column of time. It needs one such as `Time (s),Power (W)`")
    return header


def split(line: str, delimiter: str, least: int = 0) -> list[str]:
    """Without the empty fields at its end, beyond the first `least`."""
    if '"' in line:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        fields = line.split(delimiter)
    while len(fields) > least and not fields[-1].strip():
        fields.pop()
    return fields


def power_columns(header: Header, file_name: str, named: str | None, *, has_volts: bool) -> list[Column]:
    """The power; or the current and the voltage; or, where the user gives the volts, the current."""
    names = header.names
    has = f"Its columns are: {', '.join(names)}"
    wanted = "a" if has_volts else "w"
    if named is not None:
        scale = _scale(named, wanted)
        if named not in names or scale is None:
            raise UsageError(
                f"it has no column of {'current' if has_volts else 'power'} named {named!r}. {has}"
            )
        return [Column(named, names.index(named), scale)]
    found = {unit: _main_channel(_columns(names, unit)) for unit in "wav"}
    # Otii writes a file for each channel, and only the file's name says what `Value` is.
    if list(names[1:]) == ["Value"]:
        found = {
            it: [Column("Value", 1, 1.0)] * bool(re.search(_NAMES[it], file_name.lower())) for it in "wav"
        }
    for units in ("a",) if has_volts else ("w", "av"):
        if all(len(found[unit]) == 1 for unit in units):
            return [found[unit][0] for unit in units]
    if len(found["a"]) == 1 and not (found["w"] or found["v"]):
        raise UsageError("it has a current and no voltage. Give the supply's voltage, as in --volts 4.2")
    raise UsageError(
        f"cannot tell which column is the {'current' if has_volts else 'power'}. {has}. Name it with --column"
    )


def _with_units(header: Header, number: int, row: Sequence[str]) -> Header:
    units = [it.strip("()[] ") for it in row] + [""] * len(header.names)
    names = [
        f"{name} ({unit})" if unit.strip("-") and not _UNIT.search(name.lower()) else name
        for name, unit in zip(header.names, units, strict=False)
    ]
    return Header(number, header.delimiter, names, _time(names) or header.time)


def _time(names: Sequence[str]) -> Column | None:
    """One with a unit of length is finer than a time of day beside it."""
    times = [
        Column(name, position, _scale(name, "s"))
        for position, name in enumerate(names)
        if re.search(_NAMES["s"], name.lower())
    ]
    return min(times, key=lambda it: not (it.scale and _UNIT.search(it.name.lower())), default=None)


def _main_channel(columns: list[Column]) -> list[Column]:
    """Monsoon also logs its USB and auxiliary channels, and each one's least and greatest value."""
    for word in ("main", "avg"):
        columns = [column for column in columns if word in column.name.lower()] or columns
    return columns


def _columns(names: Sequence[str], unit: str) -> list[Column]:
    return [
        Column(name, position, scale)
        for position, name in enumerate(names)
        if (scale := _scale(name, unit))
        and (re.search(_NAMES[unit], name.lower()) or _UNIT.search(name.lower()))
    ]


def _scale(name: str, unit: str) -> float | None:
    """None if the name has another unit. One with no unit is in seconds, watts, amperes or volts."""
    found = _UNIT.search(name.lower())
    return _UNITS[unit].get(found["bracketed"] or found["suffix"] or unit) if found else 1.0
