"""Checks of this machine: adb, the payload and the tools that build it."""

import os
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
from cryptobench.payload import prebuilt, tools
from cryptobench.payload.jdk import java_lack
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
        yield ok("payload", f"built when first needed, and then kept: {', '.join(to_build)}")
        try:
            zig_program()
            yield ok("native builds", "zig is installed")
        except BuildError as error:
            yield problem("native builds", "zig is missing", f"{error}")
    builds_java = "java" in to_build
    yield _tool(tools.JDK, java_lack(compiles=builds_java), is_needed=builds_java)
    if builds_java:
        yield _tool(tools.MAVEN, None if shutil.which("mvn") else "Maven is not installed", is_needed=True)


def _tool(tool: tools.Tool, lack: str | None, *, is_needed: bool) -> Finding:
    if not lack:
        return ok(tool.title, "the installed one is used")
    if tool.fetched():
        return ok(tool.title, f"fetched into {tool.prefix}")
    if not os.environ.get(tools.INSTALLED_ONLY):
        return note(tool.title, lack, "The first run that needs it fetches it from conda-forge.")
    remedy = f"Install it (`apt install {tool.debian_package}`), or unset {tools.INSTALLED_ONLY}."
    return (problem if is_needed else note)(tool.title, lack, remedy)
