"""Timing one set of parameters on one device, as a small run with all of a run's checks."""

import functools
import statistics
from dataclasses import replace

from cryptobench.analysis.rows import time_of
from cryptobench.devices import lock
from cryptobench.devices.device import Device
from cryptobench.errors import CryptobenchError
from cryptobench.payload.launch import Launcher
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from cryptobench.store.store import Store
from cryptobench.study import catalogue
from cryptobench.study.cell import Cell
from cryptobench.study.flags import DISTURBANCES, Flag, parse_flags
from cryptobench.study.libraries import library_names
from cryptobench.study.method import Method
from cryptobench.study.passwords import Parameters
from cryptobench.study.study import PlannedCell, Study
from cryptobench.study.units import format_size
from cryptobench.tuning.search import DoesNotFitError, Trial

_LONGEST_S = 600.0


class UnsupportedError(CryptobenchError):
    """The library lacks the algorithm on this device."""


class _Warnings(Listener):
    """Passes on what a trial's run has to say, but not that it has begun or how far it is."""

    def __init__(self, listener: Listener, label: str) -> None:
        self._listener = listener
        self._label = label

    def activity(self, device: str, text: str) -> None:
        self._listener.activity(self._label, text)

    def notice(self, text: str) -> None:
        if not text.startswith("Run "):
            self._listener.notice(text)


class Trials:
    def __init__(
        self, device: Device, store: Store, options: RunOptions, listener: Listener, clock: Clock
    ) -> None:
        self._device = device
        self._store = store
        self._options = replace(options, run_mode="quick")
        self._listener = _Warnings(listener, device.info.label)
        self._clock = clock

    @functools.cached_property
    def _heap_bytes(self) -> int | None:
        """On a phone, that of an app that does not ask for a large one."""
        with lock.hold(self._device, "tune"):
            hello = Launcher(self._device).run("platform", {}, self._options.allowance_s).hello
            self._device.clean_up()
        return hello.heap_bytes if hello else None

    def _leave_room(self, library: str, parameters: Parameters) -> None:
        heap_bytes = (
            self._heap_bytes if library in library_names("java") and parameters.memory_bytes else None
        )
        if heap_bytes and (parameters.memory_bytes or 0) > heap_bytes // 2:
            reason = f"the app would keep less than half of its Java heap of {format_size(heap_bytes)}"
            raise DoesNotFitError(reason, heap_bytes // 2)

    def measure(self, library: str, algorithm: str, parameters: Parameters, processes: int) -> Trial:
        self._leave_room(library, parameters)
        key_bits = next(iter(catalogue.algorithm(algorithm).key_bits), None)
        cell = Cell(
            library=library,
            algorithm=algorithm,
            key_bits=key_bits,
            operation="key_setup",
            **parameters._asdict(),
        )
        cells = tuple(
            PlannedCell("tune", f"process-{n + 1}", cell, Method(cold=True, max_time_s=_LONGEST_S))
            for n in range(processes)
        )
        study = Study(name="tune", cells=cells)
        data = run_study(study, [self._device], self._store, self._options, self._listener, self._clock).data
        if self._clock.stop_requested:
            raise KeyboardInterrupt

        # A wrong output must not hide behind another process's lack of memory.
        for result in sorted(data.results, key=lambda result: result.status == "unsupported"):
            reason = result.reason or result.status
            if result.status == "unsupported":
                is_too_large = Flag.TOO_LARGE in result.flags and cell.memory_bytes
                raise DoesNotFitError(reason) if is_too_large else UnsupportedError(reason)
            if result.status != "ok":
                raise CryptobenchError(f"{cell}: {reason}")
        if any(Flag.TOO_FAST in result.flags for result in data.results):
            raise CryptobenchError(f"{cell}: {Flag.TOO_FAST.meaning}")

        times_ns = [time_of(result).value for result in data.results]
        flags = {flag for text in data.processes["flags"] for flag in parse_flags(text)}
        warnings = {flag.value for flag in flags & DISTURBANCES}
        return Trial(
            parameters=parameters,
            ns_per_op=statistics.median(times_ns),
            slowest_ns=max(times_ns),
            peak_rss_bytes=max(result.peak_rss_bytes or 0 for result in data.results) or None,
            warnings=frozenset(warnings),
        )
