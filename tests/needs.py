"""Skips for the tests that need root or a system package. Each gives the line that would enable the test."""

import shutil

import pytest

from cryptobench.devices.host import Workstation

_DEBIAN_PACKAGES = {
    "kpsewhich": "texlive-binaries",
    "pdffonts": "poppler-utils",
    "pdflatex": "texlive-latex-recommended texlive-fonts-recommended texlive-publishers lmodern",
    "pdftoppm": "poppler-utils",
    "pdftotext": "poppler-utils",
    "qemu-aarch64": "qemu-user",
    "qemu-arm": "qemu-user",
    "qemu-x86_64": "qemu-user",
    "readelf": "binutils",
    "taskset": "util-linux",
}
EMULATORS = {"x86_64": "qemu-x86_64", "arm64-v8a": "qemu-aarch64", "armeabi-v7a": "qemu-arm"}
AS_ROOT = "sudo .ci/run"


def tool(name: str) -> str:
    """The program's path."""
    package = _DEBIAN_PACKAGES.get(name, name)
    return shutil.which(name) or pytest.skip(f"{name} is missing. To enable: sudo apt-get install {package}")


def runnable_abis() -> list[str]:
    """Each ABI's payloads take many minutes to build, so the tests leave out those that nothing can run."""
    own = Workstation().info.abis
    return [abi for abi, emulator in EMULATORS.items() if abi in own or shutil.which(emulator)]


def payloads_for(*abis: str) -> None:
    for abi in set(abis) - set(runnable_abis()):
        tool(EMULATORS[abi])
