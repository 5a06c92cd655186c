"""Bytes that follow from a run's seed, the same on every machine and Python."""

import hashlib
import itertools
from collections.abc import Callable


def seeded_bytes(length: int, *labels: object) -> bytes:
    return hashlib.shake_256(repr(labels).encode()).digest(length)


def seeded_text(length: int, alphabet: bytes, *labels: object) -> bytes:
    return bytes(alphabet[byte % len(alphabet)] for byte in seeded_bytes(length, *labels))


def seeded_source(*labels: object) -> Callable[[int], bytes]:
    """A stand-in for a random generator, as pycryptodome takes one."""
    calls = itertools.count()
    return lambda length: seeded_bytes(length, *labels, next(calls))
