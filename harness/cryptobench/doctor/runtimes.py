"""One verified operation in Java and one in native code, each on the big core."""

import time
from collections.abc import Iterator, Sequence

from cryptobench.devices.device import Device
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.doctor.phone import REPORT_IT
from cryptobench.errors import BuildError
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.jit import NEVER, THRESHOLDS, Jit
from cryptobench.payload.job import Job, Timing
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Transcript
from cryptobench.proof.verify import Verifier
from cryptobench.runner import judgement
from cryptobench.runner.jobs import JobMaker
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import SaveDump, discard_dump, value_or_none
from cryptobench.study.cell import Cell

_DEADLINE_S = 120
_PARKED_AFTER_S = 1.0
"""Our own commands are load, so a phone needs a rest to show that it parks a core."""
_FLAGGED = "{} is flagged `interpreted`. A Google Play system update may mend that."
_NATIVE = "native code"


def check_runtimes(device: Device, progress: BuildProgress, save_dump: SaveDump) -> Iterator[Finding]:
    launcher, verifier = Launcher(device, progress), Verifier(seed=0)
    jobs = JobMaker(device, launcher, verifier, _DEADLINE_S)
    cores = value_or_none(read_cpu(device, discard_dump).candidates("big")) or ()

    def run(job: Job) -> Transcript:
        return launcher.run(job["library"], job, _DEADLINE_S)

    for topic, library in (("Java runtime", "platform"), (_NATIVE, "boringssl")):
        if topic == _NATIVE and launcher.abi is None:
            continue
        try:
            launcher.prepare(library)
        except BuildError as error:
            yield problem(topic, "its payload cannot be built", str(error))
            continue
        cell = Cell(library=library, algorithm="SHA-256", size_bytes=1024, operation="hash")
        job = jobs.to_measure(cell, Timing(), cores)
        time.sleep(_PARKED_AFTER_S)
        transcript = run(job)
        verdict = verifier.verify(cell, transcript, run)
        if verdict.status != "ok":
            yield problem(topic, verdict.reason or verdict.status, REPORT_IT)
            continue

        runtime = (transcript.hello and transcript.hello.runtime) or "unknown runtime"
        yield ok(topic, f"{runtime}; a digest was verified")
        if topic != _NATIVE:
            save_dump("jit", "".join(f"{each}\n" for each in launcher.jit_tries))
            yield _compilation(launcher.jit_tries[-1])
        if cores:
            yield _big_core(topic, transcript, cores)
        if topic == _NATIVE:
            yield _counters(transcript)


def _compilation(jit: Jit) -> Finding:
    def when(calls: int) -> str:
        if calls == NEVER:
            return "never"
        return (
            f"after {calls:,} calls"
            if calls <= jit.asked
            else f"only after about {float(f'{calls:.2g}'):,.0f} calls"
        )

    if not jit.own:
        return ok("JIT", "the payload is compiled ahead of time")
    if jit.own == NEVER:
        return note(
            "JIT", "Java code was not seen to leave the interpreter", _FLAGGED.format("Every Java figure")
        )
    text = f"our code is compiled {when(jit.own)}, and the system's {when(jit.system)}"
    if max(jit.own, jit.system) <= max(THRESHOLDS):
        return ok("JIT", text)
    return note("JIT", text, _FLAGGED.format("A cell that does not get there within 30 s"))


def _big_core(topic: str, transcript: Transcript, cores: Sequence[int]) -> Finding:
    ready = transcript.ready
    if not ready or not judgement.stayed_pinned(transcript, cores):
        text = f"{topic} could not hold core {cores[0]}, even under load"
        return problem("big core", text, "Switch off battery saver, and let the phone cool. " + REPORT_IT)
    if ready.pin_refusals:
        text = f"it is parked when idle; {topic} got core {ready.cpus} under load"
        return note("big core", text, "Each process loads the phone first, for up to a second.")
    return ok("big core", f"{topic} ran on core {ready.cpus}")


def _counters(transcript: Transcript) -> Finding:
    if transcript.measured[0].cycles:
        return ok("cycles", "the perf counters are readable")
    reason = judgement.why_no_counts(transcript.ready.counters_reason if transcript.ready else None)
    return note("cycles", reason, "Results will have no cycles or instructions.")
