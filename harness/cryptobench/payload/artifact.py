"""A payload that is built and ready to deploy."""

import functools
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ABIS = ("arm64-v8a", "armeabi-v7a", "x86_64")
"""In order of preference."""

BuildProgress = Callable[[str], None]
"""Receives a short line on what a build is doing."""


class Tally(str):
    """A line of progress that can also fill a bar. It replaces the last one of the same `counter`."""

    done: int
    total: int
    counter: object

    def __new__(cls, text: str, done: int, total: int, counter: object) -> "Tally":
        line = super().__new__(cls, text)
        line.done, line.total, line.counter = done, total, counter
        return line


@dataclass(frozen=True, kw_only=True)
class Artifact:
    name: str
    """A native library, `java`, `jni`, or a config's own library."""
    target: str
    """An ABI, or for `java` the runtime: `art` or `jvm`."""
    files: tuple[Path, ...]
    """The executable, the JNI library, or the class path in order."""
    version: str
    build_flags: str
    base: str | None = None
    """This and the two below are known only of a config's own library."""
    source_sha256: str | None = None
    source_commit: str | None = None
    notices: tuple[str, ...] = ()
    """What its user should know of the build."""

    @functools.cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for file in self.files:
            digest.update(file.read_bytes())
        return digest.hexdigest()

    @property
    def size_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.files)
