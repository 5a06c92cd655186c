"""Compiles files to objects, in parallel."""

import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from cryptobench.payload.artifact import BuildProgress, Tally
from cryptobench.payload.commands import run_all
from cryptobench.payload.native.recipe import Unit
from cryptobench.payload.native.toolchain import Toolchain

CXX_SUFFIXES = (".cc", ".cpp", ".cxx")

Compile = Callable[[Sequence[Unit], Toolchain, Path, Sequence[Path], str, BuildProgress], list[Path]]
"""`compile_units`, or a function that keeps its promises."""


def compile_units(
    units: Sequence[Unit],
    toolchain: Toolchain,
    into: Path,
    roots: Sequence[Path],
    what: str,
    progress: BuildProgress,
    *,
    names: Sequence[Path] = (),
) -> list[Path]:
    """The objects, in the units' order. `roots` are this machine's folders, which no object may name."""
    what += f": {len(units)} files" if len(units) > 1 else f": {units[0].file.name}"
    progress(Tally(what, 0, len(units), what))
    objects = list(names) or object_files(units, into)
    hidden = [f"-ffile-prefix-map={root}=." for root in (*roots, into)]
    commands = [
        [
            *(toolchain.cxx if unit.file.suffix in CXX_SUFFIXES else toolchain.cc),
            *toolchain.target,
            *toolchain.compile_flags,
            *hidden,
            *unit.flags,
            *("-c", "-o", str(target), str(unit.file)),
        ]
        # The longest first, so that no core is left alone with one at the end.
        for unit, target in sorted(zip(units, objects, strict=True), key=lambda p: -p[0].file.stat().st_size)
    ]
    # zig would keep a second copy of every object for ever.
    with tempfile.TemporaryDirectory(dir=into, ignore_cleanup_errors=True) as zig_cache:
        run_all(commands, into, what, progress, os.environ | {"ZIG_LOCAL_CACHE_DIR": zig_cache})
    return objects


def object_files(units: Sequence[Unit], into: Path) -> list[Path]:
    return [into / f"{number}-{unit.file.stem}.o" for number, unit in enumerate(units)]
