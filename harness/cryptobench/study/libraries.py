"""All that the harness knows of each library. Which algorithms it has is for its payload to say."""

import functools
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from cryptobench.study.toml_records import read_records

Runtime = Literal["native", "java", "keystore", "jni"]

JAVA_PAYLOAD = "java"
"""The one jar that serves every Java library."""
BOUNCY_CASTLE = "bouncycastle"
OWN_COLOURS = (
    "#0077bb", "#ee7733", "#009988", "#ee3377", "#33bbee", "#997700", "#6644cc", "#55aa22",
    "#994455", "#004488", "#bb55dd", "#225555", "#dd9900", "#6699cc", "#663300", "#ee99aa",
)  # fmt: skip
"""For libraries that the catalogue lacks."""


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What a config's own library is made from. Paths are absolute."""

    folder: Path = Path()
    """That of the config, against which the paths in `cflags` are read."""
    source: Path | None = None
    sources: tuple[Path, ...] = ()
    includes: tuple[Path, ...] = ()
    link: tuple[tuple[str, Path], ...] = ()
    """Static libraries, each with its ABI."""
    functions: tuple[str, ...] = ()
    """The C functions that the study calls."""
    cflags: tuple[str, ...] = ()
    maven: tuple[str, ...] = ()
    jars: tuple[Path, ...] = ()
    provider: str | None = None
    """The class of a JCA provider."""


@dataclass(frozen=True, kw_only=True)
class Library:
    name: str
    aliases: tuple[str, ...] = ()
    runtime: Runtime
    """A native library is built by the recipe and the adapter that bear its name. A `keystore` one is
    reached through the Java payload, and does its work outside the process. A `jni` one is the native
    library `base`, called by the Java payload."""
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
    origin: Origin | None = None
    """Only a config's own library has one."""
    base: str | None = None
    """The catalogue's library of which this one is another build."""

    @property
    def kin(self) -> str:
        """The catalogue's library whose code it may share. A provider, like `platform`, may hold any."""
        return (self.base or "platform") if self.origin else self.name

    @property
    def has_algorithms(self) -> bool:
        """Whether it can be asked for the catalogue's algorithms."""
        return not self.origin or bool(self.base or self.origin.provider)

    @property
    def has_functions(self) -> bool:
        """Whether it has code of the user's, in which a benchmark may name a function."""
        origin = self.origin
        return bool(origin and (origin.sources or origin.link or origin.jars or origin.maven))

    @property
    def name_in_payload(self) -> str:
        """The job's `library`."""
        if not self.has_algorithms:
            return "own"
        return f"class:{self.origin.provider}" if self.origin and self.origin.provider else self.kin

    @property
    def payload(self) -> str:
        """The name of the program that holds it."""
        return self.name if self.runtime == "native" else JAVA_PAYLOAD


@functools.cache
def libraries() -> dict[str, Library]:
    return read_records(Path(__file__).with_name("libraries.toml"), Library)


def library(name: str) -> Library:
    return libraries()[name]


def is_key_store(name: str) -> bool:
    """Also for the name of a config's own library, which never is one."""
    return name in libraries() and library(name).runtime == "keystore"


def own_library(name: str, base: str | None, origin: Origin) -> Library:
    """It is never a witness, and no phone or wheel has it."""
    like = library(base or "platform")
    return replace(
        like,
        name=name,
        runtime="native" if origin.sources or origin.link else like.runtime,
        aliases=(),
        witness_rank=None,
        built_in=(),
        in_wheel=False,
        colour=own_colour(name),
        origin=origin,
        base=base,
    )


def own_colour(name: str) -> str:
    """By the name alone, so that it is the same in every run and needs no config."""
    return OWN_COLOURS[zlib.crc32(name.encode()) % len(OWN_COLOURS)]


def library_names(runtime: Runtime | None = None) -> tuple[str, ...]:
    return tuple(name for name, record in libraries().items() if runtime in (None, record.runtime))
