"""What runs have changed on a phone and not yet undone. It is on disk before the change is made.

Call all but `pending` and `unrestored` only while holding the device's lock.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from cryptobench.devices.device import Device
from cryptobench.devices.state_files import state_file, write_durably
from cryptobench.devices.switches import SWITCHES, Switch
from cryptobench.errors import DeviceError
from cryptobench.locations import state_dir

_FOLDER = "journals"


def change(device: Device, switch: Switch, value: str) -> str | None:
    """Gives the reason if the change did not take effect, and then leaves the phone as it was."""
    # Android cannot be asked about fixed performance mode or the history's guard. Each is off after a boot.
    before = switch.read(device) if switch.read else "off"
    if before is None:
        return "its present state cannot be read, so it could not be put back"
    if before == value and switch.read:
        return None
    entries = pending(device.info.device_id)
    first = switch.name not in entries
    if first:
        _save(device, entries | {switch.name: before})
    refusal = switch.set(device, value)
    if refusal and first:
        if switch.read:
            undo(device, switch)
        else:
            _save(device, entries)
    return refusal


def remember(device: Device, switch: Switch, value: str) -> bool:
    """Enter the value of a switch that Android is about to change. Says whether it had no entry yet."""
    entries = pending(device.info.device_id)
    if switch.name not in entries:
        _save(device, entries | {switch.name: value})
    return switch.name not in entries


def undo(device: Device, switch: Switch) -> bool:
    """Put one switch back. If the phone refuses, the entry stays for another try."""
    entries = pending(device.info.device_id)
    if switch.name not in entries:
        return True
    before = entries.pop(switch.name)

    def is_back() -> bool:
        return switch.read is not None and switch.read(device) == before

    # Written even if it reads as before: a change can take a moment to show.
    if switch.set(device, before) and not is_back():
        return False
    _save(device, entries)
    return True


def restore(device: Device) -> list[str]:
    """Undo every change, the last one first. Gives a line for each that was undone."""
    entries = pending(device.info.device_id)
    return [
        f"{name} is back to {before}"
        for name, before in reversed(entries.items())
        if undo(device, SWITCHES[name])
    ]


def pending(device_id: str) -> dict[str, str]:
    """The earlier value of each switch that is still changed."""
    return _load(_path(device_id))[1]


def unrestored(except_for: Iterable[str] = ()) -> dict[Path, str]:
    """Every journal on this workstation but those of some device ids, with the phone that it is about."""
    paths = set((state_dir() / _FOLDER).glob("*.json")) - set(map(_path, except_for))
    return {path: _load(path)[0] for path in sorted(paths)}


def _path(device_id: str) -> Path:
    return state_file(_FOLDER, device_id, ".json")


def _load(path: Path) -> tuple[str, dict[str, str]]:
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        entries = {SWITCHES[name].name: str(before) for name, before in content["before"].items()}
        return str(content["device"]), entries
    except FileNotFoundError:
        return "", {}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DeviceError(
            f"{path} is damaged, or from a newer cryptobench. It lists what a run changed on a phone. "
            "Check the phone's settings, run `adb shell dumpsys battery reset`, and delete the file."
        ) from error


def _save(device: Device, entries: dict[str, str]) -> None:
    path = _path(device.info.device_id)
    if entries:
        write_durably(path, json.dumps({"device": device.info.label, "before": entries}, indent=1))
    else:
        path.unlink(missing_ok=True)
