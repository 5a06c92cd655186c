"""The fields of a power meter's log as numbers, however a locale, a spreadsheet or a script spelt them."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
DecimalMark = Literal[".", ","]

_NUMPY_REPR = r"^(?:np|numpy)\.\w+\((.*)\)$"
_SPACES = "[ '\u2019\u00a0\u202f]"
_CLOCK = re.compile(r"(?<![\d:])(\d{1,3}):(\d\d):(\d\d(?:[.,]\d+)?)\s*(?:([AaPp])\.?[Mm])?")
_ISO_DATE = re.compile(r"\s*\d{4}-\d\d-\d\d[T ]")
_NUMBER = re.compile(
    rf"\s*(?:(?:np|numpy)\.\w+\()?[-+\u2212]?[.,]?\d(?:[\d.,]|{_SPACES})*(?:[eE][-+]?\d+)?\)?\s*"
)


def is_value(text: str) -> bool:
    """Whether a field is a number or a time of day."""
    return bool(_NUMBER.fullmatch(text) or _CLOCK.search(text))


def decimal_mark(fields: Sequence[str]) -> DecimalMark | None:
    """None if commas occur, and could as well part thousands as mark decimals."""
    text = "\n".join(filter(_NUMBER.fullmatch, fields))
    if "," not in text:
        return "."
    marks: tuple[DecimalMark, ...] = (",", ".")
    # A mark parts thousands only between a leading group of up to three digits and a group of three.
    shown = [
        mark
        for mark, it in zip(marks, (",", r"\."), strict=True)
        if re.search(
            rf"(?<!\d)0{it}\d|\d{{4}}{it}\d|{it}(\d{{1,2}}|\d{{4,}})(?!\d)|[^{it}\d\s+(-]\d{{3}}{it}\d", text
        )
    ]
    return shown[0] if len(shown) == 1 else None


def numbers(fields: Sequence[str], mark: DecimalMark) -> Numbers:
    """NaN where a field is no number."""
    try:
        if mark == ".":
            return np.array(fields, dtype=np.float64)
    except ValueError:
        pass
    grouping = rf"(?<=\d)(?:{re.escape('.' if mark == ',' else ',')}|{_SPACES})(?=\d{{3}}(?!\d))"
    texts = pd.Series(fields, dtype=object).str.strip().str.replace(_NUMPY_REPR, r"\1", regex=True)
    texts = texts.str.replace(grouping, "", regex=True).str.replace("\u2212", "-").str.replace(mark, ".")
    return np.asarray(pd.to_numeric(texts, errors="coerce"), dtype=np.float64)


def is_clock(field: str) -> bool:
    return _CLOCK.search(field) is not None


def clock_seconds(fields: Sequence[str]) -> Numbers:
    """Since 1970 for ISO 8601. Other dates are ambiguous, so of those only the time of day counts."""
    texts = pd.Series(fields, dtype=object).str.strip()
    if any(map(_ISO_DATE.match, fields[:10])):
        texts = texts.str.replace(",", ".").str.removesuffix(" UTC")
        dates = pd.to_datetime(texts, errors="coerce", format="ISO8601", utc=True)
        return np.asarray((dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds(), dtype=np.float64)
    parts = texts.str.extract(_CLOCK)
    hours, minutes, seconds = (parts[at].str.replace(",", ".").astype(np.float64) for at in range(3))
    half = parts[3].fillna("").str.lower()
    hours = hours.where(half == "", hours % 12 + 12 * (half == "p"))
    return np.asarray(3600 * hours + 60 * minutes + seconds, dtype=np.float64)
