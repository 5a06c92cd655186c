"""From a library's name to its running payload on one device."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from cryptobench.devices.device import Channel, Device
from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.artifact import ABIS, Artifact, BuildProgress
from cryptobench.payload.java import JVM_OPTIONS
from cryptobench.payload.jdk import find_java
from cryptobench.payload.protocol import Event, Fields, Transcript, Unsupported
from cryptobench.payload.provide import provide
from cryptobench.payload.session import run_job
from cryptobench.study.libraries import library_names

_MAIN_CLASS = "cryptobench.Main"
_LAST_SDK_WITHOUT_JIT = 23


class Launcher:
    """Builds and deploys each payload once, when it is first needed."""

    def __init__(self, device: Device, progress: BuildProgress = lambda _: None) -> None:
        self._device = device
        self._progress = progress
        self._on_workstation = device.info.kind == "workstation"
        self._artifacts: dict[str, Artifact | BuildError] = {}
        self._deployed: dict[Path, str] = {}
        self.abi = next((abi for abi in device.info.abis if abi in ABIS), None)

    def artifact(self, library: str) -> Artifact:
        """The payload that holds a library, or `jni`. Raises BuildError if this machine cannot make it."""
        name = "java" if library in library_names("java") else library
        if name not in self._artifacts:
            try:
                self._artifacts[name] = provide(name, self._target(name), self._progress)
            except BuildError as error:
                self._artifacts[name] = error
        artifact = self._artifacts[name]
        if isinstance(artifact, BuildError):
            raise artifact.with_traceback(None)
        return artifact

    def deploy(self, files: Sequence[Path]) -> list[str]:
        if missing := [file for file in files if file not in self._deployed]:
            self._deployed.update(zip(missing, self._device.deploy(missing), strict=True))
        return [self._deployed[file] for file in files]

    def distrust_device(self) -> None:
        """Have the files on the device checked again before their next use."""
        self._deployed.clear()

    def run(
        self,
        library: str,
        fields: Fields,
        deadline_s: float,
        on_event: Callable[[Event], None] | None = None,
        check_stop: Callable[[], None] | None = None,
    ) -> Transcript:
        """Run one job. A library that this machine lacks the tools for is Unsupported."""
        try:
            job = {**fields, "library": library, "work_dir": self._device.work_dir}
            if fields.get("operation") == "jni_copy" and library in library_names("java"):
                job["jni_path"] = self.deploy(self.artifact("jni").files)[0]
            channel = self._start(library)
        except MissingToolError as error:
            return Transcript(end=Unsupported(str(error)))
        return run_job(channel, job, deadline_s, on_event, check_stop)

    def _target(self, name: str) -> str:
        if name == "java":
            return "jvm" if self._on_workstation else "art"
        if name == "jni" and self._on_workstation:
            return "host"
        if self.abi is None:
            has = ", ".join(self._device.info.abis) or "none of them"
            raise MissingToolError(f"native code needs Linux on {', '.join(ABIS)}; this device has {has}")
        return self.abi

    def _start(self, library: str) -> Channel:
        files = self.artifact(library).files
        # ART checks the whole of Bouncy Castle's dex at each start, so only its own cells get it.
        paths = self.deploy(files if self._on_workstation or library == "bouncycastle" else files[:1])
        if library not in library_names("java"):
            return self._device.start(paths, {})
        if self._on_workstation:
            return self._device.start([_java(), *JVM_OPTIONS, "-cp", os.pathsep.join(paths), _MAIN_CLASS], {})
        env = {"CLASSPATH": ":".join(paths)}
        if (self._device.info.sdk or 0) <= _LAST_SDK_WITHOUT_JIT:
            # Without a dalvik-cache that the shell can write, Android 5 and 6 only interpret.
            env["ANDROID_DATA"] = self._device.work_dir
            self._device.run(["mkdir", "-p", f"{self._device.work_dir}/dalvik-cache"])
        return self._device.start(["app_process", "/", _MAIN_CLASS], env)


def _java() -> str:
    java = find_java()
    if not java:
        raise MissingToolError("the workstation has no `java`: install a Java runtime, version 17 or later")
    return java
