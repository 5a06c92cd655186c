"""Changes to a phone that last as long as a `with` block."""

import contextlib
from collections.abc import Callable, Iterator

from cryptobench.devices import journal, switches
from cryptobench.devices.device import Device
from cryptobench.devices.switches import Switch
from cryptobench.errors import CryptobenchError, DeviceError, DeviceLostError
from cryptobench.study.method import Controls

_EVERY_CHARGER = "7"
_LAST_CHANCE_S = 5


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
    if device.info.wireless and wanted.pop(switches.AIRPLANE_MODE, None):
        warn(f"{label}: airplane mode is refused over wireless ADB, which it would cut. Attach it by USB.")
    effective: dict[str, str] = {}

    def apply() -> None:
        for switch, value in list(wanted.items()):
            if refusal := journal.change(device, switch, value):
                warn(f"{label}: could not set {switch.name} ({refusal}). Measuring without it.")
                del wanted[switch]
                effective.pop(switch.name, None)
            else:
                effective[switch.name] = value

    try:
        apply()
        # A reboot wakes the screen and ends fixed performance mode.
        _after_reconnect(device)["controls"] = apply
        yield effective
    finally:
        _after_reconnect(device).pop("controls", None)
        _restore(device, warn)


@contextlib.contextmanager
def battery_unplugged(device: Device) -> Iterator[None]:
    """Make Android believe that it runs on battery, which is the only time that batterystats counts."""

    def undo() -> None:
        journal.undo(device, switches.BATTERY)
        _after_reconnect(device).pop("battery", None)

    try:
        if refusal := journal.change(device, switches.BATTERY, switches.UNPLUGGED):
            raise DeviceError(f"{device.info.label}: `dumpsys battery unplug` had no effect: {refusal}.")
        yield
    finally:
        try:
            undo()
        except DeviceLostError:
            # Until this is undone, `dumpsys battery` shows a frozen level and temperature.
            _after_reconnect(device)["battery"] = undo


def _wanted(controls: Controls) -> dict[Switch, str]:
    def on_off(flag: bool | None, on: str = "on", off: str = "off") -> str | None:
        return None if flag is None else on if flag else off

    # The screen is last, so that it is the first to be put back.
    values = {
        switches.AIRPLANE_MODE: on_off(controls.airplane_mode),
        switches.FIXED_PERFORMANCE: on_off(controls.fixed_performance),
        switches.STAY_AWAKE: on_off(controls.stay_awake, _EVERY_CHARGER, "0"),
        switches.SCREEN: controls.screen,
    }
    return {switch: value for switch, value in values.items() if value is not None}


def _restore(device: Device, warn: Callable[[str], None]) -> None:
    with contextlib.suppress(CryptobenchError):
        try:
            journal.restore(device)
        except DeviceLostError:
            if device.reconnect(_LAST_CHANCE_S):
                journal.restore(device)
    if left := journal.pending(device.info.device_id):
        warn(
            f"{device.info.label}: could not put back {', '.join(left)}. "
            "Attach the phone and run `cryptobench restore`."
        )


def _after_reconnect(device: Device) -> dict[str, Callable[[], None]]:
    hooks: dict[str, Callable[[], None]] = getattr(device, "after_reconnect", {})
    return hooks
