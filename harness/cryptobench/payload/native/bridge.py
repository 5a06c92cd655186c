"""Links a native library and its adapter into a shared library that Java calls through JNI."""

from collections.abc import Sequence
from pathlib import Path

from cryptobench.locations import bundled
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import Ingredient, cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.compiler import compile_units
from cryptobench.payload.native.executable import adapter_units, source_files
from cryptobench.payload.native.library import build_library, native_dir, part_ingredients
from cryptobench.payload.native.recipe import Recipe, Unit
from cryptobench.payload.native.toolchain import Toolchain, zig_program

_FLAGS = (
    "-std=gnu2x",
    "-D_GNU_SOURCE",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-fno-builtin",
    "-fno-stack-protector",
)
_TARGETS = {
    "arm64-v8a": ("-target", "aarch64-linux-none"),
    "armeabi-v7a": ("-target", "arm-linux-eabihf", "-mcpu=generic+v7a+neon"),
    "x86_64": ("-target", "x86_64-linux-none"),
}
# Android 5 reads only the old hash table, and Android 15 can run with 16 KiB pages.
_LINK = (
    "-shared", "-nostdlib", "-O2", "-s", "-Wl,--gc-sections", "-Wl,--hash-style=both",
    "-Wl,-z,max-page-size=16384",
)  # fmt: skip


def build_bridge(recipe: Recipe, toolchain: Toolchain, progress: BuildProgress) -> Artifact:
    """It has the library's very archives, as its executable does, and needs no other shared library."""
    name, abi = f"{recipe.source.name}-jni", toolchain.abi
    files = [*source_files(bundled("device_payload") / "jni" / "bridge"), native_dir() / "loop" / "support.c"]
    adapter, output = native_dir() / recipe.source.name, f"libcryptobench-{name}.so"

    def link(folder: Path) -> None:
        library = build_library(recipe, toolchain, progress)
        units = [Unit(file, (*_FLAGS, f"-I{native_dir()}")) for file in files]
        units += adapter_units(recipe, library, source_files(adapter))
        roots = (library.source, bundled("device_payload"))
        own = compile_units(units, toolchain, folder, roots, f"compiling {name}", progress)
        link_shared(abi, [*own, *library.archives], ["Java_*"], folder / output, "-Wl,-z,defs")
        for file in own:
            file.unlink()

    ingredients: list[Ingredient] = [
        *files,
        adapter,
        native_dir() / "adapter.h",
        *(item for part in recipe.parts for item in part_ingredients(recipe, part, toolchain)),
        repr((recipe.adapter_flags, _FLAGS, _TARGETS[abi], _LINK)),
    ]
    folder = cached(f"{name}-{abi}", ingredients, link, progress)
    flags = " ".join((toolchain.description, *recipe.flags, *recipe.cxx_flags, *recipe.options))
    return Artifact(
        name=name, target=abi, files=(folder / output,), version=recipe.source.version, build_flags=flags
    )


def link_shared(abi: str, inputs: Sequence[Path], exports: Sequence[str], output: Path, *flags: str) -> None:
    """Stripped, and without the code that `exports` do not reach."""
    script = output.with_suffix(".exports")
    script.write_text(f"{{global: {'; '.join(exports)}; local: *;}};\n", encoding="utf-8")
    grouped = ("-Wl,--start-group", *map(str, inputs), "-Wl,--end-group")
    command = [zig_program(), "cc", *_TARGETS[abi], *_LINK, f"-Wl,--version-script={script.name}", *flags]
    run_tool([*command, *grouped, "-o", output.name], output.parent)
    script.unlink()
