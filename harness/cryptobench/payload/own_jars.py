"""A user's Java library: its jars and their native code, beside the Java payload."""

import dataclasses
import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from cryptobench.errors import BuildError
from cryptobench.payload import java
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import cached, renamed
from cryptobench.payload.dex import dex_jar
from cryptobench.payload.own_maven import fetch_all
from cryptobench.payload.provide import provide
from cryptobench.study.libraries import Library, Origin

_BOUNCY_CASTLES_PROVIDER = "org.bouncycastle.jce.provider.BouncyCastleProvider"
_SIGNATURE = re.compile(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)", re.IGNORECASE)
_IN_AN_AAR = re.compile(r"classes\.jar|libs/[\w.+-]+\.jar|jni/[\w-]+/[\w.+-]+\.so", re.ASCII)
_JAR = "own.jar"
_DEX_JAR = "own-dex.jar"
_APART = "apart-"
"""Begins the name of a jar that gets the user's own class loader."""
_NATIVE_FOLDER = ".libs"


@dataclass(frozen=True)
class OwnJars:
    """Copies in the cache, which a build of the user's cannot overwrite in mid-run."""

    jars: tuple[Path, ...]
    native: tuple[Path, ...]
    """Each is in a folder that is named for its ABI."""


def gather_jars(library: Library, origin: Origin, scratch: Path, progress: BuildProgress) -> OwnJars:
    files = [*origin.jars, *fetch_all(origin.maven, scratch, progress)]
    folders = [_unpacked(file, progress) for file in files]
    jars = [jar for folder in folders for jar in sorted(folder.rglob("*.jar"))]
    native = [file for folder in folders for file in sorted(folder.glob("jni/*/*.so"))]
    # Else the class would be found elsewhere, and be measured under the user's name.
    wanted = _BOUNCY_CASTLES_PROVIDER if library.base else origin.provider
    if wanted and not any(wanted.replace(".", "/") + ".class" in _classes(jar) for jar in jars):
        raise BuildError(f"there is no class {wanted} in {', '.join(map(str, origin.jars + origin.maven))}")
    return OwnJars(tuple(jars), tuple(native))


def build_own_java(
    library: Library, own: OwnJars, runtime: str, abi: str | None, progress: BuildProgress
) -> Artifact:
    shared = provide("java", runtime, progress)
    payload, *bundled = shared.files
    # The payload calls Bouncy Castle's own API, so another build of it takes its place on the class path.
    prefix = "own-" if library.base else _APART
    if runtime == "art":
        jars, bundled, suffix = [_dexed(jar, own.jars, progress) for jar in own.jars], [], "-dex.jar"
    elif library.base:
        jars, suffix = [_unsigned(jar, progress) for jar in own.jars], ".jar"
        bundled = [file for file in bundled if file.name != java.BOUNCY_CASTLE_JAR]
    else:
        jars, suffix = list(own.jars), ".jar"
    jars = [renamed(jar, f"{prefix}{library.name}-{n}{suffix}", progress) for n, jar in enumerate(jars, 1)]

    native = [file for file in own.native if file.parent.name == abi]
    if abi and own.native and not native and runtime == "art":
        abis = ", ".join(sorted({file.parent.name for file in own.native}))
        raise BuildError(f"its native code is for {abis}, and this phone needs {abi}")
    digest = hashlib.sha256()
    for file in (*own.jars, *own.native):
        digest.update(file.read_bytes())
    origin = library.origin
    assert origin
    named = ", ".join((*(jar.name for jar in origin.jars), *origin.maven))
    provider = f"provider {origin.provider}; " if origin.provider else ""
    return dataclasses.replace(
        shared,
        files=(payload, *jars, *bundled, *_in_one_folder(native, library.name, progress)),
        version=named,
        build_flags=f"{named}; {provider}{shared.build_flags}",
        source_sha256=digest.hexdigest(),
    )


def class_paths(paths: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The payload's own class path, and the variable that gives it the rest of an artifact's files."""
    apart = [path for path in paths if PurePath(path).name.startswith(_APART) or path.endswith(".so")]
    return [path for path in paths if path not in apart], {
        "CRYPTOBENCH_OWN_CODE": "|".join(apart)
    } if apart else {}


def _unpacked(file: Path, progress: BuildProgress) -> Path:
    content = file.read_bytes()

    def fill(folder: Path) -> None:
        (folder / _JAR).write_bytes(content)
        try:
            with zipfile.ZipFile(folder / _JAR) as archive:
                names = archive.namelist()
                is_aar = "classes.jar" in names or {"AndroidManifest.xml", "R.txt"}.issubset(names)
                if is_aar:
                    archive.extractall(folder, [name for name in names if _IN_AN_AAR.fullmatch(name)])
            if is_aar:
                (folder / _JAR).unlink()
            for jar in folder.rglob("*.jar"):
                _classes(jar)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise BuildError(f"{file} is not a jar or an AAR, or it is damaged: {error}") from None

    return cached("own-jars", [content], fill, progress)


def _classes(jar: Path) -> list[str]:
    with zipfile.ZipFile(jar) as archive:
        return [name for name in archive.namelist() if name.endswith(".class")]


def _in_one_folder(files: Sequence[Path], library: str, progress: BuildProgress) -> list[Path]:
    """They find each other by name, so they keep their names. Of two with one name, the first counts."""
    name = f"own-{library}{_NATIVE_FOLDER}"

    def fill(folder: Path) -> None:
        (folder / name).mkdir()
        for file in reversed(files):
            shutil.copyfile(file, folder / name / file.name)

    return sorted((cached("own-jni", [name, *files], fill, progress) / name).iterdir()) if files else []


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
    others = _needed_by(jar, class_path)

    def fill(folder: Path) -> None:
        r8 = java.fetch_r8(progress)
        progress(f"preparing {jar.name} for Android (once; up to a minute)")
        dex_jar(r8, jar, others, folder / _DEX_JAR, with_resources=True)

    return cached("own-jar-dex", [jar, *others, java.d8_description()], fill, progress) / _DEX_JAR


def _needed_by(jar: Path, class_path: Sequence[Path]) -> list[Path]:
    """Only these bear on its dex code, so an edit of the user's jar does not dex Kotlin's library again."""
    needed = [jar]
    for user in needed:  # The list grows meanwhile.
        if not (rest := [other for other in class_path if other not in needed]):
            break
        with zipfile.ZipFile(user) as archive:
            code = b"".join(archive.read(name) for name in _classes(user))
        for other in rest:
            packages = {name.rpartition("/")[0] for name in _classes(other) if "module-info" not in name}
            needed += [other] * any(package.encode() in code for package in packages)
    return needed[1:]
