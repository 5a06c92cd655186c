"""What cryptobench knows about each algorithm. Which library has it is for the payloads to say."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Family = Literal["block", "stream", "aead", "pbe", "hash", "mac", "kdf", "rsa", "agree", "sign", "kem", "jni"]

AEAD_MODES = ("GCM", "GCM-SIV")


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    name: str
    family: Family
    aliases: tuple[str, ...] = ()
    key_bits: tuple[int, ...] = ()
    """The sizes that it takes, the usual one first. Empty where the axis does not apply."""
    key_bits_range: tuple[int, int] | None = None
    """It also takes every whole number of bytes in this range."""
    block_bytes: int | None = None
    nonce_bytes: int = 0
    """Of a stream cipher or an AEAD, or the salt. A block cipher's nonce follows from its mode."""
    broken: str | None = None
    """Why nobody should choose it."""

    def key_bytes(self, key_bits: int) -> int:
        return 8 if self.name == "DES" else key_bits // 8


@functools.cache
def algorithms() -> dict[str, Algorithm]:
    entries = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
    return {
        name: Algorithm(name=name, **{k: tuple(v) if isinstance(v, list) else v for k, v in entry.items()})
        for name, entry in entries.items()
    }


def algorithm(name: str) -> Algorithm:
    return algorithms()[name]
