"""Turns jars into dex jars, for Android's runtime."""

import struct
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from cryptobench.payload.commands import run_tool
from cryptobench.payload.jdk import jdk_home

D8_FLAGS = ("--release", "--min-api", "21")
_LOCAL_HEADER_BYTES = 30
_ALIGNMENT_FIELD = 0xD935


def dex_jar(
    r8: Path, jar: Path, class_path: Sequence[Path], output: Path, *, with_resources: bool = False
) -> None:
    home = jdk_home()
    # D8 ends before the JIT's second tier would pay off.
    d8 = [str(home / "bin" / "java"), "-XX:TieredStopAtLevel=1", "-cp", str(r8), "com.android.tools.r8.D8"]
    others = [word for other in class_path for word in ("--classpath", str(other))]
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        run_tool([*d8, *D8_FLAGS, "--lib", str(home), *others, "--output", folder, str(jar)])
        pack(sorted(Path(folder).glob("*.dex")), output)
    if with_resources:
        _add_resources(jar, output)


def _add_resources(jar: Path, output: Path) -> None:
    """As an app's build does. The manifest and signatures are about the classes, and stay behind."""
    with zipfile.ZipFile(jar) as source, zipfile.ZipFile(output, "a") as archive:
        for name in dict.fromkeys(source.namelist()):
            if not name.endswith((".class", ".dex", "/")) and name.rpartition("/")[0] != "META-INF":
                archive.writestr(zipfile.ZipInfo(name), source.read(name))


def pack(dex_files: Sequence[Path], output: Path) -> None:
    """Uncompressed and aligned to 4 bytes, so that ART maps them and no process has to inflate them."""
    with output.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
        for dex in dex_files:
            member = zipfile.ZipInfo(dex.name)
            padding = -(file.tell() + _LOCAL_HEADER_BYTES + len(dex.name) + 6) % 4
            member.extra = struct.pack("<HHH", _ALIGNMENT_FIELD, 2 + padding, 4) + bytes(padding)
            archive.writestr(member, dex.read_bytes())
