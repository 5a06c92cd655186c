"""Finds a JDK and Maven, and runs them."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import BuildError, MissingToolError

_OLDEST_JDK = 17
_INSTALL = (
    f"Install Maven and a JDK, version {_OLDEST_JDK} or later, such as by: apt-get install maven "
    "default-jdk-headless (macOS: brew install maven). A release wheel needs neither"
)
_SHOWN_LINES = 12


def find_java() -> str | None:
    """The `java` of JAVA_HOME, or else the one on PATH."""
    named = os.environ.get("JAVA_HOME")
    return (named and shutil.which("java", path=Path(named) / "bin")) or shutil.which("java")


def jdk_home() -> Path:
    java = find_java()
    if not java:
        raise MissingToolError(f"building the Java payload needs a JDK. {_INSTALL}")
    # Only java itself knows its home: on macOS, and under version managers, it is a stub.
    settings = _run([java, "-XshowSettings:properties", "-version"]).stdout
    home = re.search(r"^\s*java\.home = (.+?)\s*$", settings, re.MULTILINE)
    version = re.search(r"^\s*java\.specification\.version = (?:1\.)?(\d+)", settings, re.MULTILINE)
    if not home or not version or not shutil.which("javac", path=Path(home[1]) / "bin"):
        raise MissingToolError(f"building the Java payload needs a JDK, and {java} has no javac. {_INSTALL}")
    if int(version[1]) < _OLDEST_JDK:
        raise MissingToolError(f"{java} is Java {version[1]}, too old to build the Java payload. {_INSTALL}")
    return Path(home[1])


def run_maven(project: Path, arguments: Sequence[str], fetches: str = "a part of the Java payload") -> None:
    maven = shutil.which("mvn")
    if not maven:
        raise MissingToolError(f"building the Java payload needs Maven. {_INSTALL}")
    # Maven ends before the JIT's second tier would pay off.
    options = f"-XX:TieredStopAtLevel=1 {os.environ.get('MAVEN_OPTS', '')}"
    env = {**os.environ, "JAVA_HOME": str(jdk_home()), "MAVEN_OPTS": options}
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
        raise MissingToolError(f"cannot run {command[0]} ({error}). {_INSTALL}") from error
