"""A slot's message, which may be far larger than memory."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cryptobench.errors import CryptobenchError

SLOT_STRIDE_BYTES = 64
CHUNK_BYTES = 256 << 10
"""Whole blocks of every cipher, and small enough to stay in the CPU's cache."""


class UnreadableInputError(CryptobenchError):
    """The user's file went away during the run."""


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
        try:
            return _repeated_file(self.pattern, start, length)
        except OSError as error:
            raise UnreadableInputError(f"cannot read the input {self.pattern}: {error.strerror}") from error

    def whole(self) -> bytes:
        return self.read(0, self.size_bytes)

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, self.size_bytes, CHUNK_BYTES):
            yield self.read(start, min(CHUNK_BYTES, self.size_bytes - start))


def _repeated(pattern: bytes, start: int, length: int) -> bytes:
    start %= len(pattern)
    return (pattern * ((start + length) // len(pattern) + 1))[start : start + length]


def _repeated_file(path: Path, start: int, length: int) -> bytes:
    file_bytes = path.stat().st_size
    if file_bytes == 0:
        return b""
    if file_bytes <= length:
        return _repeated(path.read_bytes(), start, length)
    with path.open("rb") as file:
        file.seek(start % file_bytes)
        data = file.read(length)
        file.seek(0)
        return data + file.read(length - len(data))
