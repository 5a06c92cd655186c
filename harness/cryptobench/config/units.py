"""Quantities as people write them. Each parser raises ValueError with the cause and what to write."""

import re
import unicodedata
from fractions import Fraction

from cryptobench.study.units import SIZE_UNITS

MAX_SIZE_BYTES = 16 * 2**30
AXES_OF_LARGE_NUMBERS = ("size", "iterations", "aad_bytes", "memory", "chunk")
"""Where people write a comma inside a number."""

_NUMBER = r"(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?"
_QUANTITY = re.compile(rf"\+?({_NUMBER}) ?([^0-9]*)")
_BYTES = {unit.lower(): factor for unit, factor in SIZE_UNITS.items()} | {
    "": 1, "byte": 1, "bytes": 1, "tb": 10**12, "tib": 2**40,
}  # fmt: skip
_SECONDS = {
    name: factor
    for names, factor in (
        ("ms msec millisecond milliseconds", Fraction(1, 1000)),
        ("s sec secs second seconds", Fraction(1)),
        ("m min mins minute minutes", Fraction(60)),
        ("h hr hrs hour hours", Fraction(3600)),
        ("d day days", Fraction(86400)),
    )
    for name in names.split()
}


def _tidy(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return re.sub(r"(?<=[0-9])_(?=[0-9])", "", tidy)


def _quantity(text: str, what: str) -> tuple[Fraction, str]:
    tidy = _tidy(text)
    if re.search(r"[0-9],[0-9]", tidy):
        readings = [text.replace(",", ".")] if text.count(",") == 1 and "." not in text else []
        if re.search(r"[1-9][0-9]*,[0-9]{3}(?![0-9])", tidy):
            readings.insert(0, text.replace(",", ""))
        raise ValueError(f'the comma in "{text}" is ambiguous; write {" or ".join(readings) or what}')
    if not (match := _QUANTITY.fullmatch(tidy)):
        raise ValueError(f'"{text}" is not {what}')
    number, unit = match.groups()
    if not unit and re.fullmatch(r"[1-9][0-9]{0,2}\.000", number):
        raise ValueError(f'"{text}" is ambiguous; write {number[:-4]} or {number.replace(".", "")}')
    return Fraction(number), unit


def size_in_bytes(text: str) -> int:
    """However large or small. MB is 10^6 and MiB is 2^20, in any letter case."""
    if text.isascii() and text.isdigit() and len(text) < 20:
        return int(text)
    number, unit = _quantity(text, "a size such as 1350, 16 KiB or 0.01 MB")
    if unit in ("k", "m", "g"):
        prefix = f"{float(number):g} {unit.upper()}"
        raise ValueError(f'"{text}" is ambiguous; write {prefix}iB or {prefix}B')
    if unit not in _BYTES:
        raise ValueError(f'"{text}" has an unknown unit; use B, kB, KiB, MB, MiB, GB or GiB')
    exact = number * _BYTES[unit]
    size = round(exact)
    if size != exact and size <= MAX_SIZE_BYTES:
        raise ValueError(f'"{text}" is not a whole number of bytes; the nearest is {max(size, 1)}')
    return size


def parse_size(text: str) -> int:
    """The bytes of a message."""
    size = size_in_bytes(text)
    if size > MAX_SIZE_BYTES:
        raise ValueError(f'"{text}" is over the limit of 16 GiB')
    if size < 1:
        raise ValueError("a size must be at least 1 byte")
    return size


def parse_duration(text: str) -> float:
    """Seconds, from `90s`, `1.5 min` or `1h 30m`."""
    what = "a duration such as 90s, 1.5 min or 8h"
    seconds = Fraction(0)
    for part in re.split(r"(?<=[a-df-zA-DF-Z])\s*(?=[0-9])", text.strip()):
        if "," not in part and not _QUANTITY.fullmatch(_tidy(part)):
            raise ValueError(f'"{text}" is not {what}')
        number, unit = _quantity(part, what)
        if not unit and number:
            raise ValueError(f'"{text}" needs a unit; write {part}s, {part} min or {part}h')
        if unit and unit not in _SECONDS:
            raise ValueError(f'"{text}" has an unknown unit; use ms, s, min, h or d')
        seconds += number * _SECONDS[unit or "s"]
    if seconds > 365 * 86400:
        raise ValueError(f'"{text}" is over a year')
    return float(seconds)


def parse_percent(text: str) -> float:
    """A share: 0.02 for `2%`."""
    number, unit = _quantity(text, "a percentage such as 2%")
    if not unit:
        also = f" or {float(number * 100):g}%" if 0 < number < 1 else ""
        raise ValueError(f'"{text}" needs a percent sign; write {text}%{also}')
    if unit not in ("%", "percent"):
        raise ValueError(f'"{text}" is not a percentage such as 2%')
    return float(number / 100)


def parse_celsius(text: str) -> float:
    what = "a temperature such as 38 °C"
    number, unit = _quantity(text, what)
    if unit.replace(" ", "") not in ("", "c", "°c", "°", "oc", "celsius") or number > 150:
        raise ValueError(f'"{text}" is not {what}')
    return float(number)


def parse_number(text: str) -> float:
    number, unit = _quantity(text, "a number")
    if unit:
        raise ValueError(f'"{text}" is not a number')
    return float(number)


def parse_count(text: str, units: tuple[str, ...] = ()) -> int:
    """A whole number from 0 that fits a Java int, with one of `units` after it or none."""
    number, unit = _quantity(text, "a whole number")
    if number.denominator != 1 or (unit and unit.lstrip("-") not in units):
        raise ValueError(f'"{text}" is not a whole number')
    if number >= 2**31:
        raise ValueError(f'"{text}" is too large')
    return int(number)


def looks_like_one_number(left: str, right: str, *, in_spaced_list: bool) -> bool:
    """Whether two values with a bare comma between them may be one, as `1,5 MB` or `10,000` are."""
    if not (re.fullmatch(r"[0-9]{1,3}", left) and (match := re.match(r"[0-9]+", right))):
        return False
    digits = match[0]
    if digits.startswith("0") and len(digits) > 1:
        return True
    if len(digits) == 3 and left != "0" and (in_spaced_list or len(left) == 1):
        return True
    try:
        return right != digits and parse_size(f"{left}.{right}") > 0
    except ValueError:
        return False


def comma_advice(left: str, right: str) -> str:
    one = f"{left}{right}" if re.fullmatch(r"[0-9]{3}", right) else f"{left}.{right}"
    return (
        f'the comma in "{left},{right}" is ambiguous; write {one} for one value, or "{left}, {right}" for two'
    )
