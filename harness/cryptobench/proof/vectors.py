"""Published test vectors, which a witness must reproduce before it is believed."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path

from cryptobench.proof.encryption import Encryption
from cryptobench.proof.message import Message


@dataclass(frozen=True)
class Vector:
    work: Encryption
    ciphertext: bytes
    source: str


@functools.cache
def vectors() -> tuple[Vector, ...]:
    entries = tomllib.loads(Path(__file__).with_name("vectors.toml").read_text(encoding="utf-8"))
    return tuple(_vector(name, entry) for name, listed in entries.items() for entry in listed)


def _vector(algorithm: str, entry: dict[str, str]) -> Vector:
    key, nonce, aad, plaintext, ciphertext = (
        bytes.fromhex(entry.get(name, "")) for name in ("key", "nonce", "aad", "plaintext", "ciphertext")
    )
    message = Message(plaintext, len(plaintext))
    work = Encryption(
        algorithm=algorithm, mode=entry.get("mode"), key=key, nonce=nonce, aad=aad, message=message
    )
    return Vector(work, ciphertext, entry["source"])
