"""The energy pass: windows of steady work, apart from the timing, read by every source that the phone has."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from cryptobench.analysis.energy import needs_more_windows
from cryptobench.devices.device import Device
from cryptobench.payload.job import Timing
from cryptobench.payload.launch import Launcher
from cryptobench.runner.context import RunContext
from cryptobench.runner.energy.durations import (
    LEAST_WINDOWS,
    MOST_WINDOWS,
    PUBLISHED_WINDOW_S,
    PUBLISHED_WINDOWS,
    idle_s,
)
from cryptobench.runner.energy.meter import Meter
from cryptobench.runner.energy.power import PowerKeeper
from cryptobench.runner.energy.sources import all_sources
from cryptobench.runner.energy.window import CARRIED_FLAGS, EnergyReader, EnergyUse, EnergyWindow
from cryptobench.runner.pace import Pace
from cryptobench.runner.processes import Attempt, ProcessRunner, Request
from cryptobench.runner.task import Task
from cryptobench.sensors.cells import two_cells_note, two_cells_sign
from cryptobench.sensors.saver import SAVER_ON, is_saving_battery
from cryptobench.sensors.unavailable import SaveDump, Unavailable
from cryptobench.store.records import Energy, Process
from cryptobench.study.energy_sources import QUIET_S
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import is_key_store

_BLIND_TO_KEY_STORES = {
    "batterystats": Unavailable("it counts the shell's own work, and Keystore's is done elsewhere"),
    "rails": Unavailable("they cover the CPU and memory, and secure hardware may be neither"),
}
_BATCH_NS = 5_000_000
_LEAST_READINGS, _MOST_READINGS = 40, 500
_REDOS = 2
_WATCH_NS = 200_000_000


class EnergyPass:
    """One for each device, since it remembers the device's sources and its gauge's unit and sign."""

    def __init__(
        self,
        context: RunContext,
        device: Device,
        launcher: Launcher,
        runner: ProcessRunner,
        power: PowerKeeper,
        save_dump: SaveDump,
    ) -> None:
        self._runner = runner
        self._write = context.store.write
        self._warn = context.listener.notice
        self._label = device.info.label
        self._power = power
        self._sleep = context.clock.sleep
        self._device = device
        self._as_published = context.options.run_mode == "as-published"
        sign = None if power.settings.battery_cells else two_cells_sign(device)
        self._no_joules = sign and two_cells_note(device, sign)
        self._sources = all_sources(
            device,
            launcher,
            save_dump,
            self._sleep,
            None if sign else power.settings.battery_cells or 1,
            resets_history=power.resets_history,
        )
        self._edges_unix_s: list[float] = []
        """When the last window was let go, and when it was heard to end."""
        self._said: set[str] = set()

    def close(self) -> None:
        with ExitStack() as stack:
            for source in self._sources:
                stack.callback(source.finish)

    def measure(self, task: Task, done: int = 0) -> Process | None:
        """Run and store the windows after the first `done`. Stops at an unverified one, and gives it."""
        wanted = [source for source in self._sources if source.name in task.method.energy_sources]
        blind = _BLIND_TO_KEY_STORES if is_key_store(task.cell.library) else {}
        repeats = task.method.energy_repeats or (PUBLISHED_WINDOWS if self._as_published else None)
        if done >= (repeats or LEAST_WINDOWS):
            return None
        costs: dict[str, list[float]] = {}
        for number in range(done + 1, (repeats or MOST_WINDOWS) + 1):
            self._power.before_process()
            refusals = {it.name: refusal for it in wanted if (refusal := blind.get(it.name) or it.check())}
            usable = [source for source in wanted if source.name not in refusals]
            if not usable:
                self._store_refusals(task, refusals)
                return None
            attempt = self._sound_window(task, usable)
            stored = self._store(attempt, usable, refusals)
            if attempt.process.state != "verified":
                return attempt.process
            for energy in stored:
                if amount := energy.energy_j or energy.charge_mah:
                    costs.setdefault(energy.source, []).append(amount / energy.ops)
            is_enough = not any(needs_more_windows(own, MOST_WINDOWS) for own in costs.values())
            if not repeats and number >= LEAST_WINDOWS and is_enough:
                break
        return None

    def _sound_window(self, task: Task, sources: Sequence[EnergyReader]) -> Attempt:
        """A window in which the phone slept or the payload died is redone."""
        attempt = self._window(task, sources)
        for _ in range(_REDOS):
            if not attempt.is_to_be_redone:
                break
            label, reason = self._label, attempt.process.reason
            self._warn(f"{label}: {task.cell}: {reason}. Measuring its energy again.")
            attempt = self._window(task, sources)
        return attempt

    def _window(self, task: Task, sources: Sequence[EnergyReader]) -> Attempt:
        needed_s = PUBLISHED_WINDOW_S if self._as_published else max(source.window_s for source in sources)
        window_s = task.method.energy_window_s or needed_s
        rest_s = idle_s(window_s) if any(source.needs_rest for source in sources) else 0.0
        quiet_s = QUIET_S if any(isinstance(source, Meter) for source in sources) else 0.0
        self._edges_unix_s = []

        def on_start(deadline_s: float) -> None:
            for source in sources:
                source.start(deadline_s)

        def on_waiting(number: int) -> None:
            if number == 0:
                for source in sources:
                    source.begin(rest_s)
                self._sleep(quiet_s)
                self._edges_unix_s.append(time.time())
            else:
                self._edges_unix_s.append(time.time())
                self._sleep(quiet_s)
                for source in sources:
                    source.end()

        request = Request(
            task,
            _timing(task, self._runner.pace(task), window_s, rest_s),
            watch=_watch(sources),
            watch_ns=_watch_ns(window_s),
            on_start=on_start,
            on_waiting=on_waiting,
            waits_s=2 * quiet_s + sum(source.waits_s(window_s) for source in sources),
        )
        with ExitStack() as stack:
            for source in sources:
                stack.callback(source.close)
            (attempt,) = self._runner.attempt([request], "energy", self._runner.redo_rule("energy"))
        return attempt

    def _store(
        self, attempt: Attempt, sources: Sequence[EnergyReader], refusals: dict[str, Unavailable]
    ) -> list[Energy]:
        process, write = attempt.process, self._write
        window = EnergyWindow(attempt.transcript, _watch(sources))
        verified = process.state == "verified"
        unproved = Unavailable(f"no window could be used: {process.reason or process.state}")
        accounts = {source.name: source.account(window) if verified else unproved for source in sources}
        blank = Energy(source="", ops=0, window_s=0.0)
        if verified:
            blank = _blank_account(window, self._edges_unix_s if Meter.name in accounts else ())
        flags = process.flags & CARRIED_FLAGS
        if is_saving_battery(self._device):
            flags |= {Flag.THROTTLED}
            self._say(SAVER_ON)

        rows = [
            self._row(replace(blank, source=name), use, flags) for name, use in (accounts | refusals).items()
        ]
        with write.together():
            for row in rows:
                write.energy(attempt.process_id, row)
            for use in accounts.values():
                if isinstance(use, EnergyUse):
                    write.readings(attempt.process_id, use.readings)
        return rows

    def _row(self, blank: Energy, use: EnergyUse | Unavailable, flags: frozenset[Flag]) -> Energy:
        if isinstance(use, Unavailable):
            self._say(f"no energy figure from {blank.source}: {use.reason}.")
            return replace(blank, reason=use.reason)
        if use.energy_j is None and self._no_joules:
            self._say(self._no_joules)
        if use.warning:
            self._say(use.warning)
        return replace(
            blank,
            charge_mah=use.charge_mah,
            energy_j=use.energy_j,
            memory_j=use.memory_j,
            flags=use.flags | flags,
        )

    def _store_refusals(self, task: Task, refusals: dict[str, Unavailable]) -> None:
        write = self._write
        with write.together():
            process_id = write.process_started(task.result_id, "energy")
            write.process_ended(
                process_id, Process(state="unsupported", reason="no source of energy figures")
            )
            for name, refusal in refusals.items():
                write.energy(process_id, Energy(source=name, ops=0, window_s=0.0, reason=refusal.reason))
        for name, refusal in refusals.items():
            self._say(f"no energy figure from {name}: {refusal.reason}.")

    def _say(self, text: str) -> None:
        # Texts that differ only in a number are one piece of news.
        news = "".join(char for char in text if not char.isdigit() and char != ".")
        if news not in self._said:
            self._said.add(news)
            self._warn(f"{self._label}: {text}")


def _blank_account(window: EnergyWindow, edges_unix_s: Sequence[float]) -> Energy:
    """What every source's row says of a window: its work, and when it was, for a meter's log."""
    blank = Energy(source="", ops=window.ops, window_s=window.seconds)
    if window.transcript.idle is None or len(edges_unix_s) != 2:
        return blank
    started_s, ended_s = edges_unix_s
    # The payload's clock is the better one, but stops while a long message is being proved.
    was_stopped = ended_s - started_s > 1.1 * window.seconds + QUIET_S
    return replace(
        blank,
        started_unix_s=started_s,
        span_s=ended_s - started_s if was_stopped else window.seconds,
        rest_unix_s=started_s + (window.idle.start_ns - window.load.start_ns) / 1e9,
        rest_s=(window.idle.end_ns - window.idle.start_ns) / 1e9,
    )


def _watch(sources: Sequence[EnergyReader]) -> tuple[str, ...]:
    return tuple(path for source in sources for path in source.watch)


def _watch_ns(window_s: float) -> int:
    """Five a second, unless a window would have too few readings, or more than the sampler can hold."""
    window_ns = round(window_s * 1e9)
    return max(window_ns // _MOST_READINGS, min(_WATCH_NS, window_ns // _LEAST_READINGS))


def _timing(task: Task, pace: Pace, window_s: float, rest_s: float) -> Timing:
    """One sample as long as the window, so that an operation that is slow overruns it only once."""
    least_ns, most_ns = pace.energy_warmup_min_ns, pace.energy_warmup_max_ns
    # An operation that outlasts the warm-up is its own: the payload runs a first one in any case.
    slow = min(task.values, default=0) > least_ns
    return Timing(
        warmup_min_ns=0 if slow else least_ns,
        warmup_max_ns=0 if slow else most_ns,
        batch_ns=_BATCH_NS,
        sample_ns=round(window_s * 1e9),
        samples=1,
        idle_ns=round(rest_s * 1e9),
        handshake=True,
    )
