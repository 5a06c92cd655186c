"""One process: gated, run, stored as it goes, and verified."""

import dataclasses
import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.analysis import summary
from cryptobench.devices.device import Device
from cryptobench.errors import BuildError, DeviceError, DeviceFullError
from cryptobench.payload import protocol
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import (
    Error,
    Event,
    Fields,
    Sample,
    Timing,
    Transcript,
    Unsupported,
    Waiting,
)
from cryptobench.proof.verify import Verifier
from cryptobench.runner import judgement, timings
from cryptobench.runner.options import RunOptions
from cryptobench.runner.stop import Stop, StoppedError
from cryptobench.runner.task import Task
from cryptobench.runner.thermal.watching import WATCH_NS, Thermal
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.store.records import Process, Purpose
from cryptobench.store.writer import Writer
from cryptobench.study.cell import Cell

_NO_SPACE = "No space left on device"


@dataclass(frozen=True)
class Outcome:
    process_id: int
    process: Process
    transcript: Transcript


class Meter:
    def __init__(
        self,
        device: Device,
        launcher: Launcher,
        *,
        run_id: str,
        options: RunOptions,
        verifier: Verifier,
        write: Writer,
        stop: Stop,
        warn: Callable[[str], None],
    ) -> None:
        self.device, self.write, self.stop, self.warn = device, write, stop, warn
        self._launcher, self._run_id, self._options, self._verifier = launcher, run_id, options, verifier
        self.cpu = read_cpu(device, save_dump=self.save_dump)
        self._thermal = Thermal(device, save_dump=self.save_dump, warn=warn, sleep=stop.sleep)
        self._inputs: dict[str, str] = {}
        self._greeted: set[str] = set()
        self._witnessed: Cell | None = None
        self._stays_throttled = False

    def save_dump(self, name: str, text: str) -> None:
        """Store something that the device printed."""
        self.write.dump(self._run_id, self.device.info.device_id, name, text)

    def distrust_device(self) -> None:
        self._launcher.distrust_device()
        self._inputs.clear()

    def measure(
        self,
        task: Task,
        purpose: Purpose,
        timing: Timing,
        *,
        watch: Sequence[str] = (),
        watch_ns: int = WATCH_NS,
        on_waiting: Callable[[int], None] | None = None,
        waits_s: float = 0.0,
    ) -> Outcome:
        """Run a process, and redo it if it crashed or was disturbed. An energy window is never redone here.

        `watch` names more files for the sampler. `on_waiting` is called with 0 before the measured samples
        and with 1 after them, and `waits_s` is the time that it may take.
        """
        redo = judgement.Redo(purpose, stays_throttled=self._stays_throttled)
        while True:
            outcome = self._attempt(task, purpose, timing, redo, watch, watch_ns, on_waiting, waits_s)
            if outcome.process.state not in ("lost", "discarded") or purpose == "energy":
                self._stays_throttled = "throttled" in outcome.process.flags
                return outcome
            self.warn(f"{self.device.info.label}: {task.cell}: {outcome.process.reason}. Measuring it again.")

    def _attempt(
        self,
        task: Task,
        purpose: Purpose,
        timing: Timing,
        redo: judgement.Redo,
        watch: Sequence[str],
        watch_ns: int,
        on_waiting: Callable[[int], None] | None,
        waits_s: float,
    ) -> Outcome:
        self.stop.check()
        cell = task.cell
        before = self._thermal.before(task.method, not self._options.quick)
        process_id = self.write.process_started(task.result_id, purpose)
        positions, waits = itertools.count(), itertools.count()

        def on_event(event: Event) -> None:
            if isinstance(event, Sample):
                self.write.sample(process_id, next(positions), event)
            elif isinstance(event, Waiting) and on_waiting:
                on_waiting(next(waits))
            if purpose == "sustained":
                self._thermal.follow(event)

        core = self.cpu.pick(cell.core)
        try:
            started = time.monotonic()
            if isinstance(core, Unavailable):
                transcript, watched = Transcript(end=Unsupported(core.reason)), tuple(watch)
            else:
                watched = (*watch, *self._thermal.watch(core))
                job = {
                    **self._fields(cell),
                    **vars(timing),
                    "cpu": core,
                    "watch": watched,
                    "watch_ns": watch_ns,
                }
                known_ns = max(task.values, default=None)
                deadline_s = timings.deadline_s(cell, timing, known_ns, self._options.allowance_s) + waits_s
                transcript = self._run(cell.library, job, deadline_s, on_event)
            duration_s = time.monotonic() - started
            after = self._thermal.after(transcript, watched)
            self._witnessed = cell
            process = judgement.judge(
                cell,
                transcript,
                lambda: self._verifier.verify(cell, transcript, self._witness),
                core=core if isinstance(core, int) else None,
                by_mean=not timing.measure_max_ns,
            )
        except (DeviceError, StoppedError) as error:
            self.write.process_ended(process_id, Process(state="lost", reason=str(error) or "interrupted"))
            raise
        process = dataclasses.replace(
            process,
            duration_s=duration_s,
            flags=process.flags | set(before.flags),
            cpu_start_c=before.cpu_c,
            cpu_end_c=after.cpu_c,
            temperature_source=before.source,
        )
        process = redo.decide(process, transcript, after.disturbance, after.detail)
        marked = summary.outlying_samples(transcript) if process.state == "verified" else ()
        with self.write.together():
            self.write.process_ended(process_id, process, transcript.proofs, marked)
            self.write.readings(process_id, after.readings)
        return Outcome(process_id, process, transcript)

    def _fields(self, cell: Cell) -> Fields:
        return {**protocol.cell_fields(cell), **self._verifier.inputs(cell).fields, **self._input_field(cell)}

    def _input_field(self, cell: Cell) -> Fields:
        if cell.input is None:
            return {}
        if cell.input not in self._inputs:
            self._inputs[cell.input] = self.device.deploy_input(Path(cell.input))
        return {"pattern_path": self._inputs[cell.input]}

    def _witness(self, job: Fields) -> Transcript:
        """Have another library on this device do the work of the cell in hand, untimed."""
        cell = self._witnessed
        assert cell is not None
        library = str(job["library"])
        own_data = {} if job.get("pattern") else self._input_field(cell)
        as_witness = dataclasses.replace(cell, library=library)
        deadline_s = timings.deadline_s(as_witness, Timing(samples=4), None, self._options.allowance_s)
        transcript = self._run(library, {**job, **own_data}, deadline_s, None)
        if isinstance(transcript.end, Error):
            transcript = self._run(library, {**job, **own_data}, deadline_s, None)
        return transcript

    def _run(
        self, library: str, job: Fields, deadline_s: float, on_event: Callable[[Event], None] | None
    ) -> Transcript:
        try:
            transcript = self._launcher.run(library, job, deadline_s, on_event, self.stop.check)
        except BuildError as error:
            self.stop.check()  # Ctrl-C also ends the compiler, which says nothing about the library
            return Transcript(end=Unsupported(f"{library} did not build on this machine: {error}"))
        if isinstance(transcript.end, Error):
            # The cause may be a file that was deleted or damaged since it was deployed.
            self.distrust_device()
            if _NO_SPACE in transcript.end.reason:
                raise DeviceFullError(f"{self.device.info.label}: its disk is full ({transcript.end.reason})")
        if transcript.hello and library not in self._greeted:
            self._greeted.add(library)
            self.write.library_as_run(self._run_id, self.device.info.device_id, library, transcript.hello)
        return transcript
