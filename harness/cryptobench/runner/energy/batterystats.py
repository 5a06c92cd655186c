"""Energy by Android's own account: what batterystats charges the shell between two dumps."""

import itertools
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from cryptobench.devices.controls import battery_unplugged
from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.runner.energy.durations import WINDOW_S
from cryptobench.runner.energy.ledger import DUMP_TIMEOUT_S, STATS, Ledger, Share
from cryptobench.runner.energy.window import JOULES_PER_MAH_VOLT, EnergyReader, EnergyUse, EnergyWindow
from cryptobench.sensors import dump, units
from cryptobench.sensors.battery import parse_battery
from cryptobench.sensors.batterystats import SHELL_UID, Usage
from cryptobench.sensors.gather import gather, read_files
from cryptobench.sensors.powerstats import POWERSTATS, measures_cpu_energy
from cryptobench.sensors.status import BATTERY, parsed
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.unavailable import SaveDump, Unavailable, part_of, value_or_none
from cryptobench.study.flags import Flag

_ACCOUNTING_S, _ANDROID_9_ACCOUNTING_S = 1.1, 10.1
"""batterystats reads CPU times at most once in so long."""
_ANDROID_9, _ANDROID_12 = 28, 31
_LONG_WINDOW_S = 20.0
"""Where the cost of a dump cannot be found and taken out."""
_UID = "id"
_CPU_TOLERANCE, _CPU_SLACK_S = 0.15, 0.1
_BOOKED = 0.97
_LEAST_ON_BATTERY = 0.95
_PLACEHOLDER_CAPACITY_MAH = 1000
_LEAST_CORE_MA, _MOST_CORE_MA = 5, 10_000
_MOST_MISSES = 3
_NOT_RUN = Unavailable("the window did not end")


class BatteryStats(EnergyReader):
    name = "batterystats"

    def __init__(
        self,
        device: Device,
        save_dump: SaveDump,
        sleep: Callable[[float], object],
        battery_cells: int | None = 1,
        *,
        resets: bool = False,
    ) -> None:
        """`resets` erases the phone's battery history before each window."""
        self.is_shared_out = False
        """Whether the phone shares out measured energy, in place of its model. Known after `check`."""
        self._device = device
        self._save_dump = save_dump
        self._sleep = sleep
        self._battery_cells = battery_cells
        self._resets = resets
        self._accounting_s = _ANDROID_9_ACCOUNTING_S if device.info.sdk == _ANDROID_9 else _ACCOUNTING_S
        self._unplugging: ExitStack | None = None
        self._ledger: Ledger | None = None
        self._uid = SHELL_UID
        self._voltage_files: list[str] = []
        self._misses: list[str] = []
        self._not_unplugged: Unavailable | None = None
        self._before: Usage | Unavailable | None = _NOT_RUN
        self._share: Share | Unavailable = _NOT_RUN
        self._began_s = 0.0
        self._dump_mah: float | None = None
        """What one dump costs the shell, which would be 2% of a short window."""
        self._dumps = 0
        self._voltage_v: float | None = None

    @property
    def is_exact(self) -> bool:
        """After `check`: whether two dumps can be subtracted, however large the totals."""
        return self._ledger is not None and self._ledger.is_exact

    @property
    def window_s(self) -> float:
        return WINDOW_S[self.name] if self.is_exact and not self._resets else _LONG_WINDOW_S

    def check(self) -> Unavailable | None:
        if len(self._misses) >= _MOST_MISSES:
            return Unavailable(f"given up after {_MOST_MISSES} windows: {self._misses[-1]}")
        if self._device.info.kind == "workstation":
            return Unavailable("a workstation has no batterystats")
        return None if self._ledger else self._probe()

    def waits_s(self, window_s: float) -> float:
        return 2 * self._accounting_s + 6 * DUMP_TIMEOUT_S

    def start(self, deadline_s: float) -> None:
        self._before = self._share = _NOT_RUN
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
        if self._dump_mah is None:
            self._dump_mah = self._cost_of_a_dump() if self.is_exact and not self._resets else 0.0

    def begin(self, rested_s: float) -> None:
        assert self._ledger
        # Android books CPU time only when it is asked, and not twice in a row. This books the warm-up.
        self._sleep(max(self._accounting_s - rested_s, 0))
        self._before = self._ledger.reset() if self._resets else self._ledger.read()
        self._began_s, self._dumps = time.monotonic(), 0

    def end(self) -> None:
        window_ms = 1000 * (time.monotonic() - self._began_s)
        self._share = self._read_share()
        if isinstance(self._share, Unavailable) or (self._share.cpu_ms or 0) < _BOOKED * window_ms:
            # Android may have booked just before our dump, and so not again for it.
            self._sleep(self._accounting_s)
            self._share = self._read_share()

    def finish(self) -> None:
        if self._unplugging:
            self._unplugging.close()
        self._unplugging = None

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        flags = {Flag.ENERGY_SHARED_OUT if self.is_shared_out else Flag.ENERGY_MODEL}
        if self._uid == 0:
            flags.add(Flag.ENERGY_ROOT)
        share = self._share
        use = share if isinstance(share, Unavailable) else _judged(share, window, self._voltage_v, flags)
        if isinstance(use, Unavailable) and self._not_unplugged:
            use = Unavailable(f"{use.reason}; {self._not_unplugged.reason}")
        self._misses = [*self._misses, use.reason] if isinstance(use, Unavailable) else []
        return use

    def _probe(self) -> Unavailable | None:
        usage = f"{STATS} -h || true"
        has_meters = (self._device.info.sdk or 0) >= _ANDROID_12
        dumps = gather(self._device, [usage, _UID, POWERSTATS] if has_meters else [usage, _UID]).dumps
        if refusal := dump.refusal(STATS, dumps[usage]):
            return refusal
        if found := re.search(r"\buid=(\d+)", value_or_none(dumps[_UID]) or ""):
            self._uid = int(found[1])
        if isinstance(meters := dumps.get(POWERSTATS), str):
            self._save_dump(POWERSTATS, meters)
            self.is_shared_out = measures_cpu_energy(meters)
        if folder := choose_supply(read_files(self._device, SUPPLY_PATTERNS)):
            self._voltage_files = [f"{folder}/voltage_now"]
        self._ledger = Ledger(self._device, self._save_dump, self._uid, value_or_none(dumps[usage]) or "")
        return None

    def _unplug(self) -> None:
        """Once a pass, since each change wakes the screen and boosts the CPU."""
        self._unplugging = ExitStack()
        try:
            self._unplugging.enter_context(battery_unplugged(self._device, keeps_history=not self._resets))
        except DeviceLostError:
            raise
        except DeviceError as error:
            # The dump itself shows whether there was time on battery, so this is no reason to stop.
            reason = str(error).removeprefix(f"{self._device.info.label}: ").rstrip(".")
            self._not_unplugged = Unavailable(reason)

    def _read_share(self) -> Share | Unavailable:
        assert self._ledger
        if isinstance(self._before, Unavailable):
            return self._before
        after = self._ledger.read()
        share = after if isinstance(after, Unavailable) else self._ledger.share(self._before, after)
        self._dumps += 1
        own_mah = self._dumps * (self._dump_mah or 0.0)
        return part_of(share, lambda it: replace(it, charge_mah=it.charge_mah - own_mah))

    def _cost_of_a_dump(self) -> float:
        """From dumps with nothing between them. Other work by the shell can only add, so the least counts."""
        assert self._ledger
        usages = []
        for _ in range(3):
            self._sleep(self._accounting_s)
            usages.append(self._ledger.read())
        read = [usage for usage in usages if isinstance(usage, Usage)]
        shares = [self._ledger.share(*pair) for pair in itertools.pairwise(read)]
        return max(min((it.charge_mah for it in shares if isinstance(it, Share)), default=0.0), 0.0)


def _judged(
    share: Share, window: EnergyWindow, voltage_v: float | None, flags: set[Flag]
) -> EnergyUse | Unavailable:
    """The charge goes by CPU time, so it is worth nothing unless it fits the window's."""
    charge_mah, window_cpu_s = share.charge_mah, window.cpu_s
    if share.on_battery_ms is not None and share.on_battery_ms / 1000 < _LEAST_ON_BATTERY * window.seconds:
        return Unavailable("batterystats counted only a part of the window as on battery")
    if charge_mah <= 0:
        return Unavailable("batterystats booked no charge for the window")
    cpu_s = window_cpu_s or (share.cpu_ms or 0) / 1000
    core_ma = charge_mah * 3600 / cpu_s if cpu_s else None
    if core_ma is not None and not _LEAST_CORE_MA <= core_ma <= _MOST_CORE_MA:
        if share.capacity_mah == _PLACEHOLDER_CAPACITY_MAH:
            return Unavailable("the power profile is Android's placeholder, so its mAh mean nothing")
        return Unavailable(
            f"its {charge_mah:.3g} mAh for {cpu_s:.3g} s of CPU time would be a core at {core_ma:.3g} mA"
        )
    if share.cpu_ms is None or window_cpu_s is None:
        flags = flags | {Flag.ENERGY_UNCHECKED}
    elif abs(share.cpu_ms / 1000 - window_cpu_s) > _CPU_TOLERANCE * window_cpu_s + _CPU_SLACK_S:
        flags = flags | {Flag.ENERGY_CPU_MISMATCH}
    energy_j = None if voltage_v is None else charge_mah * voltage_v * JOULES_PER_MAH_VOLT
    return EnergyUse(charge_mah=charge_mah, energy_j=energy_j, flags=frozenset(flags))
