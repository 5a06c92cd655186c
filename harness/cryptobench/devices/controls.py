"""Changes to a phone that last as long as a `with` block."""

import contextlib
import time
from collections.abc import Callable, Iterator

from cryptobench.devices import journal, switches, vendors
from cryptobench.devices.device import Device
from cryptobench.devices.switches import Switch
from cryptobench.errors import CryptobenchError, DeviceError, DeviceLostError
from cryptobench.study.method import Controls

_EVERY_CHARGER = "7"
_LAST_CHANCE_S = 5
_WAKING_S = 1.0
"""The screen wakes on a broadcast, a moment after the change."""


@contextlib.contextmanager
def applied(device: Device, controls: Controls, warn: Callable[[str], None]) -> Iterator[dict[str, str]]:
    """Gives what took effect, by name. A control that the phone refuses is a warning.

    On the way out, everything in the phone's journal is undone.
    """
    label = device.info.label
    wanted = _wanted(controls)
    if device.info.kind == "workstation":
        if wanted:
            warn(f"{label}: `controls` apply only to phones, and are ignored here.")
        yield {}
        return
    if device.info.wireless and switches.AIRPLANE_MODE in wanted:
        del wanted[switches.AIRPLANE_MODE]
        warn(f"{label}: airplane mode is refused over wireless ADB, which it would cut. Attach it by USB.")
    effective: dict[str, str] = {}
    reachable = True
    try:
        for switch, value in wanted.items():
            if refusal := journal.change(device, switch, value):
                failure = f"{label}: could not set {switch.name} ({refusal}). Going on without it."
                warn(_with_advice(failure, refusal, device))
            else:
                effective[switch.name] = value
        if controls.stay_awake and switches.is_off_the_charger(device):
            warn(
                f"{label}: `stay_awake` acts only on a charger, and this phone is on battery. "
                "A wake lock keeps it running. To keep its screen on, lengthen its screen timeout."
            )
        yield effective
    except DeviceLostError:
        reachable = False
        raise
    finally:
        if reachable:
            _restore(device)
        if left := journal.pending(device.info.device_id):
            warn(
                f"{label}: not yet put back: {', '.join(left)}. Once the phone is attached, "
                "`cryptobench restore` or the next run does that."
            )


@contextlib.contextmanager
def history_kept(device: Device) -> Iterator[None]:
    """Android erases the battery's history by itself when a phone that is nearly full is unplugged."""
    is_ours = switches.HISTORY_GUARD.name not in journal.pending(device.info.device_id)
    if is_ours and (refusal := journal.change(device, switches.HISTORY_GUARD, "on")):
        raise DeviceError(
            f"{device.info.label}: an unplugging could erase its battery history, and `no-auto-reset` was "
            f"refused ({refusal}). `--reset-battery-history` accepts that."
        )
    try:
        yield
    finally:
        with contextlib.suppress(DeviceLostError):
            if is_ours:
                journal.undo(device, switches.HISTORY_GUARD)


@contextlib.contextmanager
def battery_unplugged(device: Device, *, keeps_history: bool = True) -> Iterator[None]:
    """Make Android believe that it runs on battery, which is the only time that batterystats counts.

    If the phone is away at the end, the change stays in the journal for `journal.restore`.
    """
    guard = history_kept(device) if keeps_history else contextlib.nullcontext()
    with guard, screen_kept_off(device) as put_screen_back:
        try:
            if refusal := journal.change(device, switches.BATTERY, switches.UNPLUGGED):
                failure = f"{device.info.label}: `dumpsys battery unplug` had no effect: {refusal}."
                raise DeviceError(_with_advice(failure, refusal, device))
            put_screen_back()
            yield
        finally:
            # A loss here must not take the place of a Ctrl-C. The next call reports it.
            with contextlib.suppress(DeviceLostError):
                journal.undo(device, switches.BATTERY)


@contextlib.contextmanager
def screen_kept_off(device: Device) -> Iterator[Callable[[], None]]:
    """A change of charger, real or faked, wakes many screens. Gives a function to call after each."""
    if switches.SCREEN.read and switches.SCREEN.read(device) != "off":
        yield lambda: None
        return

    def put_back() -> None:
        time.sleep(_WAKING_S)
        switches.SCREEN.set(device, "off")

    is_our_entry = journal.remember(device, switches.SCREEN, "off")
    try:
        yield put_back
    finally:
        with contextlib.suppress(DeviceLostError):
            put_back()
            if is_our_entry:
                journal.undo(device, switches.SCREEN)


def _with_advice(failure: str, refusal: str, device: Device) -> str:
    advice = vendors.advice_on(refusal, device.info)
    return f"{failure} {advice}" if advice else failure


def _wanted(controls: Controls) -> dict[Switch, str]:
    def on_off(flag: bool | None, on: str = "on", off: str = "off") -> str | None:
        return None if flag is None else on if flag else off

    # The screen is last, so that it is the first to be put back.
    values = {
        switches.AIRPLANE_MODE: on_off(controls.airplane_mode),
        switches.FIXED_PERFORMANCE: on_off(controls.fixed_performance),
        switches.PERF_COUNTERS: "on" if controls.perf_counters else None,
        switches.STAY_AWAKE: on_off(controls.stay_awake, _EVERY_CHARGER, "0"),
        switches.SCREEN: controls.screen,
    }
    return {switch: value for switch, value in values.items() if value is not None}


def _restore(device: Device) -> None:
    with contextlib.suppress(CryptobenchError):
        try:
            journal.restore(device)
        except DeviceLostError:
            if device.reconnect(_LAST_CHANCE_S):
                journal.restore(device)
