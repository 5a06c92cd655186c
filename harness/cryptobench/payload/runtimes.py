"""How each runtime starts a payload."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import assert_never

from cryptobench.devices.device import Channel, Device
from cryptobench.devices.link import ROOT
from cryptobench.errors import MissingToolError
from cryptobench.payload import jit
from cryptobench.payload.artifact import ABIS, Artifact
from cryptobench.payload.java import JVM_OPTIONS
from cryptobench.payload.jdk import java_program
from cryptobench.payload.job import Job
from cryptobench.payload.own_jars import class_paths
from cryptobench.study.libraries import Library

KEY_NOTES = f"{ROOT}/keys"
"""Has a file for each payload that may have keys in Keystore. It lies outside the work folder, to last."""
_LAST_SDK_WITHOUT_JIT = 23
_SPARE_DIRECT_BYTES = 8 << 20
_MAIN_CLASS = "cryptobench.Main"
_LOGGED_FAULT = re.compile(r"[EF]/(?P<tag>[^(]*)\( *(?P<pid>\d+)\): (?P<text>.+)")


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    env: dict[str, str] = field(default_factory=dict)


class Runtime:
    """The defaults are those of a program that needs nothing around it."""

    compiles_at_first_start = False
    """Whether the first start of a payload can take minutes."""

    def __init__(self, device: Device) -> None:
        self._device = device

    @property
    def jit_threshold(self) -> int | None:
        """The calls after which a JIT compiles a method, in a job that has this field."""
        return None

    def target(self) -> str:
        """Which build of a payload it runs."""
        raise NotImplementedError

    def files(self, library: Library, artifact: Artifact) -> Sequence[Path]:
        return artifact.files

    def fields(self) -> Job:
        """What it adds to every job."""
        return {}

    def command(self, paths: Sequence[str], job: Job) -> Command:
        return Command(paths)

    def logged_faults(self, pid: int | None) -> Sequence[str]:
        """What a process that died has logged outside its own output."""
        return ()


class NativeRuntime(Runtime):
    def target(self) -> str:
        if abi := abi_of(self._device):
            return abi
        has = ", ".join(self._device.info.abis) or "none of them"
        raise MissingToolError(f"native code needs Linux on {', '.join(ABIS)}; this device has {has}")


class JvmRuntime(Runtime):
    def target(self) -> str:
        return "jvm"

    def command(self, paths: Sequence[str], job: Job) -> Command:
        options = [*JVM_OPTIONS, *_direct_memory_limit(job)]
        paths, env = class_paths(paths)
        return Command([java_program(), *options, "-cp", os.pathsep.join(paths), _MAIN_CLASS], env)


def _direct_memory_limit(job: Job) -> list[str]:
    """Conscrypt copies each segment that Tink decrypts into a new direct buffer.

    ART counts those as heap, and collects them. A JVM lets them pile up to this limit, by default the heap's.
    """
    chunk_bytes = job.get("chunk")
    if job.get("library") != "tink" or not chunk_bytes:
        return []
    return [f"-XX:MaxDirectMemorySize={_SPARE_DIRECT_BYTES + 4 * chunk_bytes}"]


class ArtRuntime(Runtime):
    def __init__(self, device: Device, library: Library, seen: Callable[[], jit.Jit]) -> None:
        """`seen` gives what the device's JIT does, and may have to find that out first."""
        super().__init__(device)
        self.compiles_at_first_start = (device.info.sdk or 0) <= _LAST_SDK_WITHOUT_JIT
        self._seen = seen
        # The system's code that these two call is what every app calls, and is compiled with the system.
        self._runs_system_code = library.runtime == "java" and library.name != "bouncycastle"

    @property
    def jit_threshold(self) -> int | None:
        seen = self._seen()
        calls = max(seen.own, seen.system) if self._runs_system_code else seen.own
        return None if self.compiles_at_first_start and calls != jit.NEVER else calls or None

    def try_jit(self, paths: Sequence[str]) -> list[jit.Jit]:
        def start_probe(threshold: int) -> Channel:
            argv = ["app_process", *self._options(threshold), "/", jit.PROBE_CLASS, str(threshold)]
            return self._device.start(argv, self._environment(paths))

        # app_process passes the system's options after ours, so a property wins.
        getprop = self._device.info.dumps.get("getprop", "")
        imposed = re.search(r"\[dalvik\.vm\.jitthreshold\]: \[([1-9]\d{0,4})\]", getprop)
        thresholds = [int(imposed[1])] if imposed else jit.THRESHOLDS
        return jit.try_thresholds(thresholds[:1] if self.compiles_at_first_start else thresholds, start_probe)

    def target(self) -> str:
        return "art"

    def files(self, library: Library, artifact: Artifact) -> Sequence[Path]:
        if library.origin:
            return artifact.files
        payload, *others = artifact.files
        return [payload, *(file for file in others if file.name in library.dex_jars)]

    def command(self, paths: Sequence[str], job: Job) -> Command:
        options = self._options(self._seen().asked) if job.get("jit_threshold") else []
        return Command(["app_process", *options, "/", _MAIN_CLASS], self._environment(paths))

    def _options(self, threshold: int) -> list[str]:
        """Android 5 and 6 abort at an option that they do not know."""
        return [] if self.compiles_at_first_start else jit.options(threshold)

    def _environment(self, paths: Sequence[str]) -> dict[str, str]:
        paths, env = class_paths(paths)
        env["CLASSPATH"] = ":".join(paths)
        if self.compiles_at_first_start:
            # Without a dalvik-cache that the shell can write, Android 5 and 6 only interpret. It lies
            # beside the payload, and so lasts from run to run.
            data_dir = PurePosixPath(paths[0]).parent
            self._device.run(["mkdir", "-p", str(data_dir / "dalvik-cache")])
            env["ANDROID_DATA"] = str(data_dir)
        return env

    def logged_faults(self, pid: int | None) -> Sequence[str]:
        log = self._device.run(["logcat", "-d", "-b", "crash", "-b", "main", "-v", "brief", "-t", "2000"])
        entries = filter(None, map(_LOGGED_FAULT.match, log.output.splitlines()))
        # Other lines are other apps' business. libc adds only the signal, which the exit code has.
        own = [it["text"] for it in entries if int(it["pid"]) == pid and it["tag"].strip() != "libc"]
        # The cause comes first, and then a dump of every thread.
        return [text for text in own if not text.lstrip().startswith(("at ", "#"))][:3]


class KeystoreRuntime(ArtRuntime):
    def fields(self) -> Job:
        return Job(key_notes=KEY_NOTES)

    def command(self, paths: Sequence[str], job: Job) -> Command:
        command = super().command(paths, job)
        # When the host dies, adbd hangs up. The payload must outlive that, to delete its keys.
        return Command(["sh", "-c", "trap '' HUP; exec \"$@\"", "sh", *command.argv], command.env)


def runtime_for(library: Library, device: Device, seen: Callable[[], jit.Jit]) -> Runtime:
    match library.runtime:
        case "native":
            return NativeRuntime(device)
        case "java" | "jni" | "keystore" if device.info.kind == "workstation":
            return JvmRuntime(device)
        case "java" | "jni":
            return ArtRuntime(device, library, seen)
        case "keystore":
            return KeystoreRuntime(device, library, seen)
    assert_never(library.runtime)


def abi_of(device: Device) -> str | None:
    return next((abi for abi in device.info.abis if abi in ABIS), None)
