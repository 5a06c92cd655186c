"""Every payload, on every CPU and runtime that the suite can give it."""

from dataclasses import dataclass

import pytest

from cryptobench.study.libraries import library_names


@dataclass(frozen=True)
class Platform:
    name: str
    abi: str | None = None
    emulator: tuple[str, ...] = ()
    has_aes: bool = True


JVM = Platform("jvm")
ART = Platform("art")
X86_64 = Platform("x86_64", "x86_64")
ARM64 = Platform("arm64", "arm64-v8a", ("qemu-aarch64", "-cpu", "cortex-a76"))
ARMV7 = Platform("armv7", "armeabi-v7a", ("qemu-arm", "-cpu", "max"))
# Named for the CPU, so that `-k x86_64` or `-k arm64` picks one platform.
QEMU64 = Platform("qemu64", "x86_64", ("qemu-x86_64", "-cpu", "qemu64"), has_aes=False)
CORTEX_A7 = Platform("cortex_a7", "armeabi-v7a", ("qemu-arm", "-cpu", "cortex-a7"), has_aes=False)
# Every arm64 model of qemu 7.2 has AES, so hide_hwcap.c hides it, and test_accel.py traces that none ran.
CORTEX_A53 = Platform("cortex_a53", "arm64-v8a", ("qemu-aarch64", "-cpu", "cortex-a53"), has_aes=False)


@dataclass(frozen=True)
class Target:
    library: str
    platform: Platform

    def __str__(self):
        return f"{self.library}-{self.platform.name}"


JAVA_TARGETS = [Target(library, JVM) for library in library_names("java")] + [
    Target(library, ART) for library in library_names("java") if library != "sunjce"
]
NATIVE_TARGETS = [
    Target(library, platform)
    for platform in (X86_64, ARM64, ARMV7, QEMU64, CORTEX_A7, CORTEX_A53)
    for library in library_names("native")
]
TARGETS = JAVA_TARGETS + NATIVE_TARGETS
LOOPS = [Target("sunjce", JVM), Target("platform", ART)] + [
    Target("boringssl", platform) for platform in (X86_64, ARM64, ARMV7, QEMU64)
]
"""One target for each build of a timing loop, and qemu's x86_64, which enters signal handlers misaligned."""
DIRECT = [target for target in TARGETS if target.platform in (JVM, X86_64)]
"""Those that run at the workstation's full speed."""


def on(targets):
    """Run a test with the `payload` of each target."""
    return pytest.mark.parametrize("payload", targets, ids=str, indirect=True)
