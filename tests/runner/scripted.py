"""Whole runs with no payload and no waiting: a launcher that replays timings and faults, on a clock of ours.

Outputs come from the proof tests' model, so the real verifier checks every process.
"""

import dataclasses
import json
from pathlib import Path
from types import SimpleNamespace

from cryptobench.config.load import load_study
from cryptobench.payload.artifact import Artifact
from cryptobench.payload.launch import Launch
from cryptobench.payload.protocol import Abandoned, Error, Hello, Idle, Transcript, Waiting, Warm
from cryptobench.payload.warm_processes import WarmProcesses
from cryptobench.runner import starting
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from tests.proof import model
from tests.sensors import samples
from tests.sensors.folder_phone import SECOND, FolderPhone

GCM = {"name": "b", "library": "boringssl", "algorithm": "AES-128-GCM", "size": 64, "operation": "encrypt"}
TOP_KHZ = 2_000_000
START_S = 0.25
"""What a process costs besides its samples."""


class ScriptedPhone(FolderPhone):
    """Cool, charged, and with one core."""

    work_dir = "/work"

    def __init__(self, root, **how):
        super().__init__(root, **how)
        self.comes_back = True
        self.write("dumpsys battery", samples.battery())
        self.write("proc/meminfo", "MemAvailable:    4000000 kB\n")
        for name in ("online", "present", "possible"):
            self.write(f"sys/devices/system/cpu/{name}", "0\n")
        self.zone(0, "cpu0", 30000)
        self.clock_files(
            0, scaling_cur=TOP_KHZ, scaling_max=TOP_KHZ, scaling_min=300_000, cpuinfo_max=TOP_KHZ
        )

    def reconnect(self, timeout_s):
        self.sleep(timeout_s)
        return self.comes_back

    def clean_up(self):
        pass


class ScriptedClock(Clock):
    def __init__(self, phone):
        super().__init__()
        self._phone = phone

    def now_s(self):
        return self._phone.now_s

    def sleep(self, seconds):
        self._phone.sleep(max(seconds, 0))
        self.check_stop()


class ScriptedLauncher:
    abi = "arm64-v8a"

    def __init__(self, phone):
        self._phone = phone
        self.op_ns = lambda job: 1000
        """The time of an operation. It is asked once a process."""
        self.faults = {}
        """By a process's number, from 0: a function that changes its transcript, or raises."""
        self.single_calls = 0
        """If set, a process times so many operations, each by itself."""
        self.warm = WarmProcesses()
        self.jobs = []
        self.sets = []
        """The libraries of each set, or of each process that ran alone."""

    def build(self, libraries):
        pass

    def artifact(self, library):
        return Artifact(name=library, target=self.abi, files=(Path(__file__),), version="1.0", build_flags="")

    def runtime(self, library):
        return SimpleNamespace(jit_threshold=None)

    def distrust_device(self):
        pass

    def run(self, library, job, deadline_s, on_event=None, check_stop=None, sharing=None):
        self.sets.append([library])
        return self._play(Launch(library, job, deadline_s, on_event, sharing), check_stop)

    def run_in_turns(self, launches, staging, check_stop=None):
        staging.before_turns()
        self.sets.append([launch.library for launch in launches])
        transcripts = [self._play(launch, check_stop) for launch in launches]
        has_died = any(isinstance(transcript.end, Error) for transcript in transcripts)
        for transcript in transcripts:
            transcript.took_turns = bool(transcript.samples)
            if has_died and not isinstance(transcript.end, Error):
                transcript.end = Abandoned("a rival in its set did not finish")
        return transcripts

    def _play(self, launch, check_stop):
        job, number, started_s = launch.job, len(self.jobs), self._phone.now_s
        self.jobs.append(job)
        tell = launch.on_event or (lambda event: None)
        counts = {"samples": self.single_calls} if self.single_calls else {"batch_ops": job["pool"]}
        transcript = model.run(job | {"long_ns": 0} | counts)
        transcript.hello = Hello(2, 1, "1.0", "scripted")
        transcript.ready = dataclasses.replace(transcript.ready, cpus="0")
        transcript.warm = Warm(settled=True)
        op_ns = self.op_ns(job)

        self._phone.sleep(START_S)
        first, *measured = transcript.samples
        transcript.samples = [self._timed(first, op_ns, sample_ns=0)]
        tell(transcript.samples[0])
        if job.get("idle_ns"):
            transcript.idle = Idle(round(self._phone.now_s * SECOND), job["idle_ns"])
            self._phone.sleep(job["idle_ns"] / SECOND)
        if job.get("handshake"):
            tell(Waiting())
        for sample in measured:
            transcript.samples.append(self._timed(sample, op_ns, job["sample_ns"]))
            tell(transcript.samples[-1])
            if check_stop:
                check_stop()
        if job.get("handshake"):
            tell(Waiting())
        transcript.duration_s = self._phone.now_s - started_s

        if fault := self.faults.get(number):
            fault(transcript)
        if check_stop:
            check_stop()
        return transcript

    def _timed(self, sample, op_ns, sample_ns):
        """The model's one pass over the pool, repeated until it fills the sample."""
        passes = max(1, round(sample_ns / (op_ns * sample.ops)))
        start_ns, wall_ns = round(self._phone.now_s * SECOND), round(passes * sample.ops * op_ns)
        self._phone.sleep(wall_ns / SECOND)
        work = {"ops": passes * sample.ops, "checksum": passes * sample.checksum % 2**32}
        return dataclasses.replace(
            sample, start_ns=start_ns, wall_ns=wall_ns, cpu_ns=wall_ns, cpus="0", ran_on=0, **work
        )


def crash(transcript: Transcript):
    transcript.end = Error("the payload was ended by SIGSEGV (signal 11)")


def wrong_output(transcript: Transcript):
    proof = transcript.proofs[-1]
    transcript.proofs[-1] = dataclasses.replace(proof, tail=proof.tail[:-1] + bytes([proof.tail[-1] ^ 1]))


def slept(transcript: Transcript):
    transcript.end = dataclasses.replace(transcript.end, slept_ns=5 * SECOND)


class Rig(Listener):
    """A phone, its launcher and a store. Each `run` is one `cryptobench run`."""

    def __init__(self, folder, store):
        self.folder = folder
        self.store = store
        self.phone = ScriptedPhone(folder / "phone")
        self.launcher = ScriptedLauncher(self.phone)
        self.clock = ScriptedClock(self.phone)
        self.notices = []

    def notice(self, text):
        self.notices.append(text)

    def run(self, *benchmarks, method=None, claims=(), resume=False, **options):
        path = self.folder / "scripted.yaml"
        config = {"name": "scripted", "method": method or {}, "benchmarks": benchmarks or [GCM]}
        path.write_text(json.dumps(config | ({"claims": claims} if claims else {})), encoding="utf-8")
        study, run_options = load_study(str(path)), RunOptions(**{"seed": 1} | options)
        resumed = starting.to_resume(self.store, study, run_options) if resume else None
        self.clock = ScriptedClock(self.phone)
        return run_study(
            study, [self.phone], self.store, run_options, self, self.clock, resumed, lambda *_: self.launcher
        )
