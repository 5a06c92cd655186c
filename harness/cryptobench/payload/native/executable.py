"""Links the timing loop, an adapter and its library."""

import functools
from collections.abc import Sequence
from pathlib import Path

from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import Ingredient, cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.compiler import CXX_SUFFIXES, compile_units
from cryptobench.payload.native.library import (
    BuiltLibrary,
    build_library,
    native_dir,
    part_ingredients,
    recipe_flags,
)
from cryptobench.payload.native.recipe import Recipe, Unit
from cryptobench.payload.native.toolchain import Toolchain
from cryptobench.payload.together import together
from cryptobench.scratch import scratch_folder

_WARNINGS = ("-Wall", "-Wextra", "-Werror")


def build_executable(
    recipe: Recipe,
    toolchain: Toolchain,
    progress: BuildProgress,
    *,
    adapter: Sequence[Path] | None = None,
    library_toolchain: Toolchain | None = None,
) -> Artifact:
    """`adapter` replaces the library's own adapter files. `library_toolchain` defaults to `toolchain`."""
    name, abi = recipe.source.name, toolchain.abi
    for_library = library_toolchain or toolchain
    own = native_dir() / name
    files = list(adapter or source_files(own))

    headers = (recipe.source.sha256, recipe.includes, recipe.options)
    adapter_ingredients: list[Ingredient] = [
        repr((toolchain.description, headers, recipe.flags, recipe.cxx_flags, recipe.adapter_flags)),
        native_dir() / "adapter.h",
        own,
        *files,
    ]

    def compile_adapter(library: BuiltLibrary, say: BuildProgress, folder: Path) -> None:
        units, roots = adapter_units(recipe, library, files), (library.source, native_dir())
        compile_units(units, toolchain, folder, roots, f"compiling the {name} adapter", say)

    def adapter_and_library(say: BuildProgress) -> list[Path]:
        library = build_library(recipe, for_library, say)
        fill = functools.partial(compile_adapter, library, say)
        objects = sorted(cached(f"{name}-{abi}-adapter", adapter_ingredients, fill, say).glob("*.o"))
        return [*objects, *library.archives]

    def loop_and_runtime(say: BuildProgress) -> list[Path]:
        _build_runtime(recipe, toolchain, say)
        return loop_objects(toolchain, say)

    def link(folder: Path) -> None:
        library, loop = together([adapter_and_library, loop_and_runtime], progress)
        progress(f"linking {name} for {abi}")
        link_program(recipe, toolchain, [*loop, *library], folder / f"cryptobench-{name}")

    ingredients: list[Ingredient] = [
        *_loop_ingredients(toolchain),
        *adapter_ingredients,
        *(item for part in recipe.parts for item in part_ingredients(recipe, part, for_library)),
        repr((toolchain.link_flags, recipe.cxx_runtime, recipe.pie)),
    ]
    folder = cached(f"{name}-{abi}", ingredients, link, progress)
    return Artifact(
        name=name,
        target=abi,
        files=(folder / f"cryptobench-{name}",),
        version=recipe.source.version,
        build_flags=" ".join((toolchain.description, *recipe.flags, *recipe.cxx_flags, *recipe.options)),
    )


def _build_runtime(recipe: Recipe, toolchain: Toolchain, progress: BuildProgress) -> None:
    """zig builds its C and C++ libraries at the first link. An empty program has it do so beside the rest."""
    progress(f"building the C library for {toolchain.abi}")
    with scratch_folder() as folder:
        (folder / "empty.c").write_text("int main(void) { return 0; }\n", encoding="utf-8")
        objects = compile_units([Unit(folder / "empty.c")], toolchain, folder, (), "", lambda _: None)
        link_program(recipe, toolchain, objects, folder / "empty")


def adapter_units(recipe: Recipe, library: BuiltLibrary, files: Sequence[Path]) -> list[Unit]:
    flags = (*_WARNINGS, *recipe.adapter_flags, f"-I{native_dir()}", *header_flags(recipe, library))
    return [Unit(file, (*_dialect(file), *recipe_flags(recipe, file), *flags)) for file in files]


def header_flags(recipe: Recipe, library: BuiltLibrary) -> tuple[str, ...]:
    """As system headers, the library's are exempt from our warnings."""
    return (f"-I{native_dir() / recipe.source.name}", *(f"-isystem{path}" for path in library.includes))


def link_program(recipe: Recipe, toolchain: Toolchain, inputs: Sequence[Path], program: Path) -> None:
    link_files(toolchain, inputs, program, cxx_runtime=recipe.cxx_runtime, pie=recipe.pie)


def link_files(
    toolchain: Toolchain, inputs: Sequence[Path | str], program: Path, *, cxx_runtime: bool, pie: bool
) -> None:
    driver = toolchain.cxx if cxx_runtime else toolchain.cc
    flags = (*toolchain.target, *toolchain.link_flags, "-pie" if pie else "-no-pie")
    grouped = ("-Wl,--start-group", *map(str, inputs), "-Wl,--end-group")
    run_tool([*driver, *flags, *grouped, "-lm", "-o", program.name], program.parent)


def _dialect(file: Path) -> tuple[str, ...]:
    """C23 lets a callback leave unnamed the parameters that it does not use."""
    return ("-std=gnu2x",) if file.suffix == ".c" else ()


def source_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.suffix in (".c", *CXX_SUFFIXES))


def _loop_ingredients(toolchain: Toolchain) -> list[Ingredient]:
    return [toolchain.description, native_dir() / "adapter.h", native_dir() / "loop"]


def loop_objects(toolchain: Toolchain, progress: BuildProgress) -> list[Path]:
    def compile_loop(folder: Path) -> None:
        flags = ("-std=c11", "-D_GNU_SOURCE", "-D_FILE_OFFSET_BITS=64", *_WARNINGS, f"-I{native_dir()}")
        units = [Unit(file, flags) for file in source_files(native_dir() / "loop")]
        compile_units(units, toolchain, folder, (native_dir(),), "compiling the timing loop", progress)

    folder = cached(f"loop-{toolchain.abi}", _loop_ingredients(toolchain), compile_loop, progress)
    return sorted(folder.glob("*.o"))
