"""The compiler of the payloads, and its flags for each ABI."""

import importlib.metadata
import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import MissingToolError, UsageError

_TARGETS = {
    "arm64-v8a": ("-target", "aarch64-linux-musl", "-mcpu=generic"),
    "armeabi-v7a": ("-target", "arm-linux-musleabihf", "-mcpu=generic+v7a+vfp3+d32+neon+thumb2"),
    "x86_64": ("-target", "x86_64-linux-musl", "-mcpu=x86_64"),
}
_COMPILE = ("-O2", "-DNDEBUG", "-g0", "-fPIE", "-ffunction-sections", "-fdata-sections")
# Android 15 can run with 16 KiB pages.
_LINK = ("-static", "-s", "-Wl,--gc-sections", "-Wl,-z,max-page-size=16384")
# Else zig builds a sanitizer's runtime that no object calls.
_LINK_SOONER = ("-fno-sanitize=undefined",)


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
        link_flags=(*_LINK, *_LINK_SOONER),
    )


def zig_program() -> str:
    """The executable itself: `python -m ziglang` would start an interpreter for every file."""
    package = importlib.util.find_spec("ziglang")
    if not package or not package.origin:
        raise MissingToolError(
            "the native payload is built with zig. Install it: pip install ziglang==0.15.2"
        )
    return str(Path(package.origin).with_name("zig.exe" if os.name == "nt" else "zig"))
