"""Compiles a user's build of a bundled library, by that library's recipe and with its adapter."""

import dataclasses
import json
import os
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.cache import Ingredient, cached
from cryptobench.payload.native.executable import adapter_units, source_files
from cryptobench.payload.native.library import (
    BuiltLibrary,
    build_library,
    build_part,
    built_library,
    native_dir,
    part_ingredients,
)
from cryptobench.payload.native.own_edits import apply_settings, unread_edits
from cryptobench.payload.native.own_flags import OwnFlags
from cryptobench.payload.native.own_objects import OwnCompiler
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.native.recipe import Files, Recipe
from cryptobench.payload.native.sources import fetch
from cryptobench.payload.native.toolchain import Toolchain
from cryptobench.scratch import scratch_folder

_NOTICE = "notice.json"


@dataclass(frozen=True)
class BaseBuild:
    adapter: list[Path]
    library: BuiltLibrary
    """Its headers are the pinned source's."""
    notice: str


def build_base(
    recipe: Recipe, source: OwnSource | None, flags: OwnFlags, toolchain: Toolchain, progress: BuildProgress
) -> BaseBuild:
    name, pinned = recipe.source.name, fetch(recipe.source, progress)
    is_as_bundled = not source and not flags.words

    def library_in(folder: Path, top: Path) -> BuiltLibrary:
        if is_as_bundled:
            return build_library(recipe, toolchain, progress)
        return built_library(recipe, top, [folder / f"part-{n}" for n in range(len(recipe.parts))])

    def compile_all(folder: Path, top: Path, used: Recipe) -> set[str]:
        compiler = OwnCompiler(flags)
        for number, part in enumerate(() if is_as_bundled else used.parts):
            (folder / f"part-{number}").mkdir()
            build_part(used, part, toolchain, top, progress, folder / f"part-{number}", compiler)
        units = adapter_units(used, library_in(folder, top), source_files(native_dir() / name))
        # The user's flags, such as -Wconversion, must not make errors of warnings in the adapter.
        units = [dataclasses.replace(unit, flags=(*unit.flags, "-Wno-error")) for unit in units]
        compiler(units, toolchain, folder, (top, native_dir()), f"compiling the {name} adapter", progress)
        return {name for file in compiler.read for name in _names_in_source(file, top, folder)}

    def fill(folder: Path) -> None:
        notice = ""
        if source is None:
            compile_all(folder, pinned, recipe)
        else:
            with scratch_folder(cache_dir()) as scratch:
                try:
                    top = copy_of(source, recipe, scratch)
                    used = _for_own_source(recipe, apply_settings(recipe, top, pinned, toolchain))
                    notice = unread_edits(top, pinned, compile_all(folder, top, used))
                except BuildError as error:
                    # The compiler names the copy, and the user wants the file to open.
                    raise BuildError(str(error).replace(str(scratch), str(source.path))) from error
        (folder / _NOTICE).write_text(json.dumps(notice), encoding="utf-8")

    ingredients: list[Ingredient] = [
        repr((source and source.sha256, flags.words, recipe.adapter_flags)),
        *flags.paths,
        native_dir() / "adapter.h",
        native_dir() / name,
        *(item for part in recipe.parts for item in part_ingredients(recipe, part, toolchain)),
    ]
    folder = cached(f"own-{name}-{toolchain.abi}", ingredients, fill, progress)
    notice = json.loads((folder / _NOTICE).read_bytes())
    return BaseBuild(sorted(folder.glob("*.o")), library_in(folder, pinned), notice)


def copy_of(source: OwnSource, recipe: Recipe, scratch: Path) -> Path:
    """The top folder of a copy."""
    listed = (name for part in recipe.parts if isinstance(part, Files) for name in part.patterns)
    top = source.copy(scratch, next((name for name in listed if "*" not in name), "Configure"))
    if (top / "configdata.pm").exists():
        raise BuildError(f"{source.path} is configured for another build. Run `make distclean` in it")
    return top


def _for_own_source(recipe: Recipe, more_flags: tuple[str, ...]) -> Recipe:
    """The payload must not hold the source's hash, or an edit of a comment would make another build."""
    adapter_flags = tuple(flag.replace(recipe.source.version, "own source") for flag in recipe.adapter_flags)
    return dataclasses.replace(recipe, flags=recipe.flags + more_flags, adapter_flags=adapter_flags)


def _names_in_source(file: Path, top: Path, folder: Path) -> list[str]:
    """A part compiles patched copies in PART/work/patched, and OpenSSL a whole copy in PART/work."""
    file = Path(os.path.normpath(file))
    if file.is_relative_to(top):
        return [file.relative_to(top).as_posix()]
    if not file.is_relative_to(folder):
        return []
    name = Path(*file.relative_to(folder).parts[2:]).as_posix().removeprefix("patched/")
    if file.suffix not in (".s", ".S"):
        return [name]
    # OpenSSL's assembly comes from a Perl script of the same name.
    return [name, (Path(name).parent / "asm" / f"{file.stem}.pl").as_posix()]
