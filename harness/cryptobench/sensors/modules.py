"""The versions of ART and Conscrypt. Google Play updates them while the build's fingerprint stays."""

import re

from cryptobench.devices.device import Device
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.unavailable import value_or_none

_LIST = "pm list packages --apex-only --show-versioncode"
_FIRST_SDK = 29
# Android 10 calls ART's `runtime`. Later that name is bionic's, and `art` is there too.
_MODULE = re.compile(
    r"^package:com\.(?:google\.)?android\.(?:go\.)?(art|runtime|conscrypt) versionCode:(\d+)", re.M
)


def read_modules(device: Device) -> dict[str, str]:
    """By `art` and `conscrypt`. Empty before Android 10, which has no modules."""
    if (device.info.sdk or 0) < _FIRST_SDK:
        return {}
    return parse_modules(value_or_none(run_one(device, _LIST)) or "")


def parse_modules(listing: str) -> dict[str, str]:
    found = dict(_MODULE.findall(listing))
    if runtime := found.pop("runtime", None):
        found.setdefault("art", runtime)
    return dict(sorted(found.items()))
