"""batterystats' running totals for one uid, in the finest form that the phone has."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from cryptobench.devices.device import Device
from cryptobench.sensors import dump
from cryptobench.sensors.batterystats import Usage, parse_checkin, parse_text
from cryptobench.sensors.batterystats_proto import parse_proto
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.unavailable import SaveDump, Unavailable, part_of, value_or_none

STATS = "dumpsys batterystats"
DUMP_TIMEOUT_S = 60
RESET_FLAG = "--reset-battery-history"
_ANDROID_7 = 24
_MOST_ROUNDING = 0.02


@dataclass(frozen=True)
class _Form:
    name: str
    arguments: str
    parse: Callable[[str, int], Usage | Unavailable]


_PROTO = _Form(f"{STATS} --proto", "--proto | base64", parse_proto)
# Never --checkin, which can print an old saved file, and delete it. A package's name, like --charged, leaves
# out the history, which can be megabytes.
_CHECKIN = _Form(f"{STATS} -c", "-c com.android.shell", parse_checkin)
_TEXT = _Form(STATS, "--charged", parse_text)


@dataclass(frozen=True, kw_only=True)
class Share:
    """What a uid was charged between two dumps, without its wake lock."""

    charge_mah: float
    cpu_ms: int | None
    on_battery_ms: int | None
    capacity_mah: float | None


class Ledger:
    def __init__(self, device: Device, save_dump: SaveDump, uid: int, help_text: str) -> None:
        self._device = device
        self._save_dump = save_dump
        self._uid = uid
        # From Android 7, dumpsys gives a service only 10 s unless it is told otherwise.
        has_timeout = (device.info.sdk or 0) >= _ANDROID_7
        self._command = f"dumpsys -t {DUMP_TIMEOUT_S} batterystats" if has_timeout else STATS
        # Android 15 samples the CPU's charge once a minute, unless --usage asks. No dump does.
        self._sampling = f"{self._command} --usage >/dev/null 2>&1; " if "--usage" in help_text else ""
        self._wake_lock_mah_per_ms: float | Unavailable | None = None
        forms = [_PROTO, _CHECKIN, _TEXT] if "--proto" in help_text else [_CHECKIN, _TEXT]
        self._form = next((form for form in forms if isinstance(self._read(form), Usage)), _CHECKIN)

    @property
    def is_exact(self) -> bool:
        """The other forms round a total to three digits."""
        return self._form is _PROTO

    def read(self) -> Usage | Unavailable:
        return self._read(self._form)

    def reset(self) -> Unavailable | None:
        """A reset zeroes first and books afterwards, so what came before is booked first."""
        run_one(self._device, f"{self._sampling}{self._command} --write", DUMP_TIMEOUT_S)
        return dump.refusal(
            f"{STATS} --reset", run_one(self._device, f"{self._command} --reset", DUMP_TIMEOUT_S)
        )

    def share(self, before: Usage | None, after: Usage) -> Share | Unavailable:
        """`before` is None after a reset."""
        if isinstance(after.charge_mah, Unavailable):
            return after.charge_mah
        cpu_ms = _growth(before.cpu_ms if before else 0, after.cpu_ms)
        on_battery_ms = _growth(before.on_battery_ms if before else 0, after.on_battery_ms)
        if min(cpu_ms or 0, on_battery_ms or 0) < 0:
            return Unavailable("Android reset batterystats during the window")
        if on_battery_ms == 0:
            return Unavailable("batterystats counted no time on battery")
        earlier_mah = (before and value_or_none(before.charge_mah)) or 0.0
        charge_mah = after.charge_mah - earlier_mah
        rounding_mah = 0 if self.is_exact else (_last_digit(earlier_mah) + _last_digit(after.charge_mah)) / 2
        if rounding_mah > _MOST_ROUNDING * abs(charge_mah):
            return Unavailable(
                f"this phone rounds the shell's total of {after.charge_mah:g} mAh too coarsely to show one "
                f"window. `{RESET_FLAG}` gives a figure, and erases the phone's battery history"
            )
        if isinstance(wake_lock_mah := self._wake_lock_mah(before, after), Unavailable):
            return wake_lock_mah
        return Share(
            charge_mah=charge_mah - wake_lock_mah,
            cpu_ms=cpu_ms,
            on_battery_ms=on_battery_ms,
            capacity_mah=value_or_none(after.capacity_mah),
        )

    def _wake_lock_mah(self, before: Usage | None, after: Usage) -> float | Unavailable:
        """Holding the wake lock is no part of the work. Android charges a fixed current for it."""
        if self._form is _TEXT:
            earlier_mah = (before and value_or_none(before.wake_lock_mah)) or 0.0
            return part_of(after.wake_lock_mah or 0.0, lambda mah: mah - earlier_mah)
        held_ms = after.wake_lock_ms - (before.wake_lock_ms if before else 0)
        if held_ms <= 0:
            return 0.0
        if not isinstance(self._wake_lock_mah_per_ms, float):
            # Only the text splits it off. The lock's time runs on, so it is read again just afterwards.
            text, totals = self._read(_TEXT), self.read()
            total_ms = totals.wake_lock_ms if isinstance(totals, Usage) else 0
            total_mah = part_of(text, lambda it: it.wake_lock_mah or 0.0)
            self._wake_lock_mah_per_ms = part_of(
                total_mah, lambda mah: mah / max(total_ms, after.wake_lock_ms)
            )
        return part_of(self._wake_lock_mah_per_ms, lambda rate: rate * held_ms)

    def _read(self, form: _Form) -> Usage | Unavailable:
        text = run_one(self._device, f"{self._sampling}{self._command} {form.arguments}", DUMP_TIMEOUT_S)
        if isinstance(text, Unavailable):
            return text
        usage = form.parse(text, self._uid)
        # The proto names every app, in a form that nobody could read before sharing it.
        self._save_dump(form.name, f"{usage}\n" if form is _PROTO else text)
        return usage


def _growth(before: int | Unavailable, after: int | Unavailable) -> int | None:
    """A uid has no row until it has used something."""
    return None if isinstance(after, Unavailable) else after - (value_or_none(before) or 0)


def _last_digit(mah: float) -> float:
    """BatteryStats.formatCharge keeps three digits, and whole mAh from 100."""
    return min(10.0 ** (math.floor(math.log10(mah)) - 2), 1.0) if mah > 0 else 0.0
