"""What a phone must have for a choice: a release of Android, or hardware."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.study.cell import Cell
from cryptobench.study.purposes import Pattern, matches
from cryptobench.study.toml_records import read_records

OLDEST_SDK = 21


@dataclass(frozen=True, kw_only=True)
class Need:
    name: str
    of: Sequence[Pattern]
    sdk: int | None = None
    """None where Android's reference does not say."""
    hardware: str = ""


@functools.cache
def _needs() -> dict[str, Need]:
    return read_records(Path(__file__).with_name("needs.toml"), Need)


def need_of(cell: Cell) -> Need:
    if cell.library == "conscrypt":
        cell = dataclasses.replace(cell, library="platform")
    return next(need for need in _needs().values() if any(matches(it, cell) for it in need.of))
