"""Skips for the tests that need root or a system package. Each gives the line that would enable the test."""

import shutil

import pytest

_DEBIAN_PACKAGES = {
    "pdffonts": "poppler-utils",
    "pdflatex": "texlive-latex-recommended texlive-fonts-recommended texlive-publishers lmodern",
    "pdftoppm": "poppler-utils",
    "pdftotext": "poppler-utils",
    "qemu-aarch64": "qemu-user",
    "qemu-arm": "qemu-user",
    "qemu-x86_64": "qemu-user",
    "taskset": "util-linux",
}
AS_ROOT = "sudo .ci/run"


def tool(name):
    """The program's path."""
    package = _DEBIAN_PACKAGES.get(name, name)
    return shutil.which(name) or pytest.skip(f"{name} is missing. To enable: sudo apt-get install {package}")
