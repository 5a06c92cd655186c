"""Energy by Android's own account: reset batterystats, do the work, and read the shell's share."""

import re
from collections.abc import Callable
from contextlib import ExitStack

from cryptobench.devices.controls import battery_unplugged
from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.runner.energy.durations import ACCOUNTING_S
from cryptobench.runner.energy.window import JOULES_PER_MAH_VOLT, EnergyReader, EnergyUse, EnergyWindow
from cryptobench.sensors import dump, units
from cryptobench.sensors.battery import parse_battery
from cryptobench.sensors.batterystats import SHELL_UID, Usage, parse_checkin, parse_text
from cryptobench.sensors.gather import gather, read_files, run_one
from cryptobench.sensors.powerstats import POWERSTATS, measures_cpu_energy
from cryptobench.sensors.status import BATTERY, parsed
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.unavailable import SaveDump, Unavailable, part_of, value_or_none
from cryptobench.study.flags import Flag

_ANDROID_9, _ANDROID_9_ACCOUNTING_S = 28, 10.1
_ANDROID_7, _ANDROID_12 = 24, 31

_STATS, _UID = "dumpsys batterystats", "id"
# Never --checkin, which can print an old saved file, and delete it.
_FORMS = ((" -c", parse_checkin), ("", parse_text))
_DUMP_TIMEOUT_S = 60
_CPU_TOLERANCE, _CPU_SLACK_S = 0.15, 0.1
_PLACEHOLDER_CAPACITY_MAH = 1000
_LEAST_CORE_MA, _MOST_CORE_MA = 5, 10_000
_MOST_MISSES = 3
_NOT_RUN = Unavailable("the window did not end")


class BatteryStats(EnergyReader):
    name = "batterystats"

    def __init__(
        self, device: Device, save_dump: SaveDump, sleep: Callable[[float], object], battery_cells: int = 1
    ) -> None:
        self.is_shared_out = False
        """Whether the phone shares out measured energy, in place of its model. Known after `check`."""
        self._device = device
        self._save_dump = save_dump
        self._sleep = sleep
        self._battery_cells = battery_cells
        sdk = device.info.sdk or 0
        self._accounting_s = _ANDROID_9_ACCOUNTING_S if sdk == _ANDROID_9 else ACCOUNTING_S
        # From Android 7, dumpsys gives a service only 10 s unless it is told otherwise.
        self._command = f"dumpsys -t {_DUMP_TIMEOUT_S} batterystats" if sdk >= _ANDROID_7 else _STATS
        self._unplugging: ExitStack | None = None
        self._probed = False
        self._uid = SHELL_UID
        self._voltage_files: list[str] = []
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
        return None if self._probed else self._probe()

    def waits_s(self, window_s: float) -> float:
        return 2 * self._accounting_s + (2 + len(_FORMS)) * _DUMP_TIMEOUT_S

    def start(self, deadline_s: float) -> None:
        self._usage = _NOT_RUN
        gathered = gather(self._device, [BATTERY], self._voltage_files)
        battery = value_or_none(parsed(gathered, BATTERY, parse_battery))
        # Our own faked unplugging freezes the service at a voltage that was true when the pass began.
        is_true = battery is not None and (not battery.updates_stopped or self._unplugging is not None)
        from_service = value_or_none(battery.voltage_v) if battery and is_true else None
        from_kernel = units.volts(dump.integer(next(iter(gathered.files.values()), None)), "power_supply")
        voltage_v = from_service or value_or_none(from_kernel)
        self._voltage_v = voltage_v and units.pack_volts(voltage_v, self._battery_cells)
        # It counts only on battery. A phone that is on battery already is left alone, for the gauge.
        if self._unplugging is None and (battery is None or battery.chargers != ()):
            self._unplug()

    def begin(self) -> None:
        # Android books CPU time only when it is asked, and a reset zeroes first and books afterwards. So
        # the warm-up must be booked before the reset. The wait is for the throttle on that booking.
        self._sleep(self._accounting_s)
        run_one(self._device, f"{self._command} --write", _DUMP_TIMEOUT_S)
        said = run_one(self._device, f"{self._command} --reset", _DUMP_TIMEOUT_S)
        self._refusal = dump.refusal(f"{_STATS} --reset", said)

    def end(self) -> None:
        if self._refusal is None:
            self._sleep(self._accounting_s)
            self._usage = self._read()

    def finish(self) -> None:
        if self._unplugging:
            self._unplugging.close()
        self._unplugging = None

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        flags = {Flag.ENERGY_SHARED_OUT if self.is_shared_out else Flag.ENERGY_MODEL}
        if self._uid == 0:
            flags.add(Flag.ENERGY_ROOT)
        usage = self._refusal or self._usage
        use = usage if isinstance(usage, Unavailable) else judge(usage, window.cpu_s, self._voltage_v, flags)
        if isinstance(use, Unavailable) and self._not_unplugged:
            use = Unavailable(f"{use.reason}; {self._not_unplugged.reason}")
        self._misses = [*self._misses, use.reason] if isinstance(use, Unavailable) else []
        return use

    def _probe(self) -> Unavailable | None:
        # The help is short, where a dump can take many seconds.
        usage = f"{_STATS} -h || true"
        has_meters = (self._device.info.sdk or 0) >= _ANDROID_12
        dumps = gather(self._device, [usage, _UID, POWERSTATS] if has_meters else [usage, _UID]).dumps
        if refusal := dump.refusal(_STATS, dumps[usage]):
            return refusal
        if found := re.search(r"\buid=(\d+)", value_or_none(dumps[_UID]) or ""):
            self._uid = int(found[1])
        if isinstance(meters := dumps.get(POWERSTATS), str):
            self._save_dump(POWERSTATS, meters)
            self.is_shared_out = measures_cpu_energy(meters)
        if folder := choose_supply(read_files(self._device, SUPPLY_PATTERNS)):
            self._voltage_files = [f"{folder}/voltage_now"]
        self._probed = True
        return None

    def _unplug(self) -> None:
        """Once a pass, since each change wakes the screen and boosts the CPU."""
        self._unplugging = ExitStack()
        try:
            self._unplugging.enter_context(battery_unplugged(self._device))
        except DeviceLostError:
            raise
        except DeviceError as error:
            # The dump itself shows whether there was time on battery, so this is no reason to stop.
            reason = str(error).removeprefix(f"{self._device.info.label}: ").rstrip(".")
            self._not_unplugged = Unavailable(reason)

    def _read(self) -> Usage | Unavailable:
        usages: list[Usage | Unavailable] = []
        for option, parse in _FORMS:
            text = run_one(self._device, self._command + option, _DUMP_TIMEOUT_S)
            if isinstance(text, str):
                self._save_dump(_STATS + option, text)
            usages.append(usage := text if isinstance(text, Unavailable) else parse(text, self._uid))
            if not isinstance(part_of(usage, _work_mah), Unavailable):
                return usage
        return next((usage for usage in usages if isinstance(usage, Usage)), usages[0])


def _work_mah(usage: Usage) -> float | Unavailable:
    """Holding the wake lock is no part of the work."""
    if isinstance(usage.charge_mah, Unavailable):
        return usage.charge_mah
    if isinstance(usage.wake_lock_mah, Unavailable):
        return usage.wake_lock_mah
    return usage.charge_mah - (usage.wake_lock_mah or 0.0)


def judge(
    usage: Usage, window_cpu_s: float | None, voltage_v: float | None, flags: set[Flag]
) -> EnergyUse | Unavailable:
    """The charge goes by CPU time, so it is worth nothing unless it fits the window's."""
    if isinstance(charge_mah := _work_mah(usage), Unavailable):
        return charge_mah
    cpu_ms = value_or_none(usage.cpu_ms)
    cpu_s = window_cpu_s or (cpu_ms or 0) / 1000
    core_ma = charge_mah * 3600 / cpu_s if cpu_s else None
    if core_ma is not None and not _LEAST_CORE_MA <= core_ma <= _MOST_CORE_MA:
        if usage.capacity_mah == _PLACEHOLDER_CAPACITY_MAH:
            return Unavailable("the power profile is Android's placeholder, so its mAh mean nothing")
        return Unavailable(
            f"its {charge_mah:.3g} mAh for {cpu_s:.3g} s of CPU time would be a core at {core_ma:.3g} mA"
        )
    if cpu_ms is None or window_cpu_s is None:
        flags = flags | {Flag.ENERGY_UNCHECKED}
    elif abs(cpu_ms / 1000 - window_cpu_s) > _CPU_TOLERANCE * window_cpu_s + _CPU_SLACK_S:
        flags = flags | {Flag.ENERGY_CPU_MISMATCH}
    energy_j = None if voltage_v is None else charge_mah * voltage_v * JOULES_PER_MAH_VOLT
    return EnergyUse(charge_mah=charge_mah, energy_j=energy_j, flags=frozenset(flags))
