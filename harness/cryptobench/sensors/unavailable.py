"""A reading that could not be had. It stands where a number would, so that no 0 does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

SaveDump = Callable[[str, str], None]
"""Takes the name and the text of a raw dump."""


@dataclass(frozen=True)
class Unavailable:
    reason: str


def value_or_none(reading: T | Unavailable) -> T | None:
    return None if isinstance(reading, Unavailable) else reading


def part_of(whole: T | Unavailable, get: Callable[[T], U | Unavailable]) -> U | Unavailable:
    """What `get` makes of a reading, or the reason why there is none."""
    return whole if isinstance(whole, Unavailable) else get(whole)


def first_known(first: T | Unavailable, *others: T | Unavailable) -> T | Unavailable:
    """The first reading that has a value, or else all their reasons."""
    reasons = []
    for reading in (first, *others):
        if not isinstance(reading, Unavailable):
            return reading
        reasons.append(reading.reason)
    return Unavailable("; ".join(dict.fromkeys(reasons)))


def discard_dump(name: str, text: str) -> None:
    """A SaveDump for callers with no store."""
