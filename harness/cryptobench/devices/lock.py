"""One run a device.

A file lock, which the system drops when its process dies, holds against this user's other runs.
A phone is also leased on the phone itself, against other users and workstations.
"""

import contextlib
import getpass
import os
import platform
import secrets
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Protocol, runtime_checkable

from filelock import FileLock, Timeout

from cryptobench.devices.device import Device, InUseError
from cryptobench.devices.state_files import state_file
from cryptobench.text import printable


@runtime_checkable
class _Leasable(Protocol):
    def leased(self, owner: str, holder: str) -> contextlib.AbstractContextManager[None]: ...


@contextlib.contextmanager
def hold(device: Device, holder: str) -> Iterator[None]:
    """Refuses at once, with InUseError, a device that a live run holds. Ends a dead run's processes."""
    info = device.info
    path = state_file("locks", info.device_id, ".lock")
    note = path.with_suffix(".holder")
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(path, thread_local=False).acquire(blocking=False))
        except Timeout:
            raise InUseError(info.label, _read(note)) from None
        description = _describe(holder)
        _write(note, description)
        if isinstance(device, _Leasable):
            held.enter_context(device.leased(_owner(path.with_suffix(".owner")), description))
        yield


@contextlib.contextmanager
def if_free(device_id: str) -> Iterator[bool]:
    """Holds the file lock alone, for a phone that may be out of reach. False if a live run has it."""
    path = state_file("locks", device_id, ".lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(path, thread_local=False).acquire(blocking=False))
        except Timeout:
            yield False
        else:
            yield True


def _describe(holder: str) -> str:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "a user"
    since = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"
    return printable(f"{holder[:200]} (process {os.getpid()} of {user} on {platform.node()}, since {since})")


def _owner(path: Path) -> str:
    """Stands for this file lock. Whoever has the lock knows that earlier leases under it are dead."""
    owner = _read(path)
    if not (owner.isascii() and owner.isalnum()):
        owner = secrets.token_hex(8)
        _write(path, owner)
    return owner


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _write(path: Path, text: str) -> None:
    # The lock holds without its notes, so a full disk must not keep `restore` from a phone.
    with contextlib.suppress(OSError):
        path.write_text(text, encoding="utf-8")
