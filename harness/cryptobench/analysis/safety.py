"""What is safe to choose, however fast it is."""

from dataclasses import dataclass
from typing import Literal

from cryptobench.study import catalogue
from cryptobench.study.cell import Cell

LEVELS = {"basic": 128, "advanced": 192, "admin": 256}
"""The least security strength of each access level, in bits."""


@dataclass(frozen=True)
class Concern:
    kind: Literal["broken", "unauthenticated", "deterministic"]
    reason: str


def concern(cell: Cell) -> Concern | None:
    entry = catalogue.algorithm(cell.algorithm)
    if flaw := entry.flaw(cell.mode, cell.padding, cell.operation):
        return Concern("broken", flaw)
    if entry.is_unauthenticated(cell.mode):
        return Concern("unauthenticated", "a changed ciphertext goes unnoticed")
    if cell.mode == "SIV":
        return Concern("deterministic", "it has no nonce, so equal messages give equal ciphertexts")
    return None


def strength_bits(algorithm: str, key_bits: int | None) -> int:
    """Against the best known attack; for a hash, on collisions. 0 where none is stated."""
    return catalogue.algorithm(algorithm).strength(key_bits)
