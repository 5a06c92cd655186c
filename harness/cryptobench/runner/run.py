"""One study on some devices, all at once."""

import contextlib
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

from cryptobench.analysis.check import CheckOutcome
from cryptobench.devices import lock
from cryptobench.devices.device import Device
from cryptobench.errors import ExitCode
from cryptobench.proof.verify import Verifier
from cryptobench.runner import registry
from cryptobench.runner.device_run import DeviceRun, Shared
from cryptobench.runner.energy import measuring as energy
from cryptobench.runner.energy.durations import resets_history
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.stop import Stop, StoppedError
from cryptobench.store.records import RunState
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from cryptobench.study.study import Study
from cryptobench.study.units import format_duration
from cryptobench.text import counted

_SIGNAL_POLL_S = 0.2


@dataclass(frozen=True)
class RunOutcome:
    data: RunData
    findings: Mapping[str, CheckOutcome]
    """By device name, under --check."""

    @property
    def exit_code(self) -> ExitCode:
        if self.data.run.state == "interrupted":
            return ExitCode.INTERRUPTED
        if any(step.regression for findings in self.findings.values() for step in findings.steps):
            return ExitCode.REGRESSION
        failed = self.data.run.state != "complete" or (self.data.table["status"] == "failed").any()
        return ExitCode.FAILED if failed else ExitCode.DONE


def run_study(
    study: Study,
    devices: Sequence[Device],
    store: Store,
    options: RunOptions,
    listener: Listener,
    stop: Stop,
    resumed: RunData | None = None,
) -> RunOutcome:
    """Measure and store. `stop.request()`, from any thread or a signal handler, ends it early and cleanly."""
    with contextlib.ExitStack() as locks:
        for device in devices:
            locks.enter_context(lock.hold(device, f"a run of {study.name!r}"))
        if resumed:
            run, assignments = resumed.run, registry.take_up(store, resumed, study, devices, listener)
        else:
            run, assignments = registry.begin(store, study, devices, options, listener)
        shared = Shared(
            run=run,
            options=options,
            controls=study.controls,
            store=store,
            verifier=Verifier(run.seed),
            forecast=Forecast(options.mode, store.last_timings()),
            listener=listener,
            stop=stop,
        )
        _announce(study, assignments, shared)
        workers = [DeviceRun(shared, each.device, each.name, each.tasks) for each in assignments]
        _work(workers, stop)

        results = store.load(run.id).table
        unfinished = (results["status"] == "pending") | results["flags"].str.contains(Flag.UNFINISHED)
        state: RunState = "incomplete" if unfinished.any() or any(w.trouble for w in workers) else "complete"
        store.write.run_state(run.id, "interrupted" if stop.requested else state)
    return RunOutcome(store.load(run.id), {w.name: w.findings for w in workers if w.findings})


def _announce(study: Study, assignments: Sequence[registry.Assignment], shared: Shared) -> None:
    notice, budget_s = shared.listener.notice, shared.options.budget_s
    cells = sum(len(each.tasks) for each in assignments)
    within = f", with a budget of {format_duration(budget_s)}" if budget_s else ""
    names = ", ".join(each.name for each in assignments)
    notice(f"Run {shared.run.id}: {counted(cells, 'cell')} on {names}{within}.")
    on_phones = any(each.device.info.kind != "workstation" for each in assignments)
    if on_phones and not shared.options.quick and any(resets_history(p.method) for p in study.cells):
        notice(energy.NOTICE)


def _work(workers: Sequence[DeviceRun], stop: Stop) -> None:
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
            stop.request()
            raise
    for future in futures:
        future.result()
