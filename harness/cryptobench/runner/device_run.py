"""All that a run does on one device."""

import contextlib
import dataclasses
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from cryptobench.analysis import plausibility
from cryptobench.analysis.check import CheckOutcome
from cryptobench.devices import controls, journal
from cryptobench.devices.device import Device
from cryptobench.errors import BuildError, DeviceError, NoDeviceError
from cryptobench.payload.launch import Launcher
from cryptobench.proof.verify import Verifier
from cryptobench.runner import recheck, timings
from cryptobench.runner.backlog import Backlog
from cryptobench.runner.energy.measuring import EnergyPass
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.listener import Listener
from cryptobench.runner.meter import Meter
from cryptobench.runner.options import RunOptions
from cryptobench.runner.recovery import Recovery
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.stop import Stop
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Purpose, Run, Summary
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from cryptobench.study.method import MIN_PROCESSES, Controls


@dataclass(frozen=True, kw_only=True)
class Shared:
    """What the devices of a run have in common."""

    run: Run
    options: RunOptions
    controls: Controls
    store: Store
    verifier: Verifier
    forecast: Forecast
    listener: Listener
    stop: Stop
    started: float = field(default_factory=time.monotonic)


class DeviceRun:
    def __init__(self, shared: Shared, device: Device, name: str, tasks: Sequence[Task]) -> None:
        self.name = name
        self.trouble: str | None = None
        """Why the device was given up."""
        self.findings: CheckOutcome | None = None
        self._shared, self._device, self._tasks = shared, device, tasks
        self._write = shared.store.write
        self._on_workstation = device.info.kind == "workstation"
        self._launcher = Launcher(device, self._say)
        self._meter: Meter | None = None
        self._schedule = Schedule(shared.options.quick, shared.options.budget_s is not None)
        forecast = dataclasses.replace(shared.forecast, on_workstation=self._on_workstation)
        self._recovery = Recovery(device, shared.options.reconnect_s, shared.stop, shared.listener.notice)
        self._backlog = Backlog(
            forecast, [task for task in tasks if not self._schedule.finished(task)], tasks
        )
        self._rest_until = 0.0

    def run(self) -> None:
        """Measure every task. A device that fails for good leaves its cells pending."""
        try:
            self._recovery.keep_trying(self._attempt)
        except (DeviceError, NoDeviceError) as error:
            self.trouble = str(error)
            self._shared.listener.notice(
                f"{error}\nIts unfinished cells stay pending; `--resume` finishes them."
            )
            self._leave_pending(str(error))
        finally:
            with contextlib.suppress(DeviceError, NoDeviceError):
                if not self._recovery.gone:
                    self._device.clean_up()

    def _attempt(self) -> None:
        """The whole job, from wherever it stands. A phone that dropped may have lost files and settings."""
        notice = self._shared.listener.notice
        for change in journal.restore(self._device):
            notice(f"{self._device.info.label}: undid what was left changed: {change}")
        meter = self._meter = self._meter or self._set_up()
        meter.distrust_device()
        with controls.applied(self._device, self._shared.controls, notice):
            self._time_cells(meter)
            self._measure_energy(meter)
            if self._shared.options.check and self.findings is None:
                self._say("checking against history")
                self.findings = recheck.check(
                    self._shared.store, self._shared.run, self._device.info.device_id, self._tasks,
                    lambda task: self._process(meter, task, "recheck"),
                )  # fmt: skip

    def _set_up(self) -> Meter:
        shared, device_id = self._shared, self._device.info.device_id
        meter = Meter(
            self._device,
            self._launcher,
            run_id=shared.run.id,
            options=shared.options,
            verifier=shared.verifier,
            write=self._write,
            stop=shared.stop,
            warn=shared.listener.notice,
        )
        self._write.hardware(shared.run.id, device_id, abi=self._launcher.abi, cpu=meter.cpu.description)
        # Building first keeps a compiler from running beside a measurement on the workstation.
        for library in dict.fromkeys(task.cell.library for task in self._tasks):
            try:
                self._write.library(shared.run.id, device_id, library, self._launcher.artifact(library))
            except BuildError as error:
                shared.stop.check()
                shared.listener.notice(f"{self._device.info.label}: {library} is unsupported: {error}")
        return meter

    def _time_cells(self, meter: Meter) -> None:
        self._report_progress()
        seed = f"{self._shared.run.seed} {self._device.info.device_id}"
        for task in self._schedule.order(self._tasks, seed, self._timing_budget_s):
            started = time.monotonic()
            task.processes.append(self._process(meter, task, task.purpose(quick=self._schedule.quick)))
            self._write.result(task.result_id, self._schedule.result(task))
            if task.refusal and task.refusal.state == "failed":
                self._shared.listener.notice(f"{self.name}: {task.cell} failed: {task.refusal.reason}")
            self._backlog.process_done(
                task, time.monotonic() - started, finished=self._schedule.finished(task)
            )
            self._report_progress()
        self._backlog.timing_done()
        self._write_final_results()

    def _process(self, meter: Meter, task: Task, purpose: Purpose) -> Process:
        if (rest_s := self._rest_until - time.monotonic()) > 0:
            self._say(f"resting for {rest_s:.0f} s")
            self._shared.stop.sleep(rest_s)
        self._say(str(task.cell))
        quick, method = self._schedule.quick, task.method
        timing = timings.timing_for(task.cell, method, quick=quick, on_workstation=self._on_workstation)
        process = meter.measure(task, purpose, timing).process
        self._recovery.made_progress()
        if process.state == "verified" and not quick:
            self._rest_until = time.monotonic() + (method.rest_s if method.windows else method.pause_s)
        return process

    def _write_final_results(self) -> None:
        results = {task: self._schedule.result(task, last=True) for task in self._tasks}
        times = {task.cell: result.ns_per_op for task, result in results.items() if result.ns_per_op}
        flat = plausibility.not_growing(times)
        with self._write.together():
            for task, result in results.items():
                if task.cell in flat and result.status == "ok":
                    result = dataclasses.replace(result, flags=result.flags | {Flag.NOT_GROWING})
                self._write.result(task.result_id, result)

    def _measure_energy(self, meter: Meter) -> None:
        tasks = [t for t in self._tasks if t.method.energy and not t.refusal and not self._schedule.quick]
        if not tasks:
            return
        energy_pass = EnergyPass(meter)
        for task in tasks:
            self._say(f"energy of {task.cell}")
            states = [window.state for window in self._shared.store.processes(task.result_id, "energy")]
            if "unsupported" not in states:
                stopped_by = energy_pass.measure(task, states.count("verified"))
                self._recovery.made_progress()
                if stopped_by and stopped_by.state == "failed":
                    # A wrong output in any process takes the cell's figures away.
                    task.processes.append(stopped_by)
                    self._write.result(task.result_id, self._schedule.result(task))
            self._backlog.energy_done(task)
            self._report_progress()

    def _leave_pending(self, reason: str) -> None:
        with self._write.together():
            for task in self._backlog.untimed:
                if len(task.values) < MIN_PROCESSES:
                    self._write.result(task.result_id, Summary(status="pending", reason=reason))

    def _timing_budget_s(self) -> float:
        """The energy pass is part of covering every cell, so its time is set aside."""
        if (budget_s := self._shared.options.budget_s) is None:
            return math.inf
        return budget_s - (time.monotonic() - self._shared.started) - self._backlog.energy_s

    def _report_progress(self) -> None:
        backlog, cells = self._backlog, len(self._tasks)
        timing_s = backlog.timing_s
        if 0 < self._timing_budget_s() < math.inf:
            timing_s = min(timing_s, self._timing_budget_s())
        self._shared.listener.progress(self.name, cells - backlog.cells, cells, timing_s + backlog.energy_s)

    def _say(self, text: str) -> None:
        self._shared.stop.check()
        self._shared.listener.activity(self.name, text)
