"""A slot's message, which may be far larger than memory."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

SLOT_STRIDE_BYTES = 64
CHUNK_BYTES = 256 << 10
"""Whole blocks of every cipher, and small enough to stay in the CPU's cache."""


@dataclass(frozen=True)
class Message:
    pattern: bytes | Path
    size_bytes: int
    slot: int = 0

    def resized(self, size_bytes: int) -> "Message":
        return replace(self, size_bytes=size_bytes)

    def read(self, start: int, length: int) -> bytes:
        """Bytes of the endless repetition whose beginning is the message."""
        if length == 0:
            return b""
        start += SLOT_STRIDE_BYTES * self.slot
        if isinstance(self.pattern, bytes):
            return _repeated(self.pattern, start, length)
        file_bytes = self.pattern.stat().st_size
        if file_bytes == 0:
            raise OSError(f"{self.pattern} is empty")
        if file_bytes <= length:
            return _repeated(self.pattern.read_bytes(), start, length)
        with self.pattern.open("rb") as file:
            file.seek(start % file_bytes)
            data = file.read(length)
            file.seek(0)
            return data + file.read(length - len(data))

    def whole(self) -> bytes:
        return self.read(0, self.size_bytes)

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, self.size_bytes, CHUNK_BYTES):
            yield self.read(start, min(CHUNK_BYTES, self.size_bytes - start))


def _repeated(pattern: bytes, start: int, length: int) -> bytes:
    start %= len(pattern)
    return (pattern * ((start + length) // len(pattern) + 1))[start : start + length]
