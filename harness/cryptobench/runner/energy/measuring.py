"""The energy pass: windows of steady work, apart from the timing, read by every source that the phone has."""

from collections.abc import Sequence
from contextlib import ExitStack

from cryptobench.devices.device import Device
from cryptobench.payload.job import Timing
from cryptobench.runner.context import RunContext
from cryptobench.runner.energy.durations import idle_s
from cryptobench.runner.energy.sources import all_sources
from cryptobench.runner.energy.window import EnergyReader, EnergyWindow
from cryptobench.runner.pace import Pace
from cryptobench.runner.processes import Attempt, ProcessRunner, Request
from cryptobench.runner.task import Task
from cryptobench.runner.thermal.watching import WATCH_NS
from cryptobench.sensors.unavailable import SaveDump, Unavailable
from cryptobench.store.records import Energy, Process
from cryptobench.study.flags import Flag

NOTICE = (
    "The energy pass resets each phone's battery history (Settings > Battery), which cannot be undone. "
    "To keep it, leave batterystats out of `energy_sources`."
)

_BATCH_NS = 5_000_000
_LEAST_READINGS, _MOST_READINGS = 40, 500
_REDOS = 2
_CARRIED_FLAGS = frozenset({Flag.HOT, Flag.THROTTLED, Flag.UNPINNED, Flag.PREEMPTED})


class EnergyPass:
    """One for each device, since it remembers the device's sources and its gauge's unit and sign."""

    def __init__(
        self, context: RunContext, device: Device, runner: ProcessRunner, save_dump: SaveDump
    ) -> None:
        self._runner = runner
        self._write = context.store.write
        self._warn = context.listener.notice
        self._label = device.info.label
        self._sources = all_sources(device, save_dump, context.clock.sleep)
        self._said: set[tuple[str, str]] = set()

    def measure(self, task: Task, done: int = 0) -> Process | None:
        """Run and store the windows after the first `done`. Stops at an unverified one, and gives it."""
        wanted = [source for source in self._sources if source.name in task.method.energy_sources]
        for _ in range(done, task.method.energy_repeats):
            refusals = {source.name: refusal for source in wanted if (refusal := source.check())}
            usable = [source for source in wanted if source.name not in refusals]
            if not usable:
                self._store_refusals(task, refusals)
                return None
            attempt = self._sound_window(task, usable)
            self._store(attempt, usable, refusals)
            if attempt.process.state != "verified":
                return attempt.process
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
        window_s = task.method.energy_window_s

        def on_waiting(number: int) -> None:
            if number == 0:
                for source in sources:
                    source.rest(window_s)
                for source in sources:
                    source.begin()
            else:
                for source in reversed(sources):
                    source.end()

        request = Request(
            task,
            _timing(task, self._runner.pace(task), idle=bool(_watch(sources))),
            watch=_watch(sources),
            watch_ns=_watch_ns(window_s),
            on_waiting=on_waiting,
            waits_s=sum(source.waits_s(window_s) for source in sources),
        )
        with ExitStack() as stack:
            for source in sources:
                stack.callback(source.close)
            (attempt,) = self._runner.attempt([request], "energy", self._runner.redo_rule("energy"))
        return attempt

    def _store(
        self, attempt: Attempt, sources: Sequence[EnergyReader], refusals: dict[str, Unavailable]
    ) -> None:
        process, write = attempt.process, self._write
        window = EnergyWindow(attempt.transcript, _watch(sources))
        verified = process.state == "verified"
        unproved = Unavailable(f"no window could be used: {process.reason or process.state}")
        accounts = {source.name: source.account(window) if verified else unproved for source in sources}
        ops, window_s = (window.ops, window.seconds) if verified else (0, 0.0)
        with write.together():
            for name, use in (accounts | refusals).items():
                if isinstance(use, Unavailable):
                    energy = Energy(source=name, ops=ops, window_s=window_s, reason=use.reason)
                else:
                    energy = Energy(
                        source=name,
                        ops=ops,
                        window_s=window_s,
                        charge_mah=use.charge_mah,
                        energy_j=use.energy_j,
                        flags=use.flags | (process.flags & _CARRIED_FLAGS),
                    )
                    write.readings(attempt.process_id, [(at, "power_w", w) for at, w in use.power_w])
                write.energy(attempt.process_id, energy)
        for name, use in (accounts | refusals).items():
            if isinstance(use, Unavailable):
                self._say(name, use)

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
            self._say(name, refusal)

    def _say(self, source: str, why: Unavailable) -> None:
        # Reasons that differ only in a number are one piece of news.
        news = (source, "".join(char for char in why.reason if not char.isdigit()))
        if news not in self._said:
            self._said.add(news)
            self._warn(f"{self._label}: no energy figure from {source}: {why.reason}.")


def _watch(sources: Sequence[EnergyReader]) -> tuple[str, ...]:
    return tuple(path for source in sources for path in source.watch)


def _watch_ns(window_s: float) -> int:
    """The usual period, unless a window would have too few readings, or more than the sampler can hold."""
    window_ns = round(window_s * 1e9)
    return max(window_ns // _MOST_READINGS, min(WATCH_NS, window_ns // _LEAST_READINGS))


def _timing(task: Task, pace: Pace, *, idle: bool) -> Timing:
    """One sample as long as the window, so that an operation that is slow overruns it only once."""
    window_s = task.method.energy_window_s
    least_ns, most_ns = pace.energy_warmup_min_ns, pace.energy_warmup_max_ns
    # An operation that outlasts the warm-up is its own: the payload runs a first one in any case.
    slow = min(task.values, default=0) > least_ns
    return Timing(
        warmup_min_ns=0 if slow else least_ns,
        warmup_max_ns=0 if slow else most_ns,
        batch_ns=_BATCH_NS,
        sample_ns=round(window_s * 1e9),
        samples=1,
        idle_ns=round(idle_s(window_s) * 1e9) if idle else 0,
        handshake=True,
    )
