"""One attempt at a process, or at a set of them: gated, run, stored as it goes, and verified."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cryptobench.analysis import drift, summary
from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceFullError
from cryptobench.payload.job import Job, Timing
from cryptobench.payload.launch import Launch, Launcher
from cryptobench.payload.protocol import Error, Event, Sample, Transcript, Unsupported, Waiting
from cryptobench.payload.session import OnEvent, watchdog_ns
from cryptobench.payload.turns import Staging
from cryptobench.payload.warm_processes import Sharing
from cryptobench.proof.message import UnreadableInputError
from cryptobench.proof.verify import Verdict
from cryptobench.runner import first_calls, judgement, timings
from cryptobench.runner.clock import StoppedError
from cryptobench.runner.context import RunContext
from cryptobench.runner.input_watch import InputWatch
from cryptobench.runner.jobs import JobMaker
from cryptobench.runner.judgement import Conditions, RedoRule
from cryptobench.runner.pace import Pace, pace_of
from cryptobench.runner.task import Task
from cryptobench.runner.thermal.watching import WATCH_NS, HeatAfter, HeatBefore, Thermal
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import SaveDump, Unavailable
from cryptobench.store.records import Process, ProcessState, Role
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import libraries

_NO_SPACE = "No space left on device"


@dataclass(frozen=True)
class Request:
    """One process to run."""

    task: Task
    timing: Timing
    watch: Sequence[str] = ()
    """Files for the sampler, before those that show heat."""
    watch_ns: int = WATCH_NS
    on_start: Callable[[float], None] | None = None
    """Called with its deadline, once the phone is cool and just before the process starts."""
    on_waiting: Callable[[int], None] | None = None
    """Called with 0 before the measured samples, and with 1 after them."""
    waits_s: float = 0.0
    """The time that `on_waiting` may take."""
    may_share: bool = False
    """Whether a warm process may serve it, if its study allows that."""

    @property
    def is_cold(self) -> bool:
        """A cold cell's energy windows are not."""
        return self.task.method.cold and self.timing == timings.FIRST_CALL

    @property
    def sharing(self) -> Sharing | None:
        if not (self.may_share and (path := self.task.shared_path)):
            return None
        when_warm = timings.when_warm(self.timing).fields
        return Sharing(path=path, size_bytes=self.task.cell.size_bytes or 0, when_warm=when_warm)


@dataclass(frozen=True)
class Attempt:
    task: Task
    process_id: int
    process: Process
    transcript: Transcript

    @property
    def is_to_be_redone(self) -> bool:
        return self.process.state in ("lost", "discarded")


@dataclass(frozen=True)
class _Finished:
    """A process that has ended and been checked."""

    request: Request
    process_id: int
    job: Job
    transcript: Transcript
    verdict: Verdict


@dataclass(frozen=True)
class _AskWitness:
    """Those of one device are equal, since the verifier remembers its witnesses' answers by them."""

    on_device: Callable[[Task, Job], Transcript]
    task: Task = field(compare=False)

    def __call__(self, asked: Job) -> Transcript:
        return self.on_device(self.task, asked)


class ProcessRunner:
    def __init__(self, context: RunContext, device: Device, launcher: Launcher, save_dump: SaveDump) -> None:
        self._context = context
        self._device = device
        self._launcher = launcher
        self._write = context.store.write
        self.cpu = read_cpu(device, save_dump)
        self._jobs = JobMaker(device, launcher, context.verifier, context.options.allowance_s)
        self._thermal = Thermal(
            device,
            save_dump=save_dump,
            warn=context.listener.notice,
            sleep=context.clock.sleep,
            clock=context.clock.now_s,
        )
        self._inputs = InputWatch()
        self._greeted: set[str] = set()
        self._stays_throttled = False

    def pace(self, task: Task) -> Pace:
        return pace_of(task.library, on_workstation=self._device.info.kind == "workstation")

    def distrust_device(self) -> None:
        self._launcher.distrust_device()
        self._jobs.forget_inputs()

    def redo_rule(self, role: Role) -> RedoRule:
        return RedoRule(role, stays_throttled=self._stays_throttled)

    def attempt(self, requests: Sequence[Request], role: Role, redo: RedoRule) -> list[Attempt]:
        """Several requests are rivals, which take turns. Their processes are stored in one commit."""
        self._context.clock.check_stop()
        first = requests[0]
        looks: list[HeatBefore] = []

        def pass_the_gate() -> None:
            looks.append(self._thermal.before(first.task.method, cool=not self._context.options.quick))

        pass_the_gate()
        ids = [self._write.process_started(request.task.result_id, role) for request in requests]
        try:
            self._inputs.check(first.task.cell)
            cores = self.cpu.candidates(first.task.cell.core)
            if isinstance(cores, Unavailable):
                return self._refuse(requests, ids, cores.reason)
            if first.is_cold:
                if obstacle := first_calls.obstacle(first.task.cell):
                    return self._refuse(requests, ids, obstacle)
                cores = ()
            watch = (*first.watch, *self._thermal.watch(cores[0] if cores else None))
            launches = [
                self._launch(request, process_id, role, cores, watch, among=requests)
                for request, process_id in zip(requests, ids, strict=True)
            ]
            if first.is_cold:
                self._context.clock.sleep(first_calls.IDLE_S)
            if first.on_start:
                first.on_start(launches[0].deadline_s)
            if self._device.info.kind not in ("workstation", "emulator"):  # Those share the host's cores.
                self._context.verifier.prepare(first.task.cell, _AskWitness(self._witness, first.task))
            # Warming up side by side heats a phone, so the gate looks again before the turns.
            transcripts = self._run(launches, before_turns=pass_the_gate)
            after = self._thermal.after(Transcript.joined(transcripts), watch)
            finished = [
                _Finished(
                    request, process_id, launch.job, transcript, self._verdict(request.task, transcript)
                )
                for request, process_id, launch, transcript in zip(
                    requests, ids, launches, transcripts, strict=True
                )
            ]
            self._inputs.check(first.task.cell)
        except (UnreadableInputError, OSError):
            if fault := self._inputs.fault(first.task.cell):
                return self._refuse(requests, ids, fault, "failed")
            raise
        except (DeviceError, StoppedError) as error:
            for process_id in ids:
                self._write.process_ended(
                    process_id, Process(state="lost", reason=str(error) or "interrupted")
                )
            raise

        attempts = _judged(finished, _conditions(finished, looks[-1], after, cores, redo), redo)
        self._store(attempts, after)
        if not any(attempt.is_to_be_redone for attempt in attempts):
            self._stays_throttled = any(Flag.THROTTLED in attempt.process.flags for attempt in attempts)
        return attempts

    def _refuse(
        self,
        requests: Sequence[Request],
        ids: Sequence[int],
        reason: str,
        state: ProcessState = "unsupported",
    ) -> list[Attempt]:
        process, transcript = Process(state=state, reason=reason), Transcript(end=Unsupported(reason))
        for process_id in ids:
            self._write.process_ended(process_id, process)
        return [Attempt(it.task, id, process, transcript) for it, id in zip(requests, ids, strict=True)]

    def _launch(
        self,
        request: Request,
        process_id: int,
        role: Role,
        cores: Sequence[int],
        watch: Sequence[str],
        *,
        among: Sequence[Request],
    ) -> Launch:
        cell = request.task.cell
        job = self._jobs.to_measure(cell, request.timing, cores) | Job(watch=watch, watch_ns=request.watch_ns)
        if request.is_cold:
            job = first_calls.as_an_app_runs(job)
        # A rival also lives through the others' work.
        work_s = sum(
            timings.longest_s(it.task.cell, self.pace(it.task), it.timing, max(it.task.values, default=None))
            for it in among
        )
        deadline_s = self._context.options.allowance_s * len(among) + work_s + request.waits_s
        if len(among) > 1:
            # The gate may wait for the battery, for throttling to lift, and for the phone to cool.
            job["deadline_ns"] = watchdog_ns(deadline_s + 3 * request.task.method.cool_timeout_s)
        return Launch(
            cell.library, job, deadline_s, self._listener(request, process_id, role), request.sharing
        )

    def _listener(self, request: Request, process_id: int, role: Role) -> OnEvent:
        positions, waits = itertools.count(), itertools.count()

        def on_event(event: Event) -> None:
            if isinstance(event, Sample):
                position = next(positions)
                if event.phase != "lead":
                    self._write.sample(process_id, position, event)
            elif isinstance(event, Waiting) and request.on_waiting:
                request.on_waiting(next(waits))
            if role == "sustained" or (role == "recheck" and request.task.method.windows):
                self._thermal.follow(event)

        return on_event

    def _run(
        self, launches: Sequence[Launch], before_turns: Callable[[], object] = tuple
    ) -> list[Transcript]:
        check_stop = self._context.clock.check_stop
        if len(launches) > 1:
            staging = Staging(side_by_side=self._side_by_side(), before_turns=before_turns)
            transcripts = self._launcher.run_in_turns(launches, staging, check_stop)
        else:
            (it,) = launches
            transcripts = [
                self._launcher.run(it.library, it.job, it.deadline_s, it.on_event, check_stop, it.sharing)
            ]

        info = self._device.info
        for launch, transcript in zip(launches, transcripts, strict=True):
            if isinstance(transcript.end, Error):
                # The cause may be a file that was deleted or damaged since it was deployed.
                self.distrust_device()
                if _NO_SPACE in transcript.end.reason:
                    raise DeviceFullError(f"{info.label}: its disk is full ({transcript.end.reason})")
            if transcript.hello and launch.library not in self._greeted:
                self._greeted.add(launch.library)
                self._write.library_as_run(
                    self._context.run.id, info.device_id, launch.library, transcript.hello
                )
        return transcripts

    def _side_by_side(self) -> int:
        """Half of a phone's cores are little ones, and a JIT needs room too."""
        cores = len(self.cpu.usable)
        return max(min(cores, 2), cores // 2, 1)

    def _verdict(self, task: Task, transcript: Transcript) -> Verdict:
        witness = _AskWitness(self._witness, task)
        verify = functools.partial(self._context.verifier.verify, task.cell, transcript, witness)
        return judgement.verdict_on(transcript, verify)

    def _witness(self, task: Task, asked: Job) -> Transcript:
        """Have another process on this device do a cell's work, untimed. It gets a second try."""
        cell, library = task.cell, asked["library"]
        pace = pace_of(
            libraries().get(library, task.library), on_workstation=self._device.info.kind == "workstation"
        )
        deadline_s = self._context.options.allowance_s + timings.longest_s(
            cell, pace, Timing(samples=4), None
        )
        for _ in range(2):
            (transcript,) = self._run([Launch(library, self._jobs.to_witness(cell, asked), deadline_s)])
            if not isinstance(transcript.end, Error):
                break
        return transcript

    def _store(self, attempts: Sequence[Attempt], after: HeatAfter) -> None:
        with self._write.together():
            for attempt in attempts:
                is_verified = attempt.process.state == "verified"
                outliers = summary.outlying_samples(attempt.transcript) if is_verified else ()
                self._write.process_ended(
                    attempt.process_id, attempt.process, attempt.transcript.proofs, outliers
                )
            self._write.readings(attempts[0].process_id, after.readings)


def _conditions(
    finished: Sequence[_Finished], before: HeatBefore, after: HeatAfter, cores: Sequence[int], redo: RedoRule
) -> Conditions:
    proved = [it.transcript for it in finished if it.verdict.status == "ok"]
    found = [after.disturbance, *(judgement.lost_pin(transcript, cores) for transcript in proved)]
    disturbance = next(filter(None, found), None) if proved else None
    is_discarded = disturbance is not None and redo.discards_for(disturbance)
    return Conditions(
        before=before,
        after=after,
        cores=cores,
        kept_disturbance=disturbance.flag if disturbance and not is_discarded else None,
        discarded_for=disturbance.detail if disturbance and is_discarded else None,
    )


def _judged(finished: Sequence[_Finished], conditions: Conditions, redo: RedoRule) -> list[Attempt]:
    rivals = [it for it in finished if it.verdict.status == "ok" and it.transcript.took_turns]
    paired: dict[int, float] = {}
    if len(rivals) > 1:
        times = drift.paired_times([it.transcript.measured for it in rivals])
        paired = dict(zip((it.process_id for it in rivals), times, strict=True))

    attempts = []
    for it in finished:
        task = it.request.task
        if it.verdict.status == "ok":
            process = judgement.proved_process(
                task.cell,
                it.transcript,
                it.verdict,
                conditions,
                by_mean=task.varies or not it.request.timing.measure_max_ns,
                with_first=task.method.counts_first_call and not it.request.timing.warmup_max_ns,
                job=it.job,
                set_id=min(paired) if it.process_id in paired else None,
                paired_ns_per_op=paired.get(it.process_id),
            )
            if it.request.is_cold and it.transcript.ready:
                process = first_calls.with_loading(process, it.transcript.ready.load_ns, task.method)
            if it.request.sharing:
                process = judgement.of_a_shared_process(process, task.method)
        else:
            process = judgement.unproved_process(task, it.transcript, it.verdict, redo)
        attempts.append(Attempt(task, it.process_id, process, it.transcript))
    return attempts
