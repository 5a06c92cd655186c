"""How a library is built, as data. Each module of `recipes` has `recipe(abi) -> Recipe`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.native.sources import PinnedSource


@dataclass(frozen=True, kw_only=True)
class SourcePatch:
    """A regular expression's replacement (`re.MULTILINE`). It must match in each file of its group."""

    pattern: str
    replacement: str


@dataclass(frozen=True, kw_only=True)
class Files:
    """Files of the library that share flags. Each group is cached apart, and a file may be in several."""

    patterns: tuple[str, ...]
    """Globs under the source's top folder, of .c, .cc, .cpp, .s or .S files. Each must match."""
    without: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """These come last, so a `-mcpu=` here replaces the ABI's."""
    patches: tuple[SourcePatch, ...] = ()
    """Applied to copies, which still find the headers beside the original."""


@dataclass(frozen=True)
class Unit:
    """One file to compile."""

    file: Path
    flags: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Configured:
    """For a library whose own scripts generate files and say what to compile."""

    settings: tuple[str, ...]
    """All that the result depends on, apart from the source and the toolchain."""
    configure: Callable[[Path, Path, Sequence[str], BuildProgress], Sequence[Unit]]
    """Takes the source, an empty folder and the C compiler's command. Units are compiled in that folder,
    and its `include` is kept for the adapter."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    source: PinnedSource
    parts: tuple[Files | Configured, ...]
    flags: tuple[str, ...] = ()
    """For the library and its adapter, which is every C and C++ file in device_payload/native/NAME."""
    cxx_flags: tuple[str, ...] = ()
    """The same, for C++ files only."""
    includes: tuple[str, ...] = ()
    """Folders under the source's top folder, such as `include` or `.`."""
    config_headers: tuple[str, ...] = ()
    """Files in the adapter's folder that the library includes. Changing one builds the library again."""
    adapter_flags: tuple[str, ...] = ()
    cxx_runtime: bool = False
    """Whether to link the C++ library, which zig takes a minute to build for each ABI."""
    pie: bool = True

    @property
    def options(self) -> tuple[str, ...]:
        """What the library's own scripts were told."""
        return tuple(word for part in self.parts if isinstance(part, Configured) for word in part.settings)
