"""Measures what each library adds to a minimal APK, and writes study/app_sizes.toml.

It needs aapt2 and Android's framework-res.apk, which Debian has as `aapt` and `android-framework-res`.
Arguments name the libraries to measure anew. The others keep their figures.
"""

import dataclasses
import json
import shutil
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from cryptobench.payload.artifact import ABIS
from cryptobench.payload.commands import run_tool
from cryptobench.payload.java import BOUNCY_CASTLE_JAR, TINK_JAR, fetch_r8, version_of
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.bridge import link_shared
from cryptobench.payload.native.library import build_library
from cryptobench.payload.native.toolchain import zig
from cryptobench.payload.provide import provide
from cryptobench.study.app_sizes import EVERY_ABI, TABLE, Sizes, measured_sizes

APP = Path(__file__).with_name("app")
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
NATIVE_USES = tomllib.loads((APP / "uses.toml").read_text(encoding="utf-8"))
JAVA_SETS = {
    "tink": ("files", "aead files key-agreement signing"),
    "bouncycastle": ("password", "aead hashing key-agreement password signing"),
}
_LIKELY_SETS = ("key-agreement password", "files password", "files key-agreement password")
_MANIFEST = '<manifest package="app.minimal"><application/></manifest>'
_PROVIDER_RULES = (
    "-keep class org.bouncycastle.jcajce.provider.** { public <init>(...); }",
    "-keep class org.bouncycastle.pqc.jcajce.provider.** { public <init>(...); }",
)


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def added_bytes(folder: Path, files: Mapping[str, Path]) -> int:
    """By how much an APK grows with these files, which are compressed as for a download."""
    empty, full = folder / "empty.apk", folder / "full.apk"
    if not empty.exists():
        (folder / "AndroidManifest.xml").write_text(_MANIFEST, encoding="utf-8")
        run_tool(
            ["aapt2", "link", "-I", str(FRAMEWORK), "--manifest", "AndroidManifest.xml", "-o", empty.name],
            folder,
        )
    shutil.copyfile(empty, full)
    with zipfile.ZipFile(full, "a", zipfile.ZIP_DEFLATED) as apk:
        for name, file in files.items():
            apk.write(file, name)
    return full.stat().st_size - empty.stat().st_size


def native_bytes(folder: Path, library: str, abi: str, purposes: Iterable[str]) -> int:
    archives = build_library(recipe_for(library, abi), zig(abi), say).archives
    functions = [name for use in ("always", *purposes) for name in NATIVE_USES[library][use].split()]
    output = folder / "libapp.so"
    link_shared(abi, archives, functions, output, "-Wl,-z,notext", *(f"-Wl,-u,{name}" for name in functions))
    return added_bytes(folder, {f"lib/{abi}/{output.name}": output})


def java_bytes(folder: Path, library: str, purposes: Sequence[str]) -> int:
    jar_name, uses = (TINK_JAR, "TinkUses") if library == "tink" else (BOUNCY_CASTLE_JAR, "BouncyCastleUses")
    jar = next(file for file in provide("java", "jvm", say).files if file.name == jar_name)
    home, classes, output = jdk_home(), folder / f"{uses}.class", Path(tempfile.mkdtemp(dir=folder))
    if not classes.exists():
        javac = [str(home / "bin" / "javac"), "--release", "8", "-cp", str(jar), "-d", str(folder)]
        run_tool([*javac, str(APP / f"{uses}.java")])

    kept = " ".join(f"public static *** {purpose.replace('-', '_')}(...);" for purpose in purposes)
    rules = [f"-keep class {uses} {{ {kept} }}", "-dontwarn **"]
    rules += _PROVIDER_RULES if library == "bouncycastle" and "aead" in purposes else ()
    with zipfile.ZipFile(jar) as archive:
        # An app's build applies the rules that a library brings.
        rules += [archive.read(name).decode() for name in archive.namelist() if name.endswith(".pro")]
    (folder / "rules.pro").write_text("\n".join(rules), encoding="utf-8")
    r8 = [
        str(home / "bin" / "java"),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        str(fetch_r8(say)),
        "com.android.tools.r8.R8",
    ]
    options = [
        "--release",
        "--min-api",
        "23",
        "--lib",
        str(home),
        "--pg-conf",
        "rules.pro",
        "--no-data-resources",
    ]
    run_tool([*r8, *options, "--output", str(output), str(classes), str(jar)], folder)
    return added_bytes(folder, {dex.name: dex for dex in output.glob("*.dex")})


def measure(folder: Path, library: str) -> Sizes:
    if library in JAVA_SETS:
        sizes = {names: java_bytes(folder, library, names.split()) for names in JAVA_SETS[library]}
        return Sizes(name=library, version=version_of(library), by_abi={EVERY_ABI: sizes})
    purposes = sorted(NATIVE_USES[library].keys() - {"always"})
    sets = [*purposes, *(it for it in _LIKELY_SETS if set(it.split()) <= set(purposes)), " ".join(purposes)]
    by_abi = {abi: {it: native_bytes(folder, library, abi, it.split()) for it in sets} for abi in ABIS}
    return Sizes(name=library, version=recipe_for(library, ABIS[0]).source.version, by_abi=by_abi)


def write(table: Mapping[str, Sizes]) -> None:
    lines = ["# Bytes that a minimal APK grows by. Written by `python -m tests.benchmarks.app_sizes`."]
    for name, version, by_abi in (dataclasses.astuple(table[name]) for name in sorted(table)):
        lines += ["", f"[{name}]", f"version = {json.dumps(version)}"]
        for abi, sizes in by_abi.items():
            lines += ["", f"[{name}.by_abi.{abi}]", *(f'"{names}" = {size}' for names, size in sizes.items())]
    TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in sys.argv[1:] or (*JAVA_SETS, *NATIVE_USES):
            say(f"measuring {each}")
            measured = measure(Path(scratch), each)
            measured_sizes.cache_clear()
            write(measured_sizes() | {each: measured})
