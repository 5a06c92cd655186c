"""A user's Java library: its jars, beside the Java payload."""

import dataclasses
import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload import java
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import cached, renamed
from cryptobench.payload.dex import dex_jar
from cryptobench.payload.jdk import run_maven
from cryptobench.payload.provide import provide
from cryptobench.study.libraries import Origin

_BOUNCY_CASTLES_PROVIDER = "org.bouncycastle.jce.provider.BouncyCastleProvider"
_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
_SIGNATURE = re.compile(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)", re.IGNORECASE)
_JAR = "own.jar"
_DEX_JAR = "own-dex.jar"


def gather_jars(origin: Origin, scratch: Path, progress: BuildProgress) -> list[Path]:
    """Copies in the cache, which a build of the user's cannot overwrite in mid-run."""
    files = [*origin.jars, *(fetch_jar(coordinate, scratch, progress) for coordinate in origin.maven)]
    jars = [_kept(file, progress) for file in files]
    # Else the class would be found in a jar of ours, which would be measured under the user's name.
    wanted = origin.provider or _BOUNCY_CASTLES_PROVIDER
    entry = wanted.replace(".", "/") + ".class"
    if not any(entry in _entries(jar, file) for jar, file in zip(jars, files, strict=True)):
        raise BuildError(f"there is no class {wanted} in {', '.join(map(str, origin.jars + origin.maven))}")
    return jars


def fetch_jar(coordinate: str, scratch: Path, progress: BuildProgress) -> Path:
    def fill(folder: Path) -> None:
        progress(f"fetching {coordinate}")
        run_maven(folder, [_COPY_GOAL, f"-Dartifact={coordinate}", "-DoutputDirectory=."], coordinate)

    if coordinate.endswith("SNAPSHOT"):
        folder = scratch / coordinate.replace(":", "-")
        folder.mkdir()
        fill(folder)
    else:
        folder = cached("maven", [coordinate], fill, progress)
    return next(folder.glob("*.jar"))


def build_own_java(
    name: str, origin: Origin, jars: Sequence[Path], runtime: str, progress: BuildProgress
) -> Artifact:
    shared = provide("java", runtime, progress)
    payload, *bundled = shared.files
    if runtime == "art":
        files = [payload]
        for number, jar in enumerate(jars, 1):
            files.append(renamed(_dexed(jar, jars, progress), f"own-{name}-{number}-dex.jar", progress))
    elif origin.provider:
        files = [payload, *jars, *bundled]
    else:
        others = [file for file in bundled if file.name != java.BOUNCY_CASTLE_JAR]
        files = [payload, *(_unsigned(jar, progress) for jar in jars), *others]

    digest = hashlib.sha256()
    for jar in jars:
        digest.update(jar.read_bytes())
    named = ", ".join((*(jar.name for jar in origin.jars), *origin.maven))
    return dataclasses.replace(
        shared,
        files=tuple(files),
        version=named,
        build_flags=f"{named}; {shared.build_flags}",
        source_sha256=digest.hexdigest(),
    )


def _kept(file: Path, progress: BuildProgress) -> Path:
    content = file.read_bytes()

    def fill(folder: Path) -> None:
        (folder / _JAR).write_bytes(content)

    return cached("own-jar", [content], fill, progress) / _JAR


def _entries(jar: Path, shown: Path) -> list[str]:
    try:
        with zipfile.ZipFile(jar) as archive:
            return archive.namelist()
    except zipfile.BadZipFile:
        raise BuildError(f"{shown} is not a jar") from None


def _unsigned(jar: Path, progress: BuildProgress) -> Path:
    """As the bundled Bouncy Castle is, so that neither pays for checking a signature."""

    def fill(folder: Path) -> None:
        try:
            with zipfile.ZipFile(jar) as signed, zipfile.ZipFile(folder / _JAR, "w") as unsigned:
                for name in dict.fromkeys(signed.namelist()):
                    if not _SIGNATURE.fullmatch(name):
                        with signed.open(name) as source, unsigned.open(zipfile.ZipInfo(name), "w") as copy:
                            shutil.copyfileobj(source, copy)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise BuildError(f"its jar is damaged: {error}") from error

    return cached("own-jar-unsigned", [jar], fill, progress) / _JAR


def _dexed(jar: Path, class_path: Sequence[Path], progress: BuildProgress) -> Path:
    def fill(folder: Path) -> None:
        r8 = java.fetch_r8(progress)
        progress("dexing a library of the config (once; up to a minute)")
        others = [other for other in class_path if other != jar]
        dex_jar(r8, jar, others, folder / _DEX_JAR, with_resources=True)

    return cached("own-jar-dex", [jar, *class_path, java.d8_description()], fill, progress) / _DEX_JAR
