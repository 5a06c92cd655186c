"""Energy by Android's own model: reset batterystats, do the work, and read the shell's share."""

from collections.abc import Callable
from contextlib import ExitStack

from cryptobench.devices.controls import battery_unplugged
from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.runner.energy.durations import ACCOUNTING_S
from cryptobench.runner.energy.window import JOULES_PER_MAH_VOLT, EnergyReader, EnergyUse, EnergyWindow
from cryptobench.sensors import dump
from cryptobench.sensors.battery import Battery, parse_battery
from cryptobench.sensors.batterystats import Usage, parse_checkin, parse_text
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.status import BATTERY
from cryptobench.sensors.unavailable import SaveDump, Unavailable, part_of, value_or_none
from cryptobench.study.flags import Flag

MODEL, CPU_MISMATCH, UNCHECKED = Flag.ENERGY_MODEL, Flag.ENERGY_CPU_MISMATCH, Flag.ENERGY_UNCHECKED
_ANDROID_9, _ANDROID_9_ACCOUNTING_S = 28, 10.1

_STATS = "dumpsys batterystats"
# Never --checkin, which can print an old saved file, and delete it.
_FORMS = ((f"{_STATS} -c", parse_checkin), (_STATS, parse_text))
_DUMP_TIMEOUT_S = 60.0
_CPU_TOLERANCE, _CPU_SLACK_S = 0.15, 0.1
_PLACEHOLDER_CAPACITY_MAH, _LEAST_CORE_MA = 1000, 5
_MOST_MISSES = 3
_NOT_RUN = Unavailable("the window did not end")


class BatteryStats(EnergyReader):
    name = "batterystats"

    def __init__(self, device: Device, save_dump: SaveDump, sleep: Callable[[float], object]) -> None:
        self._device = device
        self._save_dump = save_dump
        self._sleep = sleep
        self._accounting_s = _ANDROID_9_ACCOUNTING_S if device.info.sdk == _ANDROID_9 else ACCOUNTING_S
        self._unplugged = ExitStack()
        self._probed = False
        self._misses: list[str] = []
        self._not_unplugged: Unavailable | None = None
        self._refusal: Unavailable | None = None
        self._usage: Usage | Unavailable = _NOT_RUN
        self._voltage_v: float | None = None

    def check(self) -> Unavailable | None:
        if len(self._misses) >= _MOST_MISSES:
            return Unavailable(f"given up after {_MOST_MISSES} windows: {self._misses[-1]}")
        if self._device.info.kind == "workstation":
            return Unavailable("a workstation has no batterystats")
        if not self._probed:
            # The help is short, where a dump can take many seconds.
            if refusal := dump.refusal(_STATS, run_one(self._device, f"{_STATS} -h || true")):
                return refusal
            self._probed = True
        return None

    def waits_s(self, window_s: float) -> float:
        return 2 * self._accounting_s + (1 + len(_FORMS)) * _DUMP_TIMEOUT_S

    def begin(self) -> None:
        self._usage = _NOT_RUN
        battery = value_or_none(part_of(run_one(self._device, BATTERY), parse_battery))
        self._voltage_v = (
            value_or_none(battery.voltage_v) if battery and not battery.updates_stopped else None
        )
        # The dump itself shows whether there was time on battery, so a doubt about this is no reason to stop.
        self._not_unplugged = self._unplug(battery)
        self._refusal = self._reset()

    def end(self) -> None:
        if self._refusal is None:
            self._sleep(self._accounting_s)
            self._usage = self._read()
        self.close()

    def close(self) -> None:
        self._unplugged.close()

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        usage = self._refusal or self._usage
        use = usage if isinstance(usage, Unavailable) else judge(usage, window.cpu_s, self._voltage_v)
        if isinstance(use, Unavailable) and self._not_unplugged:
            use = Unavailable(f"{use.reason}; {self._not_unplugged.reason}")
        self._misses = [*self._misses, use.reason] if isinstance(use, Unavailable) else []
        return use

    def _unplug(self, battery: Battery | None) -> Unavailable | None:
        """It counts only on battery. A phone that is on battery already is left alone, for the gauge."""
        if battery is None or battery.chargers != ():
            try:
                self._unplugged.enter_context(battery_unplugged(self._device))
            except DeviceLostError:
                raise
            except DeviceError as error:
                return Unavailable(str(error).removeprefix(f"{self._device.info.label}: ").rstrip("."))
        return None

    def _reset(self) -> Unavailable | None:
        # Without the wait, the warm-up's CPU time would be booked after the reset.
        self._sleep(self._accounting_s)
        said = run_one(self._device, f"{_STATS} --reset", _DUMP_TIMEOUT_S)
        return dump.refusal(f"{_STATS} --reset", said)

    def _read(self) -> Usage | Unavailable:
        usages: list[Usage | Unavailable] = []
        for command, parse in _FORMS:
            text = run_one(self._device, command, _DUMP_TIMEOUT_S)
            if isinstance(text, str):
                self._save_dump(command, text)
            usages.append(usage := part_of(text, parse))
            if isinstance(usage, Usage) and not isinstance(usage.charge_mah, Unavailable):
                return usage
        return next((usage for usage in usages if isinstance(usage, Usage)), usages[0])


def judge(usage: Usage, window_cpu_s: float | None, voltage_v: float | None) -> EnergyUse | Unavailable:
    """The model restates CPU time, so it is worth nothing unless it saw the window's."""
    if isinstance(charge_mah := usage.charge_mah, Unavailable):
        return charge_mah
    cpu_ms = value_or_none(usage.cpu_ms)
    cpu_s = window_cpu_s if cpu_ms is None else cpu_ms / 1000
    if (
        usage.capacity_mah == _PLACEHOLDER_CAPACITY_MAH
        and cpu_s
        and charge_mah * 3600 / cpu_s < _LEAST_CORE_MA
    ):
        return Unavailable("the power profile is Android's placeholder, so its mAh mean nothing")
    flags = {MODEL}
    if cpu_ms is None or window_cpu_s is None:
        flags.add(UNCHECKED)
    elif abs(cpu_ms / 1000 - window_cpu_s) > _CPU_TOLERANCE * window_cpu_s + _CPU_SLACK_S:
        flags.add(CPU_MISMATCH)
    energy_j = None if voltage_v is None else charge_mah * voltage_v * JOULES_PER_MAH_VOLT
    return EnergyUse(charge_mah=charge_mah, energy_j=energy_j, flags=frozenset(flags))
