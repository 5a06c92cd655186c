"""The workstation as a device."""

import contextlib
import errno
import glob
import os
import secrets
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from cryptobench.devices import host_identity, local_process
from cryptobench.devices.device import Channel, DeviceInfo, ShellResult
from cryptobench.errors import DeviceError, DeviceFullError, DeviceLostError
from cryptobench.locations import state_dir


class Workstation:
    def __init__(self) -> None:
        self._info = host_identity.identify()
        # Not the system's temporary folder, which is often memory: file cells should meet a disk.
        self._work_dir = state_dir().absolute() / "work" / secrets.token_hex(6)
        self._in_use = _use_lock(self._work_dir)

    @property
    def info(self) -> DeviceInfo:
        return self._info

    @property
    def work_dir(self) -> str:
        return str(self._work_dir)

    def run(self, argv: Sequence[str], timeout_s: float = 30) -> ShellResult:
        try:
            process = local_process.spawn(argv)
        except OSError as error:
            return ShellResult(local_process.start_failure_code(error), f"{argv[0]}: {error.strerror}\n")
        with process:
            try:
                output, _ = process.communicate(timeout=timeout_s)
            except subprocess.TimeoutExpired:
                raise DeviceLostError(
                    f"{self._info.label}: `{argv[0]}` did not end within {timeout_s:g} s."
                ) from None
            finally:
                local_process.kill(process)
        text = output.decode("utf-8", "replace").replace("\r\n", "\n")
        return ShellResult(local_process.shell_code(process.returncode), text)

    def read_files(self, patterns: Sequence[str]) -> dict[str, str | None]:
        paths = [path for pattern in patterns for path in sorted(glob.glob(pattern))]  # noqa: PTH207
        return {path: _read(Path(path)) for path in paths}

    def deploy(self, files: Sequence[Path]) -> list[str]:
        self._make_work_dir()
        for file in files:
            mode = file.stat().st_mode
            if not os.access(file, os.X_OK) and file.suffix != ".jar":
                # Some installers drop the executable bit of a wheel's files.
                with contextlib.suppress(OSError):
                    file.chmod(mode | 0o111)
        return [str(file.absolute()) for file in files]

    def deploy_input(self, file: Path) -> str:
        self._make_work_dir()
        return str(file.resolve(strict=True))

    def start(self, argv: Sequence[str], env: Mapping[str, str]) -> Channel:
        return local_process.LocalChannel(argv, env)

    def reconnect(self, timeout_s: float) -> bool:
        return True

    def clean_up(self) -> None:
        if self._in_use.is_locked:
            self._in_use.release()
            _remove(self._work_dir)

    def _make_work_dir(self) -> None:
        try:
            if not self._in_use.is_locked:
                self._work_dir.parent.mkdir(parents=True, exist_ok=True)
                self._in_use.acquire()
                _remove_abandoned(self._work_dir.parent)
            self._work_dir.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            kind = DeviceFullError if error.errno == errno.ENOSPC else DeviceError
            raise kind(
                f"{self._info.label}: cannot make {self._work_dir}: {error.strerror}. "
                "Set CRYPTOBENCH_STATE to a folder that can be written."
            ) from error


def _use_lock(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), thread_local=False)


def _remove_abandoned(parent: Path) -> None:
    """A killed run can leave gigabytes behind."""
    for folder in filter(Path.is_dir, parent.iterdir()):
        with contextlib.suppress(Timeout, OSError):
            with _use_lock(folder).acquire(blocking=False):
                pass
            _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with contextlib.suppress(OSError):
        folder.with_suffix(".lock").unlink()


def _read(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
