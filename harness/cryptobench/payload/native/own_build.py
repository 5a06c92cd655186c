"""Builds a user's native library, by its base's recipe and adapter."""

import dataclasses
import functools
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.native.recipe import Configured, Files, Recipe, Unit
from cryptobench.payload.native.toolchain import zig
from cryptobench.scratch import scratch_folder


def build_own_native(
    base: str, source: OwnSource | None, cflags: Sequence[str], abi: str, progress: BuildProgress
) -> Artifact:
    toolchain, recipe = zig(abi), _with_flags(recipe_for(base, abi), tuple(cflags))
    if source is None:
        artifact = build_executable(recipe, toolchain, progress)
        return dataclasses.replace(artifact, source_sha256=recipe.source.sha256)

    cache_dir().mkdir(parents=True, exist_ok=True)
    with scratch_folder(cache_dir()) as scratch:
        tree = functools.partial(_tree, source, recipe, scratch)
        try:
            artifact = build_executable(_with_source(recipe, source), toolchain, progress, tree=tree)
        except BuildError as error:
            # The compiler names the copy, and the user wants the file to open.
            raise BuildError(str(error).replace(str(scratch), str(source.path))) from error
    return dataclasses.replace(artifact, source_sha256=source.sha256, source_commit=source.commit)


def _tree(source: OwnSource, recipe: Recipe, scratch: Path) -> Path:
    listed = [pattern for part in recipe.parts if isinstance(part, Files) for pattern in part.patterns]
    top = source.copy(scratch, listed[0] if listed else "Configure")
    if (top / "configdata.pm").exists():
        raise BuildError(f"{source.path} is configured for another build. Run `make distclean` in it")
    return top


def _with_source(recipe: Recipe, source: OwnSource) -> Recipe:
    """The source's hash is an ingredient of everything that is cached."""
    pinned, version = recipe.source.version, f"source {source.sha256[:12]}"
    return dataclasses.replace(
        recipe,
        source=dataclasses.replace(recipe.source, sha256=source.sha256, version=version),
        adapter_flags=tuple(flag.replace(pinned, version) for flag in recipe.adapter_flags),
    )


def _with_flags(recipe: Recipe, cflags: tuple[str, ...]) -> Recipe:
    parts = tuple(_overruled(part, cflags) if isinstance(part, Configured) else part for part in recipe.parts)
    return dataclasses.replace(recipe, flags=recipe.flags + cflags, parts=parts)


def _overruled(part: Configured, cflags: tuple[str, ...]) -> Configured:
    """A library's own scripts give flags such as -O2, which come after the recipe's."""

    def configure(source: Path, work: Path, cc: Sequence[str], progress: BuildProgress) -> list[Unit]:
        return [Unit(unit.file, unit.flags + cflags) for unit in part.configure(source, work, cc, progress)]

    return dataclasses.replace(part, configure=configure)
