"""How much room a phone has for the payloads and their files."""

import re

from cryptobench.devices.device import Device

# Toybox's `df` counts KiB, and that of Android 5 and 6 gives units. Both have size, used and free in a row.
_AMOUNT = r"([0-9]{1,20}(?:\.[0-9]{1,9})?)([KMGT]?)"
_ROW = re.compile(rf"\s{_AMOUNT} +{_AMOUNT} +{_AMOUNT}(?!\S)")
_UNIT_BYTES = {"": 1024, "K": 1024, "M": 1024**2, "G": 1024**3, "T": 1024**4}


def free_bytes(device: Device) -> float | None:
    return parse_free_bytes(device.run(["df", "/data/local/tmp"]).output)


def parse_free_bytes(text: str) -> float | None:
    _, _, table = text.partition("Filesystem")
    row = _ROW.search(table)
    return float(row[5]) * _UNIT_BYTES[row[6]] if row else None
