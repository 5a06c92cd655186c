"""Moving a phone from USB to ADB over Wi-Fi for a run, and back."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol, runtime_checkable

from cryptobench.devices.device import Device
from cryptobench.devices.state_files import state_file, write_durably
from cryptobench.errors import CryptobenchError

PORT = 5555
_MOVE_S = 20.0


@runtime_checkable
class _Movable(Protocol):
    def restart_adbd(self, service: str) -> None: ...

    def move_to(self, serial: str, timeout_s: float) -> bool: ...


@contextlib.contextmanager
def moved(device: Device) -> Iterator[str | None]:
    """Gives the reason if the phone is still on USB."""
    if device.info.wireless or not isinstance(device, _Movable):
        yield None
        return
    usb_serial = device.info.serial
    try:
        yield _move(device, device)
    finally:
        # What cannot be put back now stays on record, for `restore`.
        with contextlib.suppress(CryptobenchError):
            if device.info.serial == usb_serial or device.move_to(usb_serial, _MOVE_S):
                close_port(device)


def is_left_open(device_id: str) -> bool:
    return _record(device_id).exists()


def close_port(device: Device) -> bool:
    """Undo a run's `adb tcpip`. Says whether it did. Only over USB, or the phone could be lost for good."""
    if not is_left_open(device.info.device_id) or device.info.wireless or not isinstance(device, _Movable):
        return False
    device.restart_adbd("usb:")
    if not device.reconnect(_MOVE_S) or _port(device):
        return False
    _record(device.info.device_id).unlink()
    return True


def _move(device: Device, movable: _Movable) -> str | None:
    if device.info.shares_serial:
        return "another phone has its serial, so the way back to USB is unclear"
    said = device.run(["ip", "-f", "inet", "addr", "show", "wlan0"]).output
    address = re.search(r"^ *inet (\d{1,3}(?:\.\d{1,3}){3})/", said, re.MULTILINE)
    if address is None:
        return "it is on no Wi-Fi network"
    port = _port(device)
    if port is None:
        write_durably(_record(device.info.device_id), device.info.label)
        movable.restart_adbd(f"tcpip:{PORT}")
    serial = f"{address[1]}:{port or PORT}"
    if movable.move_to(serial, _MOVE_S):
        return None
    device.reconnect(_MOVE_S)
    return f"the adb server cannot reach it at {serial}"


def _port(device: Device) -> int | None:
    """The one that adbd listens on. `adb usb` sets the first property to 0, which would hide the second."""
    for name in ("service.adb.tcp.port", "persist.adb.tcp.port"):
        if found := re.search(r"^-?\d{1,5}$", device.run(["getprop", name]).output, re.MULTILINE):
            return max(int(found[0]), 0) or None
    return None


def _record(device_id: str) -> Path:
    return state_file("wifi", device_id, ".open")
