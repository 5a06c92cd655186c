"""Builds a user's native library: another build of a base, the user's own functions, or both."""

import re
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import cached
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import header_flags, link_files, loop_objects
from cryptobench.payload.native.library import native_dir, recipe_flags
from cryptobench.payload.native.own_base import build_base
from cryptobench.payload.native.own_flags import OwnFlags
from cryptobench.payload.native.own_objects import OwnCompiler
from cryptobench.payload.native.own_source import OwnSource, commit_of_folder, sha256_of_files
from cryptobench.payload.native.recipe import Unit
from cryptobench.payload.native.toolchain import Toolchain, zig
from cryptobench.scratch import scratch_folder
from cryptobench.study.libraries import Library

_USES_CXX_RUNTIME = re.compile(rb"_ZNSt|_ZNKSt|_Znw[mj]|__gxx_personality|__cxa_guard")


def build_own_native(
    library: Library, source: OwnSource | None, abi: str, progress: BuildProgress
) -> Artifact:
    origin, toolchain = library.origin, zig(abi)
    assert origin
    flags = OwnFlags.read(origin.cflags, origin.folder, toolchain)
    recipe = recipe_for(library.base, abi) if library.base else None
    base = build_base(recipe, source, flags, toolchain, progress) if recipe else None
    archives = _archives(origin.link, abi)

    def unit(file: Path) -> Unit:
        of_base = (
            (*recipe_flags(recipe, file), *header_flags(recipe, base.library)) if recipe and base else ()
        )
        return Unit(file, (*(f"-I{folder}" for folder in origin.includes), *of_base))

    cache_dir().mkdir(parents=True, exist_ok=True)
    with scratch_folder(cache_dir()) as scratch:
        compiler, what = OwnCompiler(flags), f"compiling {library.name} for {abi}"
        theirs = compiler(
            list(map(unit, origin.sources)), toolchain, scratch, (origin.folder,), what, progress
        )
        inputs = [*loop_objects(toolchain, progress), *(base.adapter if base else ())]
        if origin.sources or archives:
            inputs += _glue(origin.functions, toolchain, scratch, progress, has_adapter=bool(base))
        inputs += (*theirs, *archives, *(base.library.archives if base else ()))
        contents = [file.read_bytes() for file in (*theirs, *archives)]
        # The table's weak references take nothing out of an archive.
        indexes = b"".join(_index_of(file) for file in archives if file.suffix != ".o")
        words = [f"-Wl,-u,{name}" for name in origin.functions if f"\0{name}\0".encode() in indexes]
        words += ["-lunwind"] * any(b"_Unwind_" in content for content in contents)
        cxx_runtime = bool(recipe and recipe.cxx_runtime) or any(map(_USES_CXX_RUNTIME.search, contents))
        # The user's assembly and archives may hold absolute addresses.
        has_assembly = any(file.suffix in (".s", ".S") for file in origin.sources)
        pie = (not recipe or recipe.pie) and not archives and not has_assembly
        name = f"cryptobench-{library.base or 'own'}-{library.name}"

        def link(folder: Path) -> None:
            progress(f"linking {library.name} for {abi}")
            link_files(toolchain, [*inputs, *words], folder / name, cxx_runtime=cxx_runtime, pie=pie)

        ingredients = [repr((name, toolchain.description, toolchain.link_flags, words, cxx_runtime, pie))]
        program = cached(f"own-program-{abi}", [*ingredients, *inputs], link, progress) / name

    if source:
        sha256, commit = source.sha256, source.commit
    elif own_files := [*origin.sources, *archives]:
        read = sorted(file for file in compiler.read if file.is_relative_to(origin.folder))
        sha256 = sha256_of_files(dict.fromkeys([*own_files, *read]))
        commit = commit_of_folder(origin.sources[0].parent) if origin.sources else None
    else:
        assert recipe
        sha256, commit = recipe.source.sha256, None
    of_recipe = (*recipe.flags, *recipe.cxx_flags, *recipe.options) if recipe else ()
    linked = ", ".join(file.name for file in archives)
    if recipe or origin.sources:
        version = recipe.source.version if recipe and not source else f"source {sha256[:12]}"
        build_flags = " ".join((toolchain.description, *of_recipe, *origin.cflags))
    else:
        version, build_flags = linked, f"the user's own build, linked by {toolchain.name}"
    return Artifact(
        name=library.name,
        target=abi,
        files=(program,),
        version=version,
        build_flags=build_flags,
        source_sha256=sha256,
        source_commit=commit,
        notices=(base.notice,) if base and base.notice else (),
    )


def _archives(link: Sequence[tuple[str, Path]], abi: str) -> list[Path]:
    archives = [file for its_abi, file in link if its_abi == abi]
    if link and not archives:
        raise BuildError(f"`link` names no file for {abi}. Add one, or leave out the devices of that ABI")
    return archives


def _index_of(file: Path) -> bytes:
    """The names that a GNU archive defines. In its first member they follow their count and offsets."""
    archive = file.read_bytes()
    if not archive.startswith(b"!<arch>\n/ "):
        raise BuildError(f"{file} is no static library for Linux, or lacks the index that `ar s` adds")
    index = archive[68 : 68 + int(archive[56:66])]
    return b"\0" + index[4 + 4 * int.from_bytes(index[:4]) :]


def _glue(
    functions: Sequence[str],
    toolchain: Toolchain,
    scratch: Path,
    progress: BuildProgress,
    *,
    has_adapter: bool,
) -> list[Path]:
    """The table by which the loop finds the functions. Without a base, also an adapter with no algorithm."""
    listed = "".join(f"F({number},{name})" for number, name in enumerate(functions))
    names = ["table.c", "large_files.c", *([] if has_adapter else ["adapter.c"])]
    flags = ("-std=gnu2x", f"-I{native_dir()}", f"-DCB_FUNCTIONS(F)={listed}")
    units = [Unit(native_dir() / "functions" / name, flags) for name in names]
    (scratch / "glue").mkdir()
    what = "compiling the table of functions"
    return OwnCompiler(OwnFlags())(units, toolchain, scratch / "glue", (native_dir(),), what, progress)
