"""From a library's name to its running payload on one device."""

import contextlib
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.devices.device import Device
from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload import jit
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.job import Job
from cryptobench.payload.own import OwnPayloads
from cryptobench.payload.protocol import Transcript, Unsupported
from cryptobench.payload.provide import provide
from cryptobench.payload.runtimes import ArtRuntime, NativeRuntime, Runtime, abi_of, runtime_for
from cryptobench.payload.session import CheckStop, OnEvent, Session, run_alone
from cryptobench.payload.together import each_apart
from cryptobench.payload.turns import Staging, run_in_turns
from cryptobench.payload.warm_processes import Sharing, WarmProcesses
from cryptobench.study.libraries import libraries

_FIRST_START_DEADLINE_S = 900.0
_PLAIN_JAVA = "platform"


@dataclass(frozen=True)
class Launch:
    """One process to start."""

    library: str
    job: Job
    deadline_s: float
    on_event: OnEvent | None = None
    sharing: Sharing | None = None


class Launcher:
    """Builds and deploys each payload once, when it is first needed."""

    def __init__(
        self, device: Device, progress: BuildProgress = lambda _: None, own: OwnPayloads | None = None
    ) -> None:
        self._device = device
        self._progress = progress
        self._own = own or OwnPayloads({})
        self._libraries = {**libraries(), **self._own.libraries}
        self._artifacts: dict[str, Artifact | BuildError] = {}
        self._deployed: dict[Path, str] = {}
        self._compiled: set[tuple[str, ...]] = set()
        self.warm = WarmProcesses()
        self.abi = abi_of(device)

    def runtime(self, library: str) -> Runtime:
        return runtime_for(self._libraries[library], self._device, lambda: self.jit_tries[-1])

    @functools.cached_property
    def jit_tries(self) -> list[jit.Jit]:
        """What a phone's JIT did at each threshold that was tried. The last one is in use."""
        runtime = self.runtime(_PLAIN_JAVA)
        assert isinstance(runtime, ArtRuntime)
        try:
            self.prepare(_PLAIN_JAVA)
        except BuildError:
            return [jit.Jit(jit.THRESHOLDS[0], jit.NEVER, jit.NEVER)]
        return runtime.try_jit(self.deploy(self._files(_PLAIN_JAVA)))

    def build(self, libraries: Iterable[str]) -> None:
        """Build the catalogue's payloads side by side. `artifact` then gives each one, or its error."""
        builds = {}
        for name in set(libraries) - set(self._own.libraries):
            payload = self._libraries[name].payload
            with contextlib.suppress(BuildError):
                builds[payload] = functools.partial(provide, payload, self.runtime(name).target())
        self._artifacts |= each_apart(dict(sorted(builds.items())), self._progress)

    def artifact(self, library: str) -> Artifact:
        """The payload that holds a library. Raises BuildError if this machine cannot make it."""
        target = self.runtime(library).target()
        if library in self._own.libraries:
            return self._own.provide(library, target, self._progress, self.abi)
        if self._libraries[library].runtime == "jni":
            return self._provided(library, NativeRuntime(self._device).target())
        return self._provided(self._libraries[library].payload, target)

    def _files(self, library: str) -> Sequence[Path]:
        """What its process is started with."""
        record = self._libraries[library]
        artifact = self.artifact(_PLAIN_JAVA if record.runtime == "jni" else library)
        return self.runtime(library).files(record, artifact)

    def deploy(self, files: Sequence[Path]) -> list[str]:
        if missing := [file for file in files if file not in self._deployed]:
            self._deployed.update(zip(missing, self._device.deploy(missing), strict=True))
            assert len(set(self._deployed.values())) == len(self._deployed), "one file replaced another"
        return [self._deployed[file] for file in files]

    def distrust_device(self) -> None:
        """Have the files on the device checked again before their next use."""
        self._deployed.clear()
        self._compiled.clear()

    def prepare(self, library: str, check_stop: CheckStop | None = None) -> None:
        """Do the slow steps before a library's first process, so that they fall into no deadline."""
        runtime = self.runtime(library)
        paths = tuple(self.deploy(self._files(library)))
        if runtime.compiles_at_first_start and paths not in self._compiled:
            self._progress(f"compiling the {library} payload on the device")
            run_alone(self._open(Launch(library, {}, _FIRST_START_DEADLINE_S)), check_stop)
            self._compiled.add(paths)

    def run(
        self,
        library: str,
        job: Job,
        deadline_s: float,
        on_event: OnEvent | None = None,
        check_stop: CheckStop | None = None,
        sharing: Sharing | None = None,
    ) -> Transcript:
        """Run one job. A library that this machine cannot build is Unsupported."""
        started = self._start(Launch(library, job, deadline_s, on_event, sharing), check_stop)
        return started if isinstance(started, Transcript) else run_alone(started, check_stop)

    def run_in_turns(
        self, launches: Sequence[Launch], staging: Staging, check_stop: CheckStop | None = None
    ) -> list[Transcript]:
        # A rival must not wait for another's files or compilation, within its own deadline.
        for launch in launches:
            self._unprepared(launch.library, check_stop)
        starts = [functools.partial(self._start, launch, check_stop) for launch in launches]
        return run_in_turns(starts, staging, check_stop)

    def _start(self, launch: Launch, check_stop: CheckStop | None) -> Session | Transcript:
        if refusal := self._unprepared(launch.library, check_stop):
            return Transcript(end=refusal)
        try:
            return self._open(launch)
        except BuildError as error:
            return Transcript(end=_refusal(launch.library, error, check_stop))

    def _unprepared(self, library: str, check_stop: CheckStop | None) -> Unsupported | None:
        """Prepares the library, or says why it cannot."""
        try:
            self.prepare(library, check_stop)
        except BuildError as error:
            return _refusal(library, error, check_stop)
        return None

    def _open(self, launch: Launch) -> Session:
        library, runtime = self._libraries[launch.library], self.runtime(launch.library)
        job = launch.job | Job(library=library.name_in_payload, work_dir=self._device.work_dir)
        job |= runtime.fields()
        if job.get("operation") == "jni_copy" and library.runtime == "java":
            job["jni_path"] = self._jni_path()
        elif library.runtime == "jni":
            (job["jni_path"],) = self.deploy(self.artifact(library.name).files)

        sharing = launch.sharing
        warm = self.warm.take(sharing) if sharing else None
        if sharing:
            job |= Job(stays=True) | (sharing.when_warm if warm else {})
        if warm:
            channel = warm
        else:
            command = runtime.command(self.deploy(self._files(library.name)), job)
            channel = self._device.start(command.argv, command.env)
        session = Session(
            channel,
            job,
            launch.deadline_s + jit.WAIT_S * jit.is_slow(job),
            launch.on_event,
            last_words=lambda: runtime.logged_faults(channel.pid),
            keep=functools.partial(self.warm.give_back, sharing) if sharing else None,
        )
        session.transcript.was_warm = bool(warm)
        return session

    def _jni_path(self) -> str:
        on_workstation = self._device.info.kind == "workstation"
        target = "host" if on_workstation else NativeRuntime(self._device).target()
        return self.deploy(self._provided("jni", target).files)[0]

    def _provided(self, name: str, target: str) -> Artifact:
        if name not in self._artifacts:
            try:
                self._artifacts[name] = provide(name, target, self._progress)
            except BuildError as error:
                self._artifacts[name] = error
        artifact = self._artifacts[name]
        if isinstance(artifact, BuildError):
            raise artifact.with_traceback(None)
        return artifact


def _refusal(library: str, error: BuildError, check_stop: CheckStop | None) -> Unsupported:
    if check_stop:
        check_stop()  # Ctrl-C also ends the compiler, which says nothing about the library.
    if isinstance(error, MissingToolError):
        return Unsupported(str(error))
    return Unsupported(f"{library} did not build on this machine: {error}")
