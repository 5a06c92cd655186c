"""An external power meter's CSV file, as Monsoon, Otii and Joulescope export it."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cryptobench.errors import UsageError

Numbers = NDArray[np.float64]

_FINEST_S = 0.005
"""Meters give thousands of rows a second. All count towards the energy, and only some times are kept."""
_CHUNK_ROWS = 500_000
_HEADER_WITHIN_LINES = 50
_PREFIXES = {"": 1.0, "m": 1e-3, "u": 1e-6, "µ": 1e-6, "μ": 1e-6, "n": 1e-9}
_UNIT = re.compile(r"(?:[(\[]\s*(?P<bracketed>[^)\]]*?)\s*[)\]]|_(?P<suffix>[mun]?[swav]))$")
# Joulescope's waveform export ends a name with `.p`, `.i` or `.v`.
_NAMES = {"s": r"time", "w": r"power|watt|\.p$", "a": r"current|\.i$", "v": r"voltage|\.v$"}


@dataclass(frozen=True)
class MeterLog:
    at_s: Numbers
    """Rising, from the first row."""
    energy_j: Numbers
    """Since the first row."""

    def joules(self, start_s: Numbers | float, end_s: Numbers | float) -> Numbers:
        before, after = (np.interp(at_s, self.at_s, self.energy_j) for at_s in (start_s, end_s))
        return np.asarray(after - before)

    def covers(self, start_s: float, end_s: float, longest_gap_s: float) -> bool:
        if start_s < self.at_s[0] or end_s > self.at_s[-1]:
            return False
        first, last = np.searchsorted(self.at_s, [start_s, end_s])
        return bool(np.diff(self.at_s[max(first - 1, 0) : last + 1]).max() <= longest_gap_s)


@dataclass(frozen=True)
class _Column:
    position: int
    scale: float


@dataclass(frozen=True)
class _Layout:
    header_lines: int
    delimiter: str
    time: _Column
    factors: Sequence[_Column]
    """The power, or the current and the voltage."""


def read_meter_log(path: Path, column: str | None = None) -> MeterLog:
    """`column` names the power, where the header leaves a doubt."""
    times, energies = [np.zeros(1)], [np.zeros(1)]
    first_s, last_s, total_j = None, 0.0, 0.0
    for at_s, power_w in _rows(path, _layout(path, column)):
        first_s = at_s[0] if first_s is None else first_s
        at_s = at_s - first_s
        steps_s = np.diff(at_s, prepend=last_s)
        if (steps_s < 0).any():
            raise UsageError(f"{path}: its time runs backwards. Export one recording to a file.")
        # A row gives the mean power since the row before.
        energy_j = total_j + np.cumsum(power_w * steps_s)
        kept = np.diff(at_s // _FINEST_S, prepend=last_s // _FINEST_S) > 0
        times.append(at_s[kept])
        energies.append(energy_j[kept])
        last_s, total_j = at_s[-1], energy_j[-1]
    log = MeterLog(np.concatenate(times), np.concatenate(energies))
    if len(log.at_s) < 2:
        raise UsageError(f"{path}: it has too few rows of time and power.")
    return log


def _rows(path: Path, layout: _Layout) -> Iterator[tuple[Numbers, Numbers]]:
    """Seconds and watts. A row that lacks either is left out, and shows as a gap."""
    try:
        with pd.read_csv(
            path,
            sep=layout.delimiter,
            decimal="," if layout.delimiter == ";" else ".",
            header=None,
            skiprows=layout.header_lines,
            usecols=sorted({column.position for column in (layout.time, *layout.factors)}),
            chunksize=_CHUNK_ROWS,
            low_memory=False,
            encoding_errors="replace",
        ) as chunks:
            for chunk in chunks:
                at_s = _seconds(chunk[layout.time.position], layout.time.scale)
                power_w = np.prod([_numbers(chunk[it.position]) * it.scale for it in layout.factors], axis=0)
                whole = np.isfinite(at_s) & np.isfinite(power_w)
                if whole.any():
                    yield at_s[whole], power_w[whole]
    except ValueError as error:
        raise UsageError(f"{path}: its rows cannot be read ({str(error).strip()}).") from error


def _numbers(texts: "pd.Series[str]") -> Numbers:
    return np.asarray(pd.to_numeric(texts, errors="coerce"), dtype=np.float64)


def _seconds(texts: "pd.Series[str]", scale: float) -> Numbers:
    numbers = _numbers(texts)
    if np.isfinite(numbers).any():
        return np.asarray(numbers * scale, dtype=np.float64)
    dates = pd.to_datetime(texts, errors="coerce", format="ISO8601", utc=True)
    return np.asarray((dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds(), dtype=np.float64)


def _layout(path: Path, column: str | None) -> _Layout:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = [file.readline(1 << 16).replace("\0", "") for _ in range(_HEADER_WITHIN_LINES)]
    for number, line in enumerate(lines, 1):
        delimiter = max(",;\t", key=line.count)
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        names = [name.strip("# ") for name in fields]
        if len(names) > 1 and (times := _columns(names, "s")):
            return _Layout(number, delimiter, times[0], _factors(path, names, column))
    raise UsageError(f"{path}: no header names a column of time. It needs one such as `Time (s),Power (W)`.")


def _factors(path: Path, names: Sequence[str], column: str | None) -> list[_Column]:
    has = f"Its columns are: {', '.join(names)}."
    if column is not None:
        scale = _scale(column, "w")
        if column not in names or scale is None:
            raise UsageError(f"{path}: it has no column of power named {column!r}. {has}")
        return [_Column(names.index(column), scale)]
    # Otii writes a file for each channel, and only the file's name says what `Value` is.
    if names[1:] == ["Value"] and "power" in path.name.lower():
        return [_Column(1, 1.0)]
    for units in ("w", "av"):
        found = [_main_channel(names, _columns(names, unit)) for unit in units]
        if all(len(columns) == 1 for columns in found):
            return [columns[0] for columns in found]
    raise UsageError(f"{path}: cannot tell which column is the power. {has} Name it with --column.")


def _main_channel(names: Sequence[str], columns: list[_Column]) -> list[_Column]:
    """Monsoon also logs its USB and auxiliary channels, and each one's least and greatest value."""
    for word in ("main", "avg"):
        columns = [column for column in columns if word in names[column.position].lower()] or columns
    return columns


def _columns(names: Sequence[str], unit: str) -> list[_Column]:
    return [
        _Column(position, scale)
        for position, name in enumerate(names)
        if (scale := _scale(name, unit))
        and (re.search(_NAMES[unit], name.lower()) or (unit != "s" and _UNIT.search(name.lower())))
    ]


def _scale(name: str, unit: str) -> float | None:
    """None if the name has another unit. One with no unit is in seconds, watts, amperes or volts."""
    found = _UNIT.search(name.lower())
    if found is None:
        return 1.0
    written = found["bracketed"] or found["suffix"] or ""
    return _PREFIXES.get(written[:-1]) if written.endswith(unit) else None
