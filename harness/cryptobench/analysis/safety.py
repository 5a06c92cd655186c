"""What is safe to choose, however fast it is."""

from dataclasses import dataclass
from typing import Literal

from cryptobench.study import catalogue

LEVELS = {"basic": 128, "advanced": 192, "admin": 256}
"""The least security strength of each access level, in bits."""

# NIST SP 800-57 part 1, table 2, and for ML-KEM and ML-DSA their category in FIPS 203 and 204.
_FINITE_FIELD_BITS = {2048: 112, 3072: 128, 4096: 128}
_FIXED_BITS = {
    "SHA-256": 128, "SHA3-256": 128, "SHA-512": 256, "X25519": 128, "Ed25519": 128, "ML-KEM-768": 192,
    "ML-DSA-65": 192,
}  # fmt: skip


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
    if entry.family in ("stream", "pbe") or (entry.family == "block" and mode not in catalogue.AEAD_MODES):
        return Concern("unauthenticated", "a changed ciphertext goes unnoticed")
    return None


def strength_bits(algorithm: str, key_bits: int | None) -> int:
    """Against the best known attack; for a hash, on collisions. 0 where none is stated."""
    if algorithm in _FIXED_BITS:
        return _FIXED_BITS[algorithm]
    if algorithm in ("RSA", "DH"):
        return _FINITE_FIELD_BITS.get(key_bits or 0, 0)
    if algorithm in ("ECDH", "ECDSA"):
        return min(256, (key_bits or 0) // 2)
    return key_bits or 0
