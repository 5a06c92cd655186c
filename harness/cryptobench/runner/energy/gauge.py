"""Energy by the fuel gauge: the whole phone's current times its voltage, less the same at rest."""

import bisect
from collections.abc import Callable
from statistics import fmean

from cryptobench.devices import journal, switches
from cryptobench.devices.device import Channel, Device
from cryptobench.runner.energy.power_helper import is_running, lines_until
from cryptobench.runner.energy.window import (
    JOULES_PER_MAH_VOLT,
    UNSTEADY,
    EnergyReader,
    EnergyUse,
    EnergyWindow,
)
from cryptobench.sensors import dump, gauge, units
from cryptobench.sensors.battery import parse_supply
from cryptobench.sensors.gather import gather, read_files
from cryptobench.sensors.gauge import Point, Scale
from cryptobench.sensors.status import BATTERY, FROZEN, live_battery
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.unavailable import SaveDump, Unavailable, part_of, value_or_none

# Gauges filter their readings and lag by seconds, so the start of each span is left out.
_IDLE_SHARE, _LOADED_SHARE = 0.5, 0.75
_FILES = ("current_now", "voltage_now", "status")
_PERIOD_MS = 160
_CHARGING = ("Charging", "Full")
ON_A_CHARGER = Unavailable("the phone is on a charger; the gauge needs it unplugged, with ADB over Wi-Fi")


class Gauge(EnergyReader):
    """From `power_supply` where the shell may read it. Otherwise through BatteryManager."""

    name = "gauge"
    needs_rest = True

    def __init__(
        self,
        device: Device,
        save_dump: SaveDump,
        start_helper: Callable[[], Channel | Unavailable],
        battery_cells: int | None = 1,
    ) -> None:
        self._device = device
        self._save_dump = save_dump
        self._start_helper = start_helper
        self._battery_cells = battery_cells
        self._probed = False
        self._helper: Channel | Unavailable | None = None
        self._is_sampling = False
        self._lines: list[str] | Unavailable = []
        self._voltages: list[float] = []
        """What the battery service said before the window and after it."""
        self._scale: Scale | None = None
        self._refusal: Unavailable | None = None

    def check(self) -> Unavailable | None:
        if self._device.info.kind == "workstation":
            return Unavailable("the gauge is read only on phones")
        if not self._probed:
            self.watch = self._readable_files()
            self._probed = True
        return self._discharging() or self.check_readable()

    def check_readable(self) -> Unavailable | None:
        """After `check`: why the phone would give no current even on battery."""
        if self.watch:
            return None
        if self._helper is None or not (isinstance(self._helper, Unavailable) or is_running(self._helper)):
            self.finish()
            self._helper = self._start_helper()
        if isinstance(self._helper, Unavailable):
            why = self._helper.reason
            return Unavailable(
                f"the phone gives its current neither in power_supply nor by BatteryManager: {why}"
            )
        return None

    def waits_s(self, window_s: float) -> float:
        return 120.0

    def start(self, deadline_s: float) -> None:
        # Cooling may have taken minutes since the check.
        self._voltages = []
        self._refusal = self._discharging() or self.check_readable()
        if self._refusal is None and self._helper and not isinstance(self._helper, Unavailable):
            self._helper.write(f"{_PERIOD_MS}\n")
            self._is_sampling = True

    def end(self) -> None:
        if self._is_sampling and self._helper and not isinstance(self._helper, Unavailable):
            self._helper.write("stop\n")
            self._lines = lines_until(self._helper, "end")
            self._is_sampling = isinstance(self._lines, Unavailable)
        self._refusal = self._refusal or self._discharging()

    def close(self) -> None:
        if self._is_sampling:
            self.finish()

    def finish(self) -> None:
        if self._helper and not isinstance(self._helper, Unavailable):
            self._helper.close()
        self._helper, self._is_sampling = None, False

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        points = self._refusal or (self._sampled(window) if self.watch else self._from_helper())
        if isinstance(points, Unavailable):
            return points
        volts = [units.pack_volts(it.voltage_v, self._battery_cells) for it in points]
        points = [it._replace(voltage_v=own or it.voltage_v) for it, own in zip(points, volts, strict=True)]
        idle = [point for point in points if window.idle.last(_IDLE_SHARE).holds(point.at_ns)]
        loaded = [point for point in points if window.load.last(_LOADED_SHARE).holds(point.at_ns)]
        scale = self._scale or gauge.settle(loaded)
        if isinstance(scale, Unavailable):
            return scale
        draw = gauge.added_draw(idle, loaded, scale)
        if isinstance(draw, Unavailable):
            return draw
        if self._scale is None:
            self._scale = scale
            self._save_dump("gauge", f"{self.watch[0] if self.watch else 'BatteryManager'}: {scale}\n")
        return EnergyUse(
            charge_mah=draw.current_a * window.seconds / JOULES_PER_MAH_VOLT,
            energy_j=draw.power_w * window.seconds if all(volts) else None,
            flags=frozenset(() if draw.steady else (UNSTEADY,)),
            readings=[(point.at_ns, "power_w", scale.watts(point)) for point in points if all(volts)],
        )

    def _readable_files(self) -> tuple[str, ...]:
        if folder := choose_supply(read_files(self._device, SUPPLY_PATTERNS)):
            paths = {name: f"{folder}/{name}" for name in _FILES}
            files = read_files(self._device, list(paths.values()))
            supply = parse_supply({name: files.get(path) for name, path in paths.items()})
            if isinstance(supply.current_raw, int) and not isinstance(supply.voltage_v, Unavailable):
                return tuple(paths.values())
        return ()

    def _discharging(self) -> Unavailable | None:
        gathered = gather(self._device, [BATTERY], self.watch[2:])
        battery = live_battery(gathered)
        kernel_says = next(iter(gathered.files.values()), None)
        if battery == FROZEN:
            is_our_doing = switches.BATTERY.name in journal.pending(self._device.info.device_id)
            return ON_A_CHARGER if is_our_doing else FROZEN
        if kernel_says in _CHARGING:
            return ON_A_CHARGER
        if isinstance(battery, Unavailable) or isinstance(battery.chargers, Unavailable):
            unknown = Unavailable("nothing shows that the phone is on battery")
            return None if kernel_says == "Discharging" else unknown
        if isinstance(battery.voltage_v, float):
            self._voltages.append(battery.voltage_v)
        elif not self.watch:
            return battery.voltage_v
        # A weak charger feeds part of the load while the status says Discharging.
        return ON_A_CHARGER if battery.chargers or battery.status in _CHARGING else None

    def _from_helper(self) -> list[Point] | Unavailable:
        """BatteryManager has no voltage."""
        points = part_of(self._lines, lambda lines: gauge.parse_points(lines, fmean(self._voltages)))
        return ON_A_CHARGER if points == gauge.CHARGED else points

    def _sampled(self, window: EnergyWindow) -> list[Point] | Unavailable:
        """Each current, with the voltage that the sampler read next."""
        if any(reading.text in _CHARGING for reading in window.readings(self.watch[2])):
            return ON_A_CHARGER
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
