"""Builds the Java payload: jars for the workstation's JVM, and dex jars for a phone's ART."""

import functools
import re
import shutil
import zipfile
from pathlib import Path

from cryptobench.errors import MissingToolError, UsageError
from cryptobench.locations import bundled
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import cached
from cryptobench.payload.dex import D8_FLAGS, dex_jar
from cryptobench.payload.jdk import run_maven
from cryptobench.payload.together import together

RUNTIMES = ("jvm", "art")
# HotSpot uses the CPU's AES, carry-less multiply and SHA instructions for a whole message only once its
# second tier has compiled these callers, after 5,000 calls. Until then a long message runs steadily, and
# up to 40 times slower, which warm-up would take for settled.
_INTRINSIC_CALLERS = (
    "com.sun.crypto.provider.CipherBlockChaining::decrypt",
    "com.sun.crypto.provider.CipherBlockChaining::encrypt",
    "com.sun.crypto.provider.CounterMode::crypt",
    "com.sun.crypto.provider.ElectronicCodeBook::decrypt",
    "com.sun.crypto.provider.ElectronicCodeBook::encrypt",
    "com.sun.crypto.provider.GaloisCounterMode::implGCMCrypt",
    "com.sun.crypto.provider.GHASH::processBlocks*",
    "com.sun.crypto.provider.GHASH::update",
    "com.sun.crypto.provider.Poly1305::engineUpdate",
    "sun.security.provider.DigestBase::implCompressMultiBlock",
)
JVM_OPTIONS = (
    # The collector with no threads that run beside the measuring one.
    "-XX:+UseSerialGC",
    # A small young generation keeps a streamed cell small; the rest is for AEADs that hold a whole message.
    "-Xmn16m",
    "-Xms64m",
    "-Xmx1g",
    "-XX:-UsePerfData",
    "-XX:CompileCommand=quiet",
    *(f"-XX:CompileCommand=CompileThresholdScaling,{method},0.001" for method in _INTRINSIC_CALLERS),
)

_PAYLOAD = "cryptobench.jar"
BOUNCY_CASTLE_JAR = "bcprov-jdk15to18.jar"
_CONSCRYPT = "conscrypt-openjdk-uber.jar"
TINK_JAR = "tink-android.jar"
_JAVAC = "javac --release 8"


def build_java(runtime: str, progress: BuildProgress) -> Artifact:
    if runtime not in RUNTIMES:
        raise UsageError(f"there is no Java payload for {runtime}. The runtimes are {', '.join(RUNTIMES)}")
    version = f"Bouncy Castle {version_of('bouncycastle')}, Tink {version_of('tink')}"
    files: tuple[Path, ...]
    if runtime == "jvm":
        folder = _jars(progress)
        files = (folder / _PAYLOAD, folder / BOUNCY_CASTLE_JAR, folder / _CONSCRYPT, folder / TINK_JAR)
        version += f", Conscrypt {version_of('conscrypt')}"
        flags = f"{_JAVAC}; java {' '.join(JVM_OPTIONS)}"
    else:
        bouncy_castle = functools.partial(_library_dex, "bouncycastle", "Bouncy Castle", BOUNCY_CASTLE_JAR)
        tink = functools.partial(_library_dex, "tink", "Tink", TINK_JAR)
        files = tuple(together([_payload_dex, bouncy_castle, tink], progress))
        flags = f"{_JAVAC}; {d8_description()}"
    return Artifact(name="java", target=runtime, files=files, version=version, build_flags=flags)


def _project() -> Path:
    return bundled("device_payload") / "java"


def _sources() -> list[Path]:
    return [_project() / "pom.xml", _project() / "src"]


def version_of(part: str) -> str:
    pom = (_project() / "pom.xml").read_text(encoding="utf-8")
    return str(re.findall(rf"<{part}\.version>(.+?)<", pom)[0])


def d8_description() -> str:
    return " ".join((f"D8 {version_of('r8')}", *D8_FLAGS))


def _jars(progress: BuildProgress) -> Path:
    def fill(folder: Path) -> None:
        progress("building the Java payload with Maven")
        # A copy, since an installed package may be read-only.
        project = folder / "project"
        shutil.copytree(_project() / "src", project / "src", copy_function=shutil.copyfile)
        shutil.copyfile(_project() / "pom.xml", project / "pom.xml")
        run_maven(project, ["package"])
        for name in (_PAYLOAD, _CONSCRYPT, TINK_JAR):
            (project / "target" / name).rename(folder / name)
        _copy_unsigned(project / "target" / BOUNCY_CASTLE_JAR, folder / BOUNCY_CASTLE_JAR)
        shutil.rmtree(project, ignore_errors=True)

    return cached("java-jvm", _sources(), fill, progress)


def _copy_unsigned(jar: Path, output: Path) -> None:
    """Checking Bouncy Castle's signature would cost every process most of a second, whatever its library."""
    with zipfile.ZipFile(jar) as signed, zipfile.ZipFile(output, "w") as unsigned:
        for name in signed.namelist():
            if not name.startswith("META-INF/"):
                unsigned.writestr(zipfile.ZipInfo(name), signed.read(name))


def fetch_r8(progress: BuildProgress) -> Path:
    def fill(folder: Path) -> None:
        progress("fetching D8")
        shutil.copyfile(_project() / "pom.xml", folder / "pom.xml")
        try:
            run_maven(folder, ["dependency:copy@r8"])
        except MissingToolError:
            run_maven(folder, ["--activate-profiles", "google", "dependency:copy@r8"])

    return cached("r8", [version_of("r8")], fill, progress) / "target" / "r8.jar"


def _payload_dex(progress: BuildProgress) -> Path:
    name = "cryptobench-dex.jar"

    def fill(folder: Path) -> None:
        jars, r8 = _jars(progress), fetch_r8(progress)
        progress("dexing the Java payload")
        libraries = [jars / BOUNCY_CASTLE_JAR, jars / _CONSCRYPT, jars / TINK_JAR]
        dex_jar(r8, jars / _PAYLOAD, libraries, folder / name)

    return cached("java-art", [*_sources(), d8_description()], fill, progress) / name


def _library_dex(library: str, title: str, jar: str, progress: BuildProgress) -> Path:
    """Apart from the payload's, since it is slow to make and seldom changes."""
    name = f"{library}-dex.jar"

    def fill(folder: Path) -> None:
        jars, r8 = _jars(progress), fetch_r8(progress)
        progress(f"dexing {title} (once; up to a minute)")
        dex_jar(r8, jars / jar, [], folder / name)

    return cached(f"{library}-dex", [version_of(library), d8_description()], fill, progress) / name
