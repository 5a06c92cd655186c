"""What a `proof` event says of an output, computed on the host."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

WORD_BYTES = 4


@dataclass(frozen=True)
class Fingerprint:
    length: int
    crc32: int
    """Of the bytes before the tail."""
    tail: bytes
    word: int


def word_of(data: bytes) -> int:
    return int.from_bytes(data[:WORD_BYTES], "little")


def fingerprint(chunks: Iterable[bytes], tail_bytes: int) -> Fingerprint:
    length, crc, head, held = 0, 0, b"", b""
    for chunk in chunks:
        length += len(chunk)
        head += chunk[: WORD_BYTES - len(head)]
        if len(chunk) >= tail_bytes:
            crc, held = zlib.crc32(held, crc), chunk
        else:
            held += chunk
        passed = max(0, len(held) - tail_bytes)
        crc, held = zlib.crc32(memoryview(held)[:passed], crc), held[passed:]
    return Fingerprint(length, crc, held, word_of(head))
