"""The user's commands that switch a phone's charger. They run on the workstation, with no shell.

Before a charger goes off, the command that brings it back is on disk. That record is apart from the phone's
journal, because a phone whose port is dead cannot be reached until the command has run.
"""

import json
import shlex
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from cryptobench.devices import lock, switches
from cryptobench.devices.device import Device, DeviceInfo
from cryptobench.devices.state_files import state_file, write_durably
from cryptobench.locations import state_dir
from cryptobench.study.power import Charger
from cryptobench.text import printable

_FOLDER = "chargers"
_TIMEOUT_S = 60
_USB_S = 3.0
"""How long a phone takes to appear on a port that has power again."""


@dataclass(frozen=True)
class _Record:
    device_id: str
    label: str
    on: Sequence[str]
    folder: str
    """Where the run was started, for a command with a relative path."""


def shown(command: Sequence[str]) -> str:
    return printable(shlex.join(command))


def switch_off(info: DeviceInfo, charger: Charger) -> str | None:
    """Gives the reason if the command failed. The record stays even then, since it may have acted."""
    record = _Record(info.device_id, info.label, charger.on, str(Path.cwd()))
    write_durably(_path(info.device_id), json.dumps(asdict(record), indent=1))
    return _run(charger.off)


def switch_on(command: Sequence[str]) -> str | None:
    """Gives the reason if the command failed. uhubctl can fail with exit code 0, so the record stays."""
    return _run(command)


def is_left_off(device_id: str) -> bool:
    return _path(device_id).exists()


def forget(device_id: str) -> None:
    """The phone has shown that its charger is on."""
    _path(device_id).unlink(missing_ok=True)


def restore_all(say: Callable[[str], None]) -> list[bool]:
    """Switch on each charger that a dead run left off. Says of each whether its command succeeded.

    A record stays until `confirm` has seen the phone on its charger.
    """
    switched = []
    for path in sorted((state_dir() / _FOLDER).glob("*.json")):
        record = _load(path)
        if record is None:
            say(f"{_damaged(path)}.")
            switched.append(False)
            continue
        with lock.if_free(record.device_id) as is_free:
            if not is_free:
                continue
            refusal = _run(record.on, record.folder if Path(record.folder).is_dir() else None)
        if refusal:
            say(f"{record.label}: its charger may still be off: {refusal}. {path} has the command.")
        else:
            say(f"{record.label}: ran `{shown(record.on)}`, to switch its charger on again.")
        switched.append(not refusal)
    if any(switched):
        time.sleep(_USB_S)
    return switched


def confirm(device: Device) -> str | None:
    """After `restore_all`: why a phone's charger must be taken to be off still."""
    if is_left_off(device.info.device_id) and switches.is_off_the_charger(device):
        path = _path(device.info.device_id)
        return f"it still shows no charger. Check its hub, or delete {path} if it is meant to be unplugged"
    forget(device.info.device_id)
    return None


def _path(device_id: str) -> Path:
    return state_file(_FOLDER, device_id, ".json")


def _load(path: Path) -> _Record | None:
    try:
        record = _Record(**json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None
    if not (isinstance(record.on, list) and record.on):
        return None
    texts = (record.device_id, record.label, record.folder, *record.on)
    return record if all(isinstance(text, str) for text in texts) else None


def _damaged(path: Path) -> str:
    return f"{path} is damaged. A run switched a charger off: switch it on by hand, and delete the file"


def _run(command: Sequence[str], folder: str | None = None) -> str | None:
    try:
        # In its own session, so that a second Ctrl-C does not end the command that brings the power back.
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_TIMEOUT_S,
            start_new_session=True,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"`{shown(command)}` did not end within {_TIMEOUT_S} s"
    except OSError as error:
        return f"`{shown(command)}` could not be started ({error.strerror})"
    if done.returncode:
        said = printable(done.stdout.decode(errors="replace").strip().rpartition("\n")[2][:200])
        return f"`{shown(command)}` ended with exit code {done.returncode}" + (f" ({said})" if said else "")
    return None
