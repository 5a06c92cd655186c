"""All that the harness knows of each library. Which algorithms it has is for its payload to say."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cryptobench.study.toml_records import read_records

Runtime = Literal["native", "java"]

JAVA_PAYLOAD = "java"
"""The one jar that serves every Java library."""


@dataclass(frozen=True, kw_only=True)
class Library:
    name: str
    aliases: tuple[str, ...] = ()
    runtime: Runtime
    """A native library is built by the recipe and the adapter that bear its name."""
    dex_jars: tuple[str, ...] = ()
    """What a phone must load beside the Java payload. ART checks all of it at each start."""
    family: str
    """Libraries that share code. None of them vouches for another's output."""
    witness_rank: int | None = None
    """Its place among the libraries that check ciphers which the host lacks. None: it is never asked."""
    portable_witness: bool = False
    """Whether its code without SIMD may check its own code with SIMD."""
    built_in: tuple[str, ...] = ()
    """Where an app has it without adding a library: on a `phone`, on the `workstation`."""
    in_wheel: bool = True
    """Whether its licence lets a release wheel carry it."""
    colour: str

    @property
    def payload(self) -> str:
        """The name of the program that holds it."""
        return JAVA_PAYLOAD if self.runtime == "java" else self.name


@functools.cache
def libraries() -> dict[str, Library]:
    return read_records(Path(__file__).with_name("libraries.toml"), Library)


def library(name: str) -> Library:
    return libraries()[name]


def library_names(runtime: Runtime | None = None) -> tuple[str, ...]:
    return tuple(name for name, record in libraries().items() if runtime in (None, record.runtime))
