"""What is safe to choose, however fast it is."""

from dataclasses import dataclass
from typing import Literal

from cryptobench.study import catalogue

LEVELS = {"basic": 128, "advanced": 192, "admin": 256}
"""The least security strength of each access level, in bits."""


@dataclass(frozen=True)
class Concern:
    kind: Literal["broken", "unauthenticated"]
    reason: str


def concern(algorithm: str, mode: str | None, key_bits: int | None) -> Concern | None:
    entry = catalogue.algorithm(algorithm)
    if entry.broken:
        return Concern("broken", entry.broken)
    if entry.family == "block" and mode == "ECB":
        return Concern("broken", "ECB shows which blocks of a message are equal")
    if entry.is_unauthenticated(mode):
        return Concern("unauthenticated", "a changed ciphertext goes unnoticed")
    return None


def strength_bits(algorithm: str, key_bits: int | None) -> int:
    """Against the best known attack; for a hash, on collisions. 0 where none is stated."""
    return catalogue.algorithm(algorithm).strength(key_bits)
