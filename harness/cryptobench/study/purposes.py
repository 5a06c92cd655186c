"""What an app uses cryptography for. purposes.toml has the facts, with their reasons and sources."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import is_key_store
from cryptobench.study.toml_records import read_records

Pattern = Mapping[str, str]
"""Values of axes. A cell matches if it has them all."""


def matches(pattern: Pattern, cell: Cell) -> bool:
    return all(getattr(cell, axis) == value for axis, value in pattern.items())


@dataclass(frozen=True, kw_only=True, eq=False)
class UseCase:
    name: str
    question: str
    only_apps_ask: bool = False
    """A study of algorithms seldom measures it."""
    families: tuple[str, ...]
    operations: tuple[str, ...]
    """A later one serves only for want of an earlier one."""
    benchmark: str
    """One that would measure it, as a config writes it."""
    usual_size_bytes: int = 16 << 10
    in_key_store: bool = False
    waits_for_first_call: bool = False
    """Whether an app does it once, so that the first call is what a user waits for."""
    felt_s: float = 0.1
    """The least saving that a user feels: a frame at 60 Hz, or Nielsen's limits of 0.1 s and 1 s."""
    limit_s: float | None = None
    """If set, slower is stronger, and the answer is the strongest that takes no longer."""
    safe: Sequence[Sequence[Pattern]] = (({},),)
    """In tiers. A later tier serves only for want of an earlier one, however fast it is."""
    otherwise: str = ""
    """What is wrong with a cell that is in no tier."""
    reason: str = ""
    source: str = ""

    def covers(self, cell: Cell) -> bool:
        family = catalogue.algorithm(cell.algorithm).family
        return (
            cell.operation in self.operations
            and not cell.function
            and family in self.families
            and (family != "kdf" or cell.algorithm in passwords.PASSWORD_HASHES)
            and is_key_store(cell.library) == self.in_key_store
        )

    def tier(self, cell: Cell) -> int | None:
        """0 is the safest, and None is not safe."""
        return next((n for n, tier in enumerate(self.safe) if any(matches(it, cell) for it in tier)), None)


@functools.cache
def use_cases() -> dict[str, UseCase]:
    return read_records(Path(__file__).with_name("purposes.toml"), UseCase)
