"""Finds a JDK and Maven, and runs them."""

import functools
import os
import re
import shutil
import ssl
import subprocess
import threading
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.tools import JDK, MAVEN

_OLDEST_JAVA = 17
_SHOWN_LINES = 12
_one_maven = threading.Lock()
"""Before version 3.9, two Mavens can damage the repository that they share."""


@dataclass(frozen=True)
class _Java:
    program: str
    home: Path
    version: int


def java_program() -> str:
    """The `java` that runs the payload on the workstation."""
    if lack := java_lack(compiles=False):
        return str(_fetched_home(lack) / "bin" / "java")
    return _installed().program


def jdk_home() -> Path:
    lack = java_lack(compiles=True)
    return _fetched_home(lack) if lack else _installed().home


def java_lack(*, compiles: bool) -> str | None:
    """Why the installed Java does not serve, or None if it does."""
    try:
        java = _installed()
    except MissingToolError as error:
        return str(error)
    if java.version < _OLDEST_JAVA:
        return f"{java.program} is Java {java.version}, which is too old"
    if compiles and not shutil.which("javac", path=java.home / "bin"):
        return f"{java.program} has no javac"
    return None


def _fetched_home(lack: str) -> Path:
    return Path(JDK.fetch(lack)).resolve().parents[1]


def _installed() -> _Java:
    """That of JAVA_HOME, or else the one on PATH."""
    named = os.environ.get("JAVA_HOME")
    program = (named and shutil.which("java", path=Path(named) / "bin")) or shutil.which("java")
    if not program or not (java := _described(program)):
        raise MissingToolError("Java is not installed")
    return java


@functools.cache
def _described(program: str) -> _Java | None:
    # Only java itself knows its home: on macOS, and under version managers, it is a stub.
    settings = _run([program, "-XshowSettings:properties", "-version"]).stdout
    home = re.search(r"^\s*java\.home = (.+?)\s*$", settings, re.MULTILINE)
    version = re.search(r"^\s*java\.specification\.version = (?:1\.)?(\d+)", settings, re.MULTILINE)
    return _Java(program, Path(home[1]), int(version[1])) if home and version else None


def _system_trust(project: Path) -> str:
    """Java's options to trust what the system trusts. A JDK from conda does not know a company's proxy."""
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, pkcs12

    authorities = ssl.create_default_context().get_ca_certs(binary_form=True)
    if not authorities:
        return ""
    # A few old authorities have the serial number 0, at which cryptography warns.
    with warnings.catch_warnings(action="ignore"):
        certificates = [
            pkcs12.PKCS12Certificate(x509.load_der_x509_certificate(der), str(number).encode())
            for number, der in enumerate(authorities)
        ]
    # Java's usual password. The file holds only public certificates.
    store = pkcs12.serialize_java_truststore(certificates, BestAvailableEncryption(b"changeit"))
    (project / "trust.p12").write_bytes(store)
    return "-Djavax.net.ssl.trustStore=trust.p12 -Djavax.net.ssl.trustStorePassword=changeit"


def run_maven(project: Path, arguments: Sequence[str], fetches: str = "a part of the Java payload") -> None:
    maven, home = MAVEN.find(), jdk_home()
    is_from_conda = any((folder / "conda-meta").is_dir() for folder in home.parents)
    trust = _system_trust(project) if is_from_conda else ""
    # Maven ends before the JIT's second tier would pay off.
    options = f"-XX:TieredStopAtLevel=1 {trust} {os.environ.get('MAVEN_OPTS', '')}"
    env = {**os.environ, "JAVA_HOME": str(home), "MAVEN_OPTS": options}
    with _one_maven:
        done = _run([maven, "--batch-mode", "--no-transfer-progress", *arguments], project, env)
    if not done.returncode:
        return
    plain = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout)
    lines = [line for line in plain.split("-> [Help 1]")[0].splitlines() if not line.startswith("[INFO]")]
    said = "\n".join(lines[-_SHOWN_LINES:])
    if re.search(
        r"\[ERROR].*(Could not (transfer|find|resolve)|could not be resolved|in offline mode|Unable to find)",
        plain,
    ):
        raise MissingToolError(
            f"Maven could not fetch {fetches}. Check its name, the network and Maven's settings.\n{said}"
        )
    raise BuildError(f"Maven ended with code {done.returncode}:\n{said}")


def _run(
    command: Sequence[str], folder: Path | None = None, env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise MissingToolError(f"cannot run {command[0]} ({error})") from error
