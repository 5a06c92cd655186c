"""All that a run does on one device. `_work` is the whole of it, and `_time_cells` the main loop."""

import contextlib
import dataclasses
import functools
import itertools
import math
from collections.abc import Iterator, Sequence

from cryptobench.analysis.check import CheckOutcome
from cryptobench.analysis.summary import single_calls_ns
from cryptobench.devices import controls, journal
from cryptobench.devices.device import Device
from cryptobench.errors import BuildError, DeviceError, NoDeviceError
from cryptobench.payload import left_keys
from cryptobench.payload.protocol import Abandoned
from cryptobench.runner import open_claims, recheck, timings
from cryptobench.runner.backlog import Backlog
from cryptobench.runner.budget import Budget, BudgetSpentError
from cryptobench.runner.context import RunContext
from cryptobench.runner.energy.measuring import EnergyPass
from cryptobench.runner.energy.power import PowerKeeper
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.memory import memory_rule
from cryptobench.runner.processes import Attempt, ProcessRunner, Request
from cryptobench.runner.recovery import Recovery
from cryptobench.runner.results import ResultWriter
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.sensors.modules import read_modules
from cryptobench.store.records import Process, Role
from cryptobench.study.method import CLAIM_LOOKS, CLAIM_ROUNDS
from cryptobench.study.work import work_of
from cryptobench.text import counted


class DeviceRun:
    def __init__(
        self, context: RunContext, device: Device, name: str, tasks: Sequence[Task], forecast: Forecast
    ) -> None:
        self.name = name
        self.trouble: str | None = None
        """Why the device was given up."""
        self.check: CheckOutcome | None = None

        options = context.options
        self._context = context
        self._device = device
        self._tasks = tasks
        self._notice = context.listener.notice
        self._save_dump = functools.partial(context.store.write.dump, context.run.id, device.info.device_id)
        self._launcher = context.make_launcher(device, self._say)
        self._power = PowerKeeper(context, device, self._launcher)
        self._schedule = Schedule(tasks, options, f"{context.run.seed} {device.info.device_id}")
        self._results = ResultWriter(context.store.write, self._schedule, quick=options.quick)
        self._recovery = Recovery(device, options.reconnect_s, context.clock, self._notice)
        self._backlog = Backlog(forecast, list(filter(self._schedule.needs_more, tasks)), tasks)
        self._runner: ProcessRunner | None = None
        self._rest_until_s = -math.inf
        spent_s = context.store.spent_s(context.run.id, device.info.device_id)
        # A gate must see every cell, however slow a change has made it.
        self._budget = Budget(context.clock, options.budget_s, spent_s, is_firm=options.run_mode != "versus")

    def run(self) -> None:
        """Measure every task. A device that fails for good leaves its cells pending."""
        try:
            self._recovery.keep_trying(self._work)
            if not self.trouble:
                self._context.store.write.device_finished(self._context.run.id, self._device.info.device_id)
        except (DeviceError, NoDeviceError) as error:
            self.trouble = str(error)
            self._notice(f"{error}\nIts unfinished cells stay pending; `--resume` finishes them.")
            self._results.leave_pending(self._backlog.untimed, str(error))
        finally:
            with contextlib.suppress(DeviceError, NoDeviceError):
                if not self._recovery.gone:
                    self._device.clean_up()
                    self._delete_left_keys()

    def _work(self) -> None:
        """From wherever the run stands. A phone that dropped may have lost files and settings."""
        for change in journal.restore(self._device):
            self._notice(f"{self._device.info.label}: undid what was left changed: {change}")
        self._delete_left_keys()
        runner = self._runner = self._runner or self._set_up()
        runner.distrust_device()

        with (
            self._power.connection(),
            controls.applied(self._device, self._context.controls, self._notice),
            self._power.kept(),
        ):
            try:
                self._time_cells(runner)
                self._measure_energy(runner)
            except BudgetSpentError:
                self._note_what_the_budget_left_out()
            self._budget.lift()
            if self._context.options.check and self.check is None:
                self.check = self._check_against_history(runner)

    def _delete_left_keys(self) -> None:
        try:
            if left_keys.delete(self._device):
                self._notice(f"{self._device.info.label}: {left_keys.DELETED}")
        except left_keys.KeysLeftError as error:
            self._notice(str(error))

    def _set_up(self) -> ProcessRunner:
        context, info, write = self._context, self._device.info, self._context.store.write
        within_budget = dataclasses.replace(context, clock=self._budget)
        runner = ProcessRunner(within_budget, self._device, self._launcher, self._save_dump)
        write.hardware(context.run.id, info.device_id, abi=self._launcher.abi, cpu=runner.cpu.description)
        write.modules(context.run.id, info.device_id, read_modules(self._device))
        # Building first keeps a compiler from running beside a measurement on the workstation.
        libraries = dict.fromkeys(task.cell.library for task in self._tasks)
        self._launcher.build(libraries)
        for library in libraries:
            try:
                write.library(context.run.id, info.device_id, library, self._launcher.artifact(library))
            except BuildError as error:
                context.clock.check_stop()
                self._notice(f"{info.label}: {library} is unsupported: {error}")
        self._budget.start()
        return runner

    def _time_cells(self, runner: ProcessRunner) -> None:
        """Round after round, until no cell needs more or the budget holds no more."""
        self._report_progress()
        fit_together = memory_rule(self._device, runner.pace)
        numbers = itertools.count(1)

        def time_rounds() -> None:
            while self._time_round(runner, self._schedule.next_round(fit_together), numbers):
                pass

        try:
            time_rounds()
            for look in range(1, CLAIM_LOOKS + 1):
                if not self._reopen_for_claims(look):
                    break
                time_rounds()
        finally:
            self._launcher.warm.keep_only()
        self._backlog.timing_done()
        self._results.write_final()

    def _reopen_for_claims(self, look: int) -> bool:
        """Says whether any cell is owed more rounds."""
        if self._context.options.run_mode != "default" or not any(it.method.processes for it in self._tasks):
            return False
        data = self._context.store.load(self._context.run.id)
        tasks = open_claims.too_close(data, self._tasks, look)
        for task in tasks:
            task.owed = len(task.values) + CLAIM_ROUNDS
        self._backlog.reopen(tasks, looks_left=CLAIM_LOOKS - look)
        if tasks:
            cells = counted(len(tasks), "cell")
            self._notice(f"{self.name}: {CLAIM_ROUNDS} more rounds for {cells} that leave a claim open.")
        return bool(tasks)

    def _time_round(
        self, runner: ProcessRunner, sets: Sequence[Sequence[Task]], numbers: Iterator[int]
    ) -> bool:
        """Says whether anything ran."""
        if not sets:
            return False
        has_run, number = False, next(numbers)
        for position, planned_set in enumerate(sets, start=1):
            tasks = [task for task in planned_set if not task.refusal]
            if tasks and self._fits_the_budget(tasks):
                self._time_set(runner, tasks, f"round {number}, {tasks[0].planned.study}")
                has_run = True
            # No process outlives its round, so that rounds are independent.
            self._launcher.warm.keep_only({task.shared_path for later in sets[position:] for task in later})
        return has_run

    def _note_what_the_budget_left_out(self) -> None:
        self._results.write_final()
        lacking = {
            task for task in self._tasks if not (task.values or task.refusal)
        } | self._backlog.without_energy
        if lacking:
            self.trouble = "the budget was spent"
            self._notice(
                f"{self.name}: the budget was spent with {counted(len(lacking), 'cell')} still to measure. "
                "`--resume` with a larger --budget, or none, adds them."
            )

    def _fits_the_budget(self, tasks: Sequence[Task]) -> bool:
        is_first = not all(task.values for task in tasks)
        return is_first or sum(task.process_s for task in tasks) <= self._timing_budget_s()

    def _time_set(self, runner: ProcessRunner, tasks: Sequence[Task], stage: str) -> None:
        group, role = (
            self._schedule.group_of(tasks[0]),
            tasks[0].role(quick=self._context.options.quick),
        )
        try:
            for attempt in self._measure(runner, tasks, role, stage):
                attempt.task.processes.append(attempt.process)
                if attempt.process.state == "verified" and not attempt.task.method.windows:
                    attempt.task.calls_ns += single_calls_ns(attempt.transcript)
                self._after_process(attempt)
        finally:
            group.update(tasks)
        self._results.write_so_far(group)
        self._context.store.write.spent(
            self._context.run.id, self._device.info.device_id, self._budget.spent_s
        )

        for task in group.tasks:
            if task.values or task.refusal:
                self._backlog.process_done(task, task.process_s, finished=not self._schedule.needs_more(task))
        self._report_progress()

    def _measure(
        self, runner: ProcessRunner, tasks: Sequence[Task], role: Role, stage: str
    ) -> Iterator[Attempt]:
        """One process for each task, redone while it crashes or is disturbed. It gives every attempt."""
        if (rest_s := self._rest_until_s - self._context.clock.now_s()) > 0:
            self._say(f"resting for {rest_s:.0f} s")
            self._budget.sleep(rest_s)
        self._say(f"{stage}: {_named(tasks)}")

        redo = runner.redo_rule(tasks[0].role(quick=self._context.options.quick))
        while tasks:
            self._power.before_process()
            attempts = runner.attempt(self._requests(runner, tasks, role), role, redo)
            self._recovery.made_progress()
            yield from attempts

            again = [attempt for attempt in attempts if attempt.is_to_be_redone]
            tasks = [attempt.task for attempt in again]
            if again:
                cause = next((it for it in again if not isinstance(it.transcript.end, Abandoned)), again[0])
                label = self._device.info.label
                self._notice(f"{label}: {cause.task.cell}: {cause.process.reason}. Measuring it again.")

    def _requests(self, runner: ProcessRunner, tasks: Sequence[Task], role: Role) -> list[Request]:
        quick, in_turns = self._context.options.quick, len(tasks) > 1
        may_share = role == "timing" and not quick
        timing_for = functools.partial(timings.timing_for, quick=quick, in_turns=in_turns)
        return [
            Request(it, timing_for(it.method, runner.pace(it), varies=it.varies), may_share=may_share)
            for it in tasks
        ]

    def _after_process(self, attempt: Attempt) -> None:
        process, method = attempt.process, attempt.task.method
        if process.state == "failed":
            self._notice(f"{self.name}: {attempt.task.cell} failed: {process.reason}")
        elif process.state == "verified" and not self._context.options.quick:
            rest_s = method.rest_s if method.windows else method.pause_s
            self._rest_until_s = self._context.clock.now_s() + rest_s

    def _measure_energy(self, runner: ProcessRunner) -> None:
        tasks = [task for task in self._tasks if task.method.energy and not task.refusal]
        if not tasks or self._context.options.quick:
            return
        energy_pass = EnergyPass(
            self._context, self._device, self._launcher, runner, self._power, self._save_dump
        )
        with contextlib.closing(energy_pass):
            self._measure_windows(energy_pass, tasks)

    def _measure_windows(self, energy_pass: EnergyPass, tasks: Sequence[Task]) -> None:
        for task in tasks:
            self._say(f"energy, {task.planned.study}: {task.cell}")
            states = [window.state for window in self._context.store.processes(task.result_id, "energy")]
            if "unsupported" not in states:
                stopped_by = energy_pass.measure(task, states.count("verified"))
                self._recovery.made_progress()
                if stopped_by and stopped_by.state == "failed":
                    self._take_figures_away(task, stopped_by)
            self._backlog.energy_done(task)
            self._report_progress()

    def _check_against_history(self, runner: ProcessRunner) -> CheckOutcome:
        def measure_again(tasks: Sequence[Task]) -> dict[Task, Process]:
            """One process each. Several take turns."""
            processes = {}
            for attempt in self._measure(runner, tasks, "recheck", "measuring again"):
                self._after_process(attempt)
                if attempt.process.state == "failed":
                    self._take_figures_away(attempt.task, attempt.process)
                processes[attempt.task] = attempt.process
            return processes

        self._say("checking against history")
        store, run = self._context.store, self._context.run
        return recheck.check(store, run, self._device.info.device_id, self.name, self._tasks, measure_again)

    def _take_figures_away(self, task: Task, failed: Process) -> None:
        """A wrong output in any process fails its cell."""
        task.processes.append(failed)
        group = self._schedule.group_of(task)
        group.update([task])
        self._results.write_so_far(group)

    def _timing_budget_s(self) -> float:
        """The energy pass is part of covering every cell, so its time is set aside."""
        return self._budget.left_s - self._backlog.energy_s

    def _report_progress(self) -> None:
        backlog, cells = self._backlog, len(self._tasks)
        timing_s = backlog.timing_s
        if timing_s:
            timing_s += max(0.0, self._rest_until_s - self._context.clock.now_s())
        if 0 < self._timing_budget_s() < math.inf:
            timing_s = min(timing_s, self._timing_budget_s())
        self._context.listener.progress(self.name, cells - backlog.cells, cells, timing_s + backlog.energy_s)

    def _say(self, text: str) -> None:
        self._context.clock.check_stop()
        self._context.listener.activity(self.name, text)


def _named(tasks: Sequence[Task]) -> str:
    if len(tasks) == 1:
        return str(tasks[0].cell)
    return f"{len(tasks)} rivals in turns: {work_of(tasks[0].cell)}"
