"""One study on some devices, all at once."""

import contextlib
import functools
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

from cryptobench.analysis.check import CheckOutcome
from cryptobench.devices import lock
from cryptobench.devices.device import Device
from cryptobench.errors import BuildError, ExitCode
from cryptobench.payload.launch import Launcher
from cryptobench.payload.native.supplied import notices_of_unused_archives
from cryptobench.payload.own import OwnPayloads
from cryptobench.proof.verify import Verifier
from cryptobench.runner import attendance, budget, starting
from cryptobench.runner.clock import Clock, StoppedError
from cryptobench.runner.context import MakeLauncher, RunContext
from cryptobench.runner.device_run import DeviceRun
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.store import liveness
from cryptobench.store.past_timings import past_of
from cryptobench.store.records import RunState
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.study import Study
from cryptobench.study.units import format_duration
from cryptobench.text import counted

_SIGNAL_POLL_S = 0.2


@dataclass(frozen=True)
class RunOutcome:
    data: RunData
    checks: Mapping[str, CheckOutcome]
    """By device name, under --check."""
    still_away: Sequence[str] = ()
    """Usual phones whose absence an earlier run has reported."""

    @property
    def exit_code(self) -> ExitCode:
        if self.data.run.state == "interrupted":
            return ExitCode.INTERRUPTED
        if any(step.regression for check in self.checks.values() for step in check.steps):
            return ExitCode.REGRESSION
        failed = self.data.run.state != "complete" or any(it.status == "failed" for it in self.data.results)
        return ExitCode.FAILED if failed else ExitCode.DONE


def run_study(
    study: Study,
    devices: Sequence[Device],
    store: Store,
    options: RunOptions,
    listener: Listener,
    clock: Clock,
    resumed: RunData | None = None,
    make_launcher: MakeLauncher | None = None,
) -> RunOutcome:
    """Measure and store. `clock.request_stop()` ends it early and cleanly."""
    own_libraries = study.own_libraries
    make_launcher = make_launcher or functools.partial(Launcher, own=OwnPayloads(own_libraries))
    for notice in notices_of_unused_archives():
        listener.notice(notice)

    def launcher_for(device: Device) -> Launcher:
        return make_launcher(device, lambda text: listener.activity(device.info.label, text))

    if resumed:
        own_ids = set(resumed.devices["device_id"])
        devices = [device for device in devices if device.info.device_id in own_ids]
    forecasts = {
        device: Forecast(
            options.run_mode,
            past_of(store.database, device.info.device_id),
            on_workstation=device.info.kind == "workstation",
            has_claims=study.has_claims,
        )
        for device in devices
    }
    still_away = []
    with contextlib.ExitStack() as locks:
        for device in devices:
            locks.enter_context(lock.hold(device, f"a run of {study.name!r}"))
        _build_first(list(own_libraries), [launcher_for(device) for device in devices], clock, listener)
        if resumed:
            locks.enter_context(liveness.running(store.folder, resumed.run.id))
            run, assignments = resumed.run, starting.take_up(store, resumed, study, devices, launcher_for)
        else:
            with store.write.together():
                run, assignments = starting.begin(store, study, devices, options, listener)
                if options.budget_s is not None and options.run_mode != "versus":
                    for it in assignments:
                        cells = [task.planned for task in it.tasks]
                        budget.refuse_if_too_short(options.budget_s, forecasts[it.device], cells, it.name)
                locks.enter_context(liveness.running(store.folder, run.id))
                if options.check and not options.devices_named:
                    present_ids = {device.info.device_id for device in devices}
                    still_away = attendance.note_absent_phones(store, run, present_ids)
        context = RunContext(
            run=run,
            options=options,
            controls=study.controls,
            power=study.power,
            store=store,
            verifier=Verifier(run.seed, own_libraries.values()),
            listener=listener,
            clock=clock,
            make_launcher=make_launcher,
        )
        _announce(study, assignments, context)
        workers = [
            DeviceRun(context, it.device, it.name, it.tasks, forecasts[it.device]) for it in assignments
        ]
        _work(workers, clock)

        is_complete = not any(worker.trouble for worker in workers) and not store.has_unfinished(run.id)
        state: RunState = "complete" if is_complete else "incomplete"
        store.write.run_state(run.id, "interrupted" if clock.stop_requested else state)
    return RunOutcome(store.load(run.id), {w.name: w.check for w in workers if w.check}, still_away)


def _build_first(
    own_libraries: Sequence[str], launchers: Sequence[Launcher], clock: Clock, listener: Listener
) -> None:
    """The user's own library is what the run is for, so no run begins unless it builds."""
    try:
        built = [launcher.artifact(library) for launcher in launchers for library in own_libraries]
    except BuildError:
        if clock.stop_requested:  # Ctrl-C also ends the compiler.
            raise KeyboardInterrupt from None
        raise
    for notice in dict.fromkeys(notice for artifact in built for notice in artifact.notices):
        listener.notice(notice)


def _announce(study: Study, assignments: Sequence[starting.Assignment], context: RunContext) -> None:
    notice, budget_s = context.listener.notice, context.options.budget_s
    cells = sum(len(each.tasks) for each in assignments)
    within = f", with a budget of {format_duration(budget_s)}" if budget_s else ""
    names = ", ".join(each.name for each in assignments)
    notice(f"Run {context.run.id}: {counted(cells, 'cell')} on {names}{within}.")
    known = {name for each in assignments for name in (each.device.info.serial, each.device.info.device_id)}
    if unknown := [name for name in study.power if name not in known]:
        notice(f"`power` names {', '.join(unknown)}, which is no serial or id of a device in this run.")


def _work(workers: Sequence[DeviceRun], clock: Clock) -> None:
    """A thread a device. A fault of the host, such as a full disk, stops them all."""

    def until_stopped(worker: DeviceRun) -> None:
        with contextlib.suppress(StoppedError):
            worker.run()

    with ThreadPoolExecutor(max_workers=len(workers)) as pool:
        futures = [pool.submit(until_stopped, worker) for worker in workers]
        try:
            # Windows runs signal handlers only between waits.
            while wait(futures, _SIGNAL_POLL_S, FIRST_EXCEPTION).not_done:
                for future in futures:
                    if future.done():
                        future.result()
        except BaseException:
            clock.request_stop()
            raise
    for future in futures:
        future.result()
