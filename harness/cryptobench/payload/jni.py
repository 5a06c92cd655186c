"""Builds the JNI library that `jni_copy` calls."""

import importlib.metadata
import platform
from pathlib import Path

from cryptobench.errors import MissingToolError, UsageError
from cryptobench.locations import bundled
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.toolchain import zig_program

_COMMON = ("-shared", "-O2", "-s", "-Wall", "-Wextra", "-Werror", "-fno-stack-protector")
# Android 5 reads only the old hash table, and Android 15 can run with 16 KiB pages.
_ELF = ("-fPIC", "-nostdlib", "-ffreestanding", "-Wl,--hash-style=both", "-Wl,-z,max-page-size=16384")
_ELF_NAME = "libcryptobench-jni.so"
_TARGETS = {
    "arm64-v8a": (_ELF_NAME, ("-target", "aarch64-linux-android", *_ELF)),
    "armeabi-v7a": (_ELF_NAME, ("-target", "arm-linux-androideabi", "-mcpu=generic+v7a+neon", *_ELF)),
    "x86_64": (_ELF_NAME, ("-target", "x86_64-linux-android", *_ELF)),
    "macos-arm64": ("libcryptobench-jni.dylib", ("-target", "aarch64-macos")),
    "macos-x86_64": ("libcryptobench-jni.dylib", ("-target", "x86_64-macos")),
    "windows-arm64": ("cryptobench-jni.dll", ("-target", "aarch64-windows-gnu")),
    "windows-x86_64": ("cryptobench-jni.dll", ("-target", "x86_64-windows-gnu")),
}
_SYSTEMS = {"Linux": "linux", "Darwin": "macos", "Windows": "windows"}
_CPUS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "arm64", "arm64": "arm64"}


def host_target() -> str:
    """The target whose library the workstation's JVM loads."""
    system, cpu = _SYSTEMS.get(platform.system()), _CPUS.get(platform.machine().lower())
    if not system or not cpu:
        raise MissingToolError(f"there is no JNI library for {platform.system()} on {platform.machine()}")
    if system == "linux":
        # With no libc, a phone's library suits any Linux.
        return "arm64-v8a" if cpu == "arm64" else cpu
    return f"{system}-{cpu}"


def build_jni(target: str, progress: BuildProgress) -> Artifact:
    """`target` is an ABI, or what `host_target` gives."""
    if target not in _TARGETS:
        raise UsageError(f"there is no JNI library for {target}. The targets are {', '.join(_TARGETS)}")
    name, target_flags = _TARGETS[target]
    source = bundled("device_payload") / "jni" / "copy.c"
    zig = zig_program()
    flags = (*target_flags, *_COMMON)
    description = " ".join((f"zig {importlib.metadata.version('ziglang')}", *flags))

    def fill(folder: Path) -> None:
        progress(f"building the JNI library for {target}")
        run_tool([zig, "cc", *flags, "-o", name, str(source)], folder)

    folder = cached(f"jni-{target}", [source, description], fill, progress)
    return Artifact(name="jni", target=target, files=(folder / name,), version="1", build_flags=description)
