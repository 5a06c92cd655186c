"""Checks of this machine: adb, the payload and the tools that build it."""

import platform
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cryptobench import __version__
from cryptobench.devices import journal
from cryptobench.devices.survey import NO_PHONE, Survey
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.errors import BuildError, DeviceError
from cryptobench.locations import bundled, cache_dir, state_dir
from cryptobench.payload import prebuilt
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.native.toolchain import zig_program
from cryptobench.payload.provide import PAYLOADS, targets_of


def check_workstation(found: Survey) -> Iterator[Finding]:
    yield ok("cryptobench", f"{__version__}, on Python {platform.python_version()}, {platform.platform()}")
    yield _folder("cache", cache_dir(), "CRYPTOBENCH_CACHE")
    yield _folder("state", state_dir(), "CRYPTOBENCH_STATE")
    yield from _payload()
    for server in found.answering:
        yield ok("adb", f"the server at {server} answers")
    for message in found.down.values():
        text, _, mend = message.partition("). ")
        yield problem("adb", f"{text})", mend)
    if found.answering and not found.attachments and not found.others:
        text, _, mend = NO_PHONE.partition(". ")
        yield note("phones", text, mend)
    try:
        for label in journal.unrestored().values():
            yield note("journal", f"{label} has a run's changes", "If no run is on: `cryptobench restore`.")
    except DeviceError as error:
        text, _, mend = str(error).partition(". ")
        yield problem("journal", text, mend)


def _folder(name: str, folder: Path, variable: str) -> Finding:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return problem(
            name, f"cannot write in {folder}: {error.strerror}", f"Set {variable} to another folder."
        )
    return ok(name, f"{folder}, with {shutil.disk_usage(folder).free / 1e9:.1f} GB free")


def _payload() -> Iterator[Finding]:
    try:
        shipped = [
            name
            for name in PAYLOADS
            if all(prebuilt.load(name, target, bundled("prebuilt")) for target in targets_of(name))
        ]
    except BuildError as error:
        yield problem("payload", "this installation is damaged", f"{error}.")
        return
    if shipped:
        yield ok("payload", f"prebuilt: {', '.join(shipped)}")
    if to_build := [name for name in PAYLOADS if name not in shipped]:
        yield ok("payload", f"built on first use: {', '.join(to_build)}")
        try:
            zig_program()
            yield ok("native builds", "zig is installed")
        except BuildError as error:
            yield problem("native builds", "zig is missing", f"{error}")
    if "java" in to_build:
        yield _java_tools()
    elif not shutil.which("java"):
        yield note("java", "none is on PATH", "Only `--device host` needs it: install Java 17 or later.")


def _java_tools() -> Finding:
    try:
        home = jdk_home()
    except BuildError as error:
        text, _, mend = str(error).partition(". ")
        return problem("Java builds", text, f"{mend}.")
    if not shutil.which("mvn"):
        return problem(
            "Java builds", "Maven is missing", "Install it: `apt install maven`, `brew install maven`."
        )
    return ok("Java builds", f"Maven, and the JDK in {home}")
