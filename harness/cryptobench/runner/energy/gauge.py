"""Energy by the fuel gauge: the whole phone's current times its voltage, less the same at rest."""

import bisect
from collections.abc import Callable, Sequence

from cryptobench.devices.device import Device
from cryptobench.runner.energy.durations import idle_s
from cryptobench.runner.energy.poller import CURRENT, Poller
from cryptobench.runner.energy.window import (
    JOULES_PER_MAH_VOLT,
    UNSTEADY,
    EnergyReader,
    EnergyUse,
    EnergyWindow,
)
from cryptobench.sensors import dump, gauge, units
from cryptobench.sensors.battery import parse_supply
from cryptobench.sensors.gather import gather, read_files, run_one
from cryptobench.sensors.gauge import Point, Scale
from cryptobench.sensors.status import BATTERY, FROZEN, live_battery
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.unavailable import SaveDump, Unavailable, value_or_none

# Gauges filter their readings and lag by seconds, so the start of each span is left out.
_IDLE_SHARE, _LOADED_SHARE = 0.5, 0.75
_FILES = ("current_now", "voltage_now", "status")
_ON_A_CHARGER = Unavailable("the phone is on a charger; the gauge needs it unplugged, with ADB over Wi-Fi")
_CHARGING = ("Charging", "Full")


class Gauge(EnergyReader):
    name = "gauge"

    def __init__(self, device: Device, save_dump: SaveDump, sleep: Callable[[float], object]) -> None:
        self._device = device
        self._save_dump = save_dump
        self._sleep = sleep
        self._poller: Poller | None = None
        self._scale: Scale | None = None
        self._refusal: Unavailable | None = None

    def check(self) -> Unavailable | None:
        if self._device.info.kind == "workstation":
            return Unavailable("the gauge is read only on phones")
        if not self.watch and not self._poller and (unreadable := self._probe()):
            return unreadable
        return self._discharging()

    def waits_s(self, window_s: float) -> float:
        return 30 + (idle_s(window_s) if self._poller else 0)

    def rest(self, window_s: float) -> None:
        # Cooling may have taken minutes since the check, and no unplugging has been faked yet.
        self._refusal = self._discharging()
        if self._poller:
            self._poller.rest(idle_s(window_s), self._sleep)

    def begin(self) -> None:
        if self._poller:
            self._poller.start()

    def end(self) -> None:
        self.close()
        self._refusal = self._refusal or self._discharging()

    def close(self) -> None:
        if self._poller:
            self._poller.stop()

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        if self._refusal:
            return self._refusal
        if self._poller:
            points: Sequence[Point] = ()
            charged = self._poller.saw_charger
            idle, loaded = self._poller.idle(_IDLE_SHARE), self._poller.loaded(_LOADED_SHARE)
        else:
            points = self._sampled(window)
            charged = any(reading.text in _CHARGING for reading in window.readings(self.watch[2]))
            idle = [point for point in points if window.idle.last(_IDLE_SHARE).holds(point.at_ns)]
            loaded = [point for point in points if window.load.last(_LOADED_SHARE).holds(point.at_ns)]
        if charged:
            return _ON_A_CHARGER
        scale = self._scale or gauge.settle(loaded)
        if isinstance(scale, Unavailable):
            return scale
        draw = gauge.added_draw(idle, loaded, scale)
        if isinstance(draw, Unavailable):
            return draw
        if self._scale is None:
            self._scale = scale
            self._save_dump("gauge", f"{self.watch[0] if self.watch else CURRENT}: {scale}\n")
        return EnergyUse(
            charge_mah=draw.current_a * window.seconds / JOULES_PER_MAH_VOLT,
            energy_j=draw.power_w * window.seconds,
            flags=frozenset(() if draw.steady else (UNSTEADY,)),
            power_w=[(point.at_ns, scale.watts(point)) for point in points],
        )

    def _probe(self) -> Unavailable | None:
        if folder := choose_supply(read_files(self._device, SUPPLY_PATTERNS)):
            paths = {name: f"{folder}/{name}" for name in _FILES}
            files = read_files(self._device, list(paths.values()))
            supply = parse_supply({name: files.get(path) for name, path in paths.items()})
            if isinstance(supply.current_raw, int) and not isinstance(supply.voltage_v, Unavailable):
                self.watch = tuple(paths.values())
                return None
        if dump.integer(value_or_none(run_one(self._device, CURRENT))) is None:
            return Unavailable(f"the phone gives its current neither in power_supply nor by `{CURRENT}`")
        self._poller = Poller(self._device)
        return None

    def _discharging(self) -> Unavailable | None:
        gathered = gather(self._device, [BATTERY], self.watch[2:])
        battery = live_battery(gathered)
        kernel_says = next(iter(gathered.files.values()), None)
        if battery == FROZEN:
            return FROZEN
        if kernel_says in _CHARGING:
            return _ON_A_CHARGER
        if isinstance(battery, Unavailable) or isinstance(battery.chargers, Unavailable):
            unknown = Unavailable("nothing shows that the phone is on battery")
            return None if kernel_says == "Discharging" else unknown
        # A weak charger feeds part of the load while the status says Discharging.
        return _ON_A_CHARGER if battery.chargers or battery.status in _CHARGING else None

    def _sampled(self, window: EnergyWindow) -> list[Point]:
        """Each current, with the voltage that the sampler read next."""
        voltages = [
            (reading.at_ns, volts)
            for reading in window.readings(self.watch[1])
            if (volts := value_or_none(units.volts(dump.integer(reading.text), "power_supply")))
        ]
        points = []
        for reading in window.readings(self.watch[0]):
            if voltages and (current := dump.integer(reading.text)) is not None:
                at = min(bisect.bisect_left(voltages, (reading.at_ns, 0.0)), len(voltages) - 1)
                points.append(Point(reading.at_ns, current, voltages[at][1]))
        return points
