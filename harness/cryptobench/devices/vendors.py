"""The switches with which some makers take permissions away from the shell."""

import re

from cryptobench.devices.device import DeviceInfo

_SWITCHES = {
    "USB debugging (Security settings)": ("xiaomi", "redmi", "poco", "blackshark"),
    "Disable permission monitoring": ("oppo", "realme", "oneplus"),
}
# Some releases ignore the call in silence, which shows when the change is read back.
_BLOCKED = re.compile(r"SecurityException|permission|reads back", re.IGNORECASE)


def switch_advice(info: DeviceInfo) -> str | None:
    """What to turn on, if this phone's maker has such a switch."""
    maker = (info.manufacturer or "").lower()
    for switch, makers in _SWITCHES.items():
        if maker in makers:
            return f'Turn on "{switch}" in the phone\'s developer options.'
    return None


def advice_on(refusal: str, info: DeviceInfo) -> str | None:
    """The same, if the switch can be the cause. Android itself forbids the shell's broadcasts."""
    return switch_advice(info) if _BLOCKED.search(refusal) and "broadcast" not in refusal else None
