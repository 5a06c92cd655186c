"""The things that a run may change on a phone: how each is read and set. None needs root.

A value is text, so that the journal can hold it.
"""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from cryptobench.devices.device import Device, ShellResult

REAL_BATTERY = "real"
UNPLUGGED = "ac=0 usb=0 wireless=0"

_STAY_ON = "stay_on_while_plugged_in"
_PERF_HARDEN = "security.perf_harden"
_READ_BACK_PAUSES_S = (0.0, 0.25, 0.75, 1.0, 1.0)
_REFUSAL = re.compile(
    r"exception|denial|unknown (command|set option)|can't find service|failed to set property"
    # A service that lacks a command says so, or prints its help.
    r"|no shell command|commands:$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Switch:
    name: str
    read: Callable[[Device], str | None] | None
    """Gives None if the phone does not tell. Absent if no phone does."""
    write: Callable[[Device, str], str | None]
    """Gives the phone's reason if it refuses."""

    def set(self, device: Device, value: str) -> str | None:
        """Write and read back. Gives the reason if it did not take effect."""
        refusal = self.write(device, value)
        if refusal or self.read is None:
            return refusal
        for pause_s in _READ_BACK_PAUSES_S:
            time.sleep(pause_s)
            if (found := self.read(device)) == value:
                return None
        return f"it reads back as {found or 'nothing'}"


def _refusal(result: ShellResult) -> str | None:
    """Many of Android's tools exit with 0 whatever happens."""
    lines = [line.strip() for line in result.output.splitlines() if line.strip()]
    complaints = [line for line in lines if _REFUSAL.search(line)]
    if not complaints and not result.exit_code:
        return None
    # A stack trace opens with a line that names no cause.
    causes = [line for line in complaints if not line.endswith(":")]
    return (causes or complaints or lines[-1:] or [f"exit code {result.exit_code}"])[0][:200].rstrip(".")


def _get_global(device: Device, key: str) -> str | None:
    found = re.search(r"^(null|-?\d+)$", device.run(["settings", "get", "global", key]).output, re.MULTILINE)
    return found[1] if found else None


def _put_global(device: Device, key: str, value: str) -> str | None:
    change = ["delete", "global", key] if value == "null" else ["put", "global", key, value]
    return _refusal(device.run(["settings", *change]))


def _read_airplane_mode(device: Device) -> str | None:
    value = _get_global(device, "airplane_mode_on")
    return value and ("off" if value in ("0", "null") else "on")


def _write_airplane_mode(device: Device, value: str) -> str | None:
    on = value == "on"
    result = device.run(["cmd", "connectivity", "airplane-mode", "enable" if on else "disable"])
    if not _refusal(result) and (not result.output.strip() or _read_airplane_mode(device) == value):
        return None
    # Before that command, the radios follow a broadcast, which the shell may send only up to Android 6.
    broadcast = ["am", "broadcast", "-a", "android.intent.action.AIRPLANE_MODE", "--ez", "state"]
    return _put_global(device, "airplane_mode_on", str(int(on))) or _refusal(
        device.run([*broadcast, str(on).lower()])
    )


def _read_screen(device: Device) -> str | None:
    found = re.search(
        r"\b(?:mWakefulness|getWakefulnessLocked\(\))=(\w+)", device.run(["dumpsys", "power"]).output
    )
    return (
        {"Awake": "on", "Dreaming": "on", "Asleep": "off", "Dozing": "off"}.get(found[1]) if found else None
    )


def _write_screen(device: Device, value: str) -> str | None:
    return _refusal(device.run(["input", "keyevent", "KEYCODE_WAKEUP" if value == "on" else "KEYCODE_SLEEP"]))


def _write_fixed_performance(device: Device, value: str) -> str | None:
    enabled = str(value == "on").lower()
    return _refusal(device.run(["cmd", "power", "set-fixed-performance-mode-enabled", enabled]))


def _read_perf_counters(device: Device) -> str | None:
    result = device.run(["getprop", _PERF_HARDEN])
    if result.exit_code:
        return None
    # A phone without the property does not lock its counters.
    return "off" if "1" in result.output.splitlines() else "on"


def _write_perf_counters(device: Device, value: str) -> str | None:
    return _refusal(device.run(["setprop", _PERF_HARDEN, "0" if value == "on" else "1"]))


def is_off_the_charger(device: Device) -> bool:
    """False too where the phone does not tell."""
    output = device.run(["dumpsys", "battery"]).output
    chargers = re.findall(r"^ *(?:AC|USB|Wireless|Dock) powered: (true|false)", output, re.MULTILINE)
    return set(chargers) == {"false"}


def _read_battery(device: Device) -> str | None:
    output = device.run(["dumpsys", "battery"]).output
    _, heading, own = output.partition("Current Battery Service state")
    if not heading:
        return None
    if "UPDATES STOPPED" not in own:
        return REAL_BATTERY
    return " ".join(
        f"{source.lower()}={int(re.findall(rf'(?m)^ *{source} powered: (true|false)', own)[:1] == ['true'])}"
        for source in ("AC", "USB", "Wireless")
    )


def _write_battery(device: Device, value: str) -> str | None:
    if value == REAL_BATTERY:
        return _refusal(device.run(["dumpsys", "battery", "reset"]))
    if value == UNPLUGGED:
        device.run(["dumpsys", "battery", "unplug"])
        if _read_battery(device) == UNPLUGGED:
            return None
    # Android 5 has no `unplug`.
    for source in value.split():
        if refusal := _refusal(device.run(["dumpsys", "battery", "set", *source.split("=")])):
            return refusal
    return None


def _write_auto_reset_off(device: Device, value: str) -> str | None:
    verb = "enable" if value == "on" else "disable"
    said = device.run(["dumpsys", "batterystats", verb, "no-auto-reset"])
    return (
        None if f"{verb.title()}d: no-auto-reset" in said.output else _refusal(said) or "it did not confirm"
    )


AIRPLANE_MODE = Switch("airplane mode", _read_airplane_mode, _write_airplane_mode)
SCREEN = Switch("screen", _read_screen, _write_screen)
STAY_AWAKE = Switch(
    "stay awake",
    lambda device: _get_global(device, _STAY_ON),
    lambda device, value: _put_global(device, _STAY_ON, value),
)
FIXED_PERFORMANCE = Switch("fixed performance mode", None, _write_fixed_performance)
PERF_COUNTERS = Switch("perf counter access", _read_perf_counters, _write_perf_counters)
BATTERY = Switch("battery state", _read_battery, _write_battery)
HISTORY_GUARD = Switch("battery history guard", None, _write_auto_reset_off)
SWITCHES = {
    switch.name: switch
    for switch in (
        AIRPLANE_MODE,
        SCREEN,
        STAY_AWAKE,
        FIXED_PERFORMANCE,
        PERF_COUNTERS,
        BATTERY,
        HISTORY_GUARD,
    )
}
