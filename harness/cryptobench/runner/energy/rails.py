"""Energy by the power rails that feed the CPU clusters and the memory, less what they draw at rest."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing

from cryptobench.devices.device import Device
from cryptobench.devices.tracing import TracingError, TracingSession
from cryptobench.runner.energy.window import EnergyReader, EnergyUse, EnergyWindow, Span
from cryptobench.sensors.gather import read_files
from cryptobench.sensors.gauge import LEAST_RISE
from cryptobench.sensors.rail_trace import RailTrace, parse_trace, trace_config
from cryptobench.sensors.rails import (
    PATTERN,
    Count,
    cpu_rails,
    mean_watts,
    memory_rails,
    parse_rails,
    unknown_rails,
)
from cryptobench.sensors.unavailable import SaveDump, Unavailable, value_or_none

# A monitor adds to its counts in steps, so the first reading of a span can still belong to the one before.
_SHARE = 0.9
_POLL_MS = 100
_PROBE_S = 0.5
_LEAST_COVER = 0.5
_MOST_UNKNOWN = 0.03
"""Of the CPU's added power. A rail that is not known and adds more gets a warning."""
_TRACED_OFF = "Perfetto's service is off"
TRACED_ON = "adb shell setprop persist.traced.enable 1"

CountsIn = Callable[[Span], Mapping[str, Sequence[Count]]]


class Rails(EnergyReader):
    """From the files in sysfs where the shell may read them, which takes root. Otherwise through Perfetto."""

    name = "rails"
    needs_rest = True

    def __init__(self, device: Device, save_dump: SaveDump, sleep: Callable[[float], object]) -> None:
        self.names: dict[str, None] = {}
        """After `check`: the phone's rails."""
        self._device = device
        self._save_dump = save_dump
        self._sleep = sleep
        self._probed = False
        self._absent: Unavailable | None = None
        self._session: TracingSession | None = None
        self._trace: RailTrace | Unavailable = Unavailable("the window did not end")

    def check(self) -> Unavailable | None:
        if not self._probed:
            self._absent = self._probe()
            self._probed = True
        return self._absent

    def waits_s(self, window_s: float) -> float:
        return 0.0 if self.watch else 120.0

    def start(self, deadline_s: float) -> None:
        if not self.watch:
            try:
                self._session = TracingSession(self._device, trace_config(_POLL_MS, min(deadline_s, 86_400)))
            except TracingError as error:
                self._trace = Unavailable(str(error))

    def end(self) -> None:
        if self._session:
            self._trace = _finish(self._session)

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        if self.watch:
            return _energy(window, lambda span: self._sampled(window, span))
        return self._trace if isinstance(self._trace, Unavailable) else traced_energy(self._trace, window)

    def _sampled(self, window: EnergyWindow, span: Span) -> dict[str, list[Count]]:
        counts: dict[str, list[Count]] = {}
        for path in self.watch:
            for reading in window.readings(path):
                for name, rail in (value_or_none(parse_rails(reading.text or "")) or {}).items():
                    own = counts.setdefault(name, [])
                    if span.last(_SHARE).holds(reading.at_ns):
                        # The monitor's own times say what each count covers, however late it was read.
                        own.append(Count(rail.at_ms * 1_000_000, rail.energy_uws))
        return counts

    def _probe(self) -> Unavailable | None:
        if self._device.info.kind == "emulator":
            return Unavailable("an emulator's rails are made up")
        files = {path: text for path, text in read_files(self._device, [PATTERN]).items() if text}
        self.names = {
            name: None for text in files.values() for name in value_or_none(parse_rails(text)) or {}
        }
        if cpu_rails(self.names):
            self.watch = tuple(files)
            for path, text in files.items():
                self._save_dump(path, text)
            return None
        if self._device.info.kind == "workstation":
            return Unavailable("the device shows no power rails")

        trace = self._short_trace()
        if isinstance(trace, Unavailable):
            service = self._device.run(["getprop", "init.svc.traced"]).output.strip()
            is_off = service == "stopped" or (self._device.info.sdk == 29 and service != "running")
            return Unavailable(f"{_TRACED_OFF}; `{TRACED_ON}` starts it") if is_off else trace
        self.names = dict.fromkeys(trace.counts)
        self._save_dump("rails", "".join(f"{name}\n" for name in trace.counts))
        if not cpu_rails(trace.counts):
            # Android's example HAL serves Rail1 to Rail3, with random counts.
            return Unavailable(f"no rail is the CPU's, among {', '.join(trace.counts)}")
        return None

    def _short_trace(self) -> RailTrace | Unavailable:
        try:
            with closing(TracingSession(self._device, trace_config(_POLL_MS, 60))) as session:
                self._sleep(_PROBE_S)
                return _finish(session)
        except TracingError as error:
            return Unavailable(str(error))


def traced_energy(trace: RailTrace, window: EnergyWindow) -> EnergyUse | Unavailable:
    if isinstance(offset_ns := trace.boot_offset_ns, Unavailable):
        return offset_ns

    def counts_in(span: Span) -> dict[str, list[Count]]:
        own = span if span == window.load else span.last(_SHARE)
        return {
            name: [count for count in counts if own.holds(count.at_ns - offset_ns)]
            for name, counts in trace.counts.items()
        }

    return _energy(window, counts_in)


def _finish(session: TracingSession) -> RailTrace | Unavailable:
    try:
        return parse_trace(session.finish())
    except TracingError as error:
        return Unavailable(str(error))


def _energy(window: EnergyWindow, counts_in: CountsIn) -> EnergyUse | Unavailable:
    def watts(span: Span) -> dict[str, float | Unavailable]:
        least_ns = round(_LEAST_COVER * (span.end_ns - span.start_ns))
        return {name: mean_watts(name, counts, least_ns) for name, counts in counts_in(span).items()}

    rest, load = watts(window.idle), watts(window.load)
    added_w: dict[str, float | Unavailable] = {}
    readings = []
    for name, load_w in load.items():
        rest_w = rest[name]
        if isinstance(load_w, Unavailable):
            added_w[name] = load_w
        elif isinstance(rest_w, Unavailable):
            added_w[name] = rest_w
        else:
            added_w[name] = load_w - rest_w
            readings += [(window.idle.end_ns, f"rail_w {name}", rest_w)]
            readings += [(window.load.end_ns, f"rail_w {name}", load_w)]

    cpu_w = _total(cpu_rails(added_w))
    if isinstance(cpu_w, Unavailable):
        return cpu_w
    if cpu_w <= LEAST_RISE * (value_or_none(_total(cpu_rails(rest))) or 0):
        return Unavailable("the CPU rails drew no more under load than at rest")
    memory_w = value_or_none(_total(memory_rails(added_w)))
    risen = [
        name
        for name, watts in unknown_rails(added_w).items()
        if (value_or_none(watts) or 0) > _MOST_UNKNOWN * cpu_w
    ]
    warning = (
        f"The work also draws on {' and '.join(risen)}, which this version does not know, so the rails' "
        "figures may be too low. Please report this, with the file from `cryptobench doctor --save FILE`."
    )
    return EnergyUse(
        energy_j=cpu_w * window.seconds,
        memory_j=None if memory_w is None else memory_w * window.seconds,
        warning=warning if risen else None,
        readings=readings,
    )


def _total(watts: Mapping[str, float | Unavailable]) -> float | Unavailable:
    total_w = 0.0
    for each in watts.values():
        if isinstance(each, Unavailable):
            return each
        total_w += each
    return total_w if watts else Unavailable("no rail is the CPU's")
