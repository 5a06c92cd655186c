"""The rows of a power meter's CSV file, as seconds and watts. A row that does not fit is named."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import charset_normalizer
import numpy as np

from cryptobench.errors import UsageError
from cryptobench.sensors import meter_fields
from cryptobench.sensors.meter_fields import DecimalMark, Numbers
from cryptobench.sensors.meter_header import (
    HEADER_WITHIN_LINES,
    find_header,
    power_columns,
    split,
)
from cryptobench.text import counted, printable

_CHUNK_ROWS = 100_000
_SAMPLE_ROWS = 2000
"""So many of the first rows settle how the file spells its numbers."""
_HEAD_BYTES = 1 << 16
_MOST_LEFT_OUT, _FOOTER_ROWS = 0.05, 10
_SLOWEST_ROW_S = 1.1
_CUT = "…"
"""Ends a field that the file stops in, which so is no number."""
_WHOLE_AND_FRACTION = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")


class MeterRows:
    """Iterate once. A log can have many millions of rows, so they come in chunks."""

    def __init__(self, path: Path, column: str | None = None, volts: float | None = None) -> None:
        self._path = path
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        match = charset_normalizer.from_bytes(head, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise UsageError("it is not text. Export the recording as CSV")
        self._encoding = match.encoding
        self._header = find_header(re.split(r"\r\n?|\n", str(match))[:HEADER_WITHIN_LINES])
        self._factors = power_columns(self._header, path.name, column, has_volts=volts is not None)
        self._volts = volts or 1.0
        self._time_scale = self._header.time.scale
        self._mark: DecimalMark | None = None
        self._is_clock = self._splits_at_decimals = False
        self._read = self._left_out = 0
        self._first_left_out = ""

    @property
    def notes(self) -> list[str]:
        """What the user should know of the rows so far."""
        notes = []
        if self._time_scale != self._header.time.scale:
            notes.append("The times are read as seconds, which PyMonsoon writes under `Time(ms)`.")
        if self._left_out:
            notes.append(f"Left out {counted(self._left_out, 'row')}. The first is {self._first_left_out}.")
        return notes

    def __iter__(self) -> Iterator[tuple[Numbers, Numbers]]:
        rows = self._numbered_rows()
        while chunk := list(itertools.islice(rows, _CHUNK_ROWS)):
            if self._mark is None:
                self._learn_spelling([fields for _, fields in chunk[:_SAMPLE_ROWS]])
            at_s, power_w = self._values([self._fitted(fields) for _, fields in chunk])
            whole = np.isfinite(at_s) & np.isfinite(power_w)
            if not (whole.all() or self._left_out):
                self._first_left_out = self._described(*chunk[int(whole.argmin())])
            self._read += int(whole.sum())
            self._left_out += int((~whole).sum())
            if whole.any():
                yield at_s[whole], power_w[whole]
        if self._left_out > max(_MOST_LEFT_OUT * self._read, min(_FOOTER_ROWS, self._read)):
            rows_text = counted(self._read + self._left_out, "row")
            raise UsageError(
                f"{self._left_out:,} of its {rows_text} cannot be read. The first is {self._first_left_out}"
            )

    def _numbered_rows(self) -> Iterator[tuple[int, list[str]]]:
        """Without blank lines and comments."""
        with self._path.open(encoding=self._encoding, errors="replace") as file:
            before: list[str] = []
            for number, line in enumerate(file, 1):
                if number <= self._header.lines or line.startswith("#"):
                    continue
                fields = split(line.rstrip("\n"), self._header.delimiter, len(self._header.names))
                if not line.endswith("\n") and before and _is_cut(fields[-1], before[-1]):
                    fields[-1] += _CUT
                if any(map(str.strip, fields)):
                    yield number, (before := fields)

    def _learn_spelling(self, rows: Sequence[list[str]]) -> None:
        header = self._header
        # Monsoon's PowerTool writes a locale's decimal commas into a file that commas also part.
        paired = [row for row in rows if len(row) == 2 * len(header.names) and _rejoined(row)]
        self._splits_at_decimals = header.delimiter == "," and 2 * len(paired) > len(rows)
        fitting = [row for row in map(self._fitted, rows) if row]
        times = [row[header.time.position] for row in fitting]
        self._is_clock = 2 * sum(map(meter_fields.is_clock, times)) > len(times)
        if fitting and not self._is_clock and self._time_scale is None:
            raise UsageError(
                f"the unit of `{header.time.name}` is not known. Write s, ms or us in its brackets"
            )

        fields = [field for row in fitting for field in row]
        self._mark = "," if self._splits_at_decimals else meter_fields.decimal_mark(fields)
        if self._mark is None:
            example = next(field for field in fields if "," in field and meter_fields.is_value(field))
            raise UsageError(
                f"the comma in {example!r} may mark decimals or thousands. Export it with decimal points"
            )
        if header.is_pymonsoons and len(times) > 1:
            # Somebody may have mended the values. As seconds, those would be too far apart for any use.
            first_s, last_s = meter_fields.numbers([times[0], times[-1]], self._mark)
            if (last_s - first_s) / (len(times) - 1) <= _SLOWEST_ROW_S:
                self._time_scale = 1.0

    def _fitted(self, fields: list[str]) -> list[str]:
        """One field for each name, or none at all."""
        fields = _rejoined(fields) if self._splits_at_decimals else fields
        return fields if len(fields) == len(self._header.names) else []

    def _values(self, rows: Sequence[list[str]]) -> tuple[Numbers, Numbers]:
        def column(position: int) -> list[str]:
            return [row[position] if row else "nan" for row in rows]

        mark, times = self._mark or ".", column(self._header.time.position)
        if self._is_clock:
            at_s = meter_fields.clock_seconds(times)
        else:
            at_s = meter_fields.numbers(times, mark) * (self._time_scale or 1.0)
        factors = [
            meter_fields.numbers(column(it.position), mark) * (it.scale or 1.0) for it in self._factors
        ]
        return at_s, self._volts * np.prod(factors, axis=0)

    def _described(self, number: int, fields: list[str]) -> str:
        shown = printable(self._header.delimiter.join(fields)[:60])
        if fields[-1].endswith(_CUT):
            fault = "is cut off"
        elif self._fitted(fields):
            fault = "lacks a time or a number"
        else:
            fault = f"has {counted(len(fields), 'field')} where the header has {len(self._header.names)}"
        return f"line {number}, which {fault}: `{shown}`"


def _rejoined(fields: Sequence[str]) -> list[str]:
    """Each whole part with its decimals. Empty if the fields are not such pairs."""
    pairs = [f"{whole},{decimals}" for whole, decimals in zip(fields[::2], fields[1::2], strict=False)]
    return pairs if len(fields) % 2 == 0 and all(map(_WHOLE_AND_FRACTION.fullmatch, pairs)) else []


def _is_cut(last: str, above: str) -> bool:
    """A file that is still being written can end within a number. The row above shows how long one is."""
    return len(last) < len(above) and not (re.search(r"[.,]\d\d", last))
