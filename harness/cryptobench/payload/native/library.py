"""Builds a library's parts into cached archives."""

import functools
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import bundled, cache_dir
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.cache import Ingredient, cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.compiler import CXX_SUFFIXES, Compile, compile_units
from cryptobench.payload.native.recipe import Configured, Files, Recipe, SourcePatch, Unit
from cryptobench.payload.native.sources import fetch
from cryptobench.payload.native.toolchain import Toolchain, zig_program
from cryptobench.payload.together import together

_ARCHIVE = "part.a"


@dataclass(frozen=True, kw_only=True)
class BuiltLibrary:
    source: Path
    archives: tuple[Path, ...]
    includes: tuple[Path, ...]


def native_dir() -> Path:
    return bundled("device_payload") / "native"


def recipe_flags(recipe: Recipe, file: Path) -> tuple[str, ...]:
    return recipe.flags + (recipe.cxx_flags if file.suffix in CXX_SUFFIXES else ())


def part_ingredients(recipe: Recipe, part: Files | Configured, toolchain: Toolchain) -> list[Ingredient]:
    shared = (recipe.source.sha256, toolchain.description, recipe.flags, recipe.cxx_flags, recipe.includes)
    headers = [native_dir() / recipe.source.name / header for header in recipe.config_headers]
    return [repr(shared), repr(part.settings if isinstance(part, Configured) else part), *headers]


def build_library(recipe: Recipe, toolchain: Toolchain, progress: BuildProgress) -> BuiltLibrary:
    source = fetch(recipe.source, progress)

    def cached_part(part: Files | Configured, say: BuildProgress) -> Path:
        fill = functools.partial(build_part, recipe, part, toolchain, source, say)
        name = f"{recipe.source.name}-{toolchain.abi}-part"
        return cached(name, part_ingredients(recipe, part, toolchain), fill, say)

    folders = together([functools.partial(cached_part, part) for part in recipe.parts], progress)
    return built_library(recipe, source, folders)


def built_library(recipe: Recipe, source: Path, folders: Sequence[Path]) -> BuiltLibrary:
    """`folders` are those of its parts."""
    generated = [folder / "include" for folder in folders if (folder / "include").is_dir()]
    return BuiltLibrary(
        source=source,
        archives=tuple(folder / _ARCHIVE for folder in folders),
        includes=(*generated, *(source / folder for folder in recipe.includes)),
    )


def build_part(
    recipe: Recipe,
    part: Files | Configured,
    toolchain: Toolchain,
    source: Path,
    progress: BuildProgress,
    folder: Path,
    compile_all: Compile = compile_units,
) -> None:
    work = folder / "work"
    work.mkdir()
    if isinstance(part, Configured):
        units = part.configure(source, work, (*toolchain.cc, *toolchain.target), progress)
    else:
        units = units_of(part, source, work)
    includes = [native_dir() / recipe.source.name, *(source / include for include in recipe.includes)]
    shared = tuple(f"-I{include}" for include in includes)
    units = [Unit(unit.file, (*recipe_flags(recipe, unit.file), *unit.flags, *shared)) for unit in units]
    what = f"compiling {recipe.source.name} for {toolchain.abi}"
    objects = compile_all(units, toolchain, work, (source, native_dir()), what, progress)
    # Windows limits a command's length.
    (work / "objects").write_text("\n".join(file.name for file in objects), encoding="utf-8")
    run_tool([zig_program(), "ar", "--format=gnu", "rcsD", str(folder / _ARCHIVE), "@objects"], work)
    if (work / "include").is_dir():
        (work / "include").rename(folder / "include")
    shutil.rmtree(work)


def units_of(part: Files, source: Path, work: Path) -> list[Unit]:
    files: set[Path] = set()
    for pattern in part.patterns:
        if not (matched := set(source.glob(pattern))):
            is_pinned = source.is_relative_to(cache_dir() / "sources")
            advice = ". Delete that folder to have it unpacked again" if is_pinned else ""
            raise BuildError(f"{source} has no {pattern}, which the recipe compiles{advice}")
        files |= matched
    files -= {file for pattern in part.without for file in source.glob(pattern)}
    if not part.patches:
        return [Unit(file, part.flags) for file in sorted(files)]
    copies = {file: work / "patched" / file.relative_to(source) for file in sorted(files)}
    return [
        Unit(patched_copy(f, part.patches, to), (f"-I{f.parent}", *part.flags)) for f, to in copies.items()
    ]


def patched_copy(file: Path, patches: Sequence[SourcePatch], copy: Path) -> Path:
    text = file.read_text(encoding="utf-8", errors="surrogateescape")
    for patch in patches:
        text, count = re.subn(patch.pattern, patch.replacement, text, flags=re.MULTILINE)
        if not count:
            raise BuildError(f"{file} has nothing that matches the patch {patch.pattern!r}")
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(text, encoding="utf-8", errors="surrogateescape")
    return copy
