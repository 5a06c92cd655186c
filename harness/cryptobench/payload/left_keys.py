"""The keys that a killed payload has left in a phone's Keystore. One that lives deletes its own."""

import re

from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError
from cryptobench.payload.job import Job
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Done
from cryptobench.payload.runtimes import KEY_NOTES

DELETED = "the keys of a killed process are deleted from Keystore"

_NOTE = re.compile(r".*/cryptobench-[0-9a-f]{32}")
_DEADLINE_S = 180.0
"""The payload waits up to a minute for a key that Keystore is still making."""


class KeysLeftError(DeviceError):
    pass


def delete(device: Device) -> bool:
    """Says whether there were any. Call it only while holding the device's lock, with no payload running."""
    if device.info.kind == "workstation" or not _has_notes(device):
        return False
    end = Launcher(device).run("keystore", Job(sweep=True), _DEADLINE_S).end
    if _has_notes(device):
        reason = f"{KEY_NOTES} cannot be emptied" if end is None or isinstance(end, Done) else end.reason
        raise KeysLeftError(
            f"{device.info.label}: keys of a run may still be in its Keystore ({reason}). "
            "`cryptobench restore` or the next run tries again."
        )
    return True


def _has_notes(device: Device) -> bool:
    return any(map(_NOTE.fullmatch, device.read_files([f"{KEY_NOTES}/*"])))
