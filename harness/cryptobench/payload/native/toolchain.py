"""The compilers: zig for payloads, and the system's for checks that need a sanitizer's runtime."""

import importlib.metadata
import importlib.util
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import MissingToolError, UsageError
from cryptobench.payload.native.commands import run_tool

_TARGETS = {
    "arm64-v8a": ("-target", "aarch64-linux-musl", "-mcpu=generic"),
    "armeabi-v7a": ("-target", "arm-linux-musleabihf", "-mcpu=generic+v7a+vfp3+d32+neon+thumb2"),
    "x86_64": ("-target", "x86_64-linux-musl", "-mcpu=x86_64"),
}
_COMPILE = ("-O2", "-DNDEBUG", "-g0", "-fPIE", "-ffunction-sections", "-fdata-sections")
# Android 15 can run with 16 KiB pages.
_LINK = ("-static", "-s", "-Wl,--gc-sections", "-Wl,-z,max-page-size=16384")
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g")


@dataclass(frozen=True, kw_only=True)
class Toolchain:
    name: str
    """With its version. Unlike the commands, it holds no path."""
    abi: str
    cc: tuple[str, ...]
    cxx: tuple[str, ...]
    target: tuple[str, ...] = ()
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]

    @property
    def description(self) -> str:
        return " ".join((self.name, *self.target, *self.compile_flags))


def zig(abi: str) -> Toolchain:
    if abi not in _TARGETS:
        raise UsageError(f"there is no native payload for {abi}. The ABIs are {', '.join(_TARGETS)}")
    program = zig_program()
    return Toolchain(
        name=f"zig {importlib.metadata.version('ziglang')}",
        abi=abi,
        cc=(program, "cc"),
        cxx=(program, "c++"),
        target=_TARGETS[abi],
        compile_flags=_COMPILE,
        link_flags=_LINK,
    )


def zig_program() -> str:
    """The executable itself: `python -m ziglang` would start an interpreter for every file."""
    package = importlib.util.find_spec("ziglang")
    if not package or not package.origin:
        raise MissingToolError(
            "the native payload is built with zig. Install it: pip install ziglang==0.15.2"
        )
    return str(Path(package.origin).with_name("zig.exe" if os.name == "nt" else "zig"))


def system_gcc(flags: tuple[str, ...] = SANITIZERS) -> Toolchain:
    """For an x86_64 Linux workstation. It links against glibc."""
    if not (shutil.which("gcc") and shutil.which("g++")):
        raise MissingToolError("a build with sanitizers needs gcc and g++. Install them")
    return Toolchain(
        name=f"gcc {run_tool(['gcc', '-dumpfullversion']).strip()}",
        abi="x86_64",
        cc=("gcc",),
        cxx=("g++",),
        compile_flags=("-O1", "-fPIE", "-ffunction-sections", "-fdata-sections", *flags),
        link_flags=("-pthread", "-Wl,--gc-sections", *flags),
    )
