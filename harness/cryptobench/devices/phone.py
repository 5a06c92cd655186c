"""A phone or an emulator behind an adb server."""

import contextlib
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cryptobench.devices import deployment, phone_process, properties
from cryptobench.devices.adb_server import ADB_FAULTS, AdbServer, is_address
from cryptobench.devices.device import Channel, DeviceInfo, ShellResult
from cryptobench.devices.lease import Lease
from cryptobench.devices.link import MAX_SCRIPT_BYTES, Link, join, new_marker, quote
from cryptobench.errors import DeviceLostError, NoDeviceError

IDENTIFY_TIMEOUT_S = 10.0
_RETRY_S = 0.5
_LEAST_TRY_S = 5.0

# The shell's own `read` spares a process for each of a hundred zones. Only `cat` tells empty from denied.
_READ_FILES = """for f in {patterns}; do
  [ -e "$f" ] || continue
  print -r -- "{marker}$f"; text=
  IFS= read -r -d '' text <"$f"
  if [ -n "$text" ]; then print -rn -- "$text"; else cat "$f" || print -n {marker}!; fi
done 2>/dev/null"""


class BootingError(DeviceLostError):
    """ADB answers, but Android is not up yet."""


class Phone:
    def __init__(self, server: AdbServer, serial: str) -> None:
        self._reach = Link(server, serial, label=serial)
        self._info = _identify(self._reach, IDENTIFY_TIMEOUT_S)
        self._reach.label = self._info.label
        self._lease: Lease | None = None

    @property
    def info(self) -> DeviceInfo:
        return self._info

    @property
    def work_dir(self) -> str:
        return deployment.WORK_DIR

    def run(self, argv: Sequence[str], timeout_s: float = 30) -> ShellResult:
        return self._link().script(f"exec {join(argv)}", f"running `{' '.join(argv)[:60]}`", timeout_s)

    def read_files(self, patterns: Sequence[str]) -> dict[str, str | None]:
        files: dict[str, str | None] = {}
        marker = new_marker()
        for batch in _batches([_quote_pattern(pattern) for pattern in patterns]):
            output = (
                self._link().script(_READ_FILES.format(patterns=batch, marker=marker), "reading files").output
            )
            for entry in re.split(f"{marker}(?!!)", output)[1:]:
                path, _, text = entry.partition("\n")
                files[path] = None if text.endswith(f"{marker}!") else text
        return files

    def deploy(self, files: Sequence[Path]) -> list[str]:
        paths = [deployment.payload_path(file) for file in files]
        deployment.place(self._link(), dict(zip(paths, files, strict=True)))
        return paths

    def deploy_input(self, file: Path) -> str:
        path = deployment.input_path(file)
        deployment.place(self._link(), {path: file})
        return path

    def start(self, argv: Sequence[str], env: Mapping[str, str]) -> Channel:
        return phone_process.start(self._link(), argv, env)

    def reconnect(self, timeout_s: float) -> bool:
        """Raises InUseError if another run took the phone while it was away."""
        deadline = time.monotonic() + timeout_s
        while True:
            if self._find(min(max(deadline - time.monotonic(), _LEAST_TRY_S), IDENTIFY_TIMEOUT_S)):
                with contextlib.suppress(DeviceLostError):
                    if self._lease:
                        self._lease.take()
                    return True
            if time.monotonic() + _RETRY_S > deadline:
                return False
            time.sleep(_RETRY_S)

    def clean_up(self) -> None:
        script = f"{phone_process.SHELL_FUNCTIONS}{phone_process.END_STARTED}rm -rf {deployment.WORK_DIR}"
        self._link().script(script, "cleaning up")

    @contextlib.contextmanager
    def leased(self, owner: str, holder: str) -> Iterator[None]:
        """Keep other users and workstations away. While the claim is lost, every call raises."""
        self._lease = lease = Lease(self._reach, owner, holder)
        try:
            # The first call reports a loss, where the run can wait for this phone without holding up others.
            with contextlib.suppress(DeviceLostError):
                lease.take()
            yield
        finally:
            self._lease = None
            lease.release()

    def _link(self) -> Link:
        if self._lease:
            self._lease.check()
        return self._reach

    def _find(self, timeout_s: float) -> bool:
        server, serial = self._reach.server, self._reach.serial
        try:
            if server.attached(timeout_s).get(serial) != "device" and is_address(serial):
                # The server retries a lost address only every ten seconds, and gives up after a minute.
                server.disconnect(serial, timeout_s)
                server.connect(serial, timeout_s)
            info = _identify(self._reach, timeout_s)
        except BootingError:
            return False
        except DeviceLostError:
            if is_address(serial):
                # After a Wi-Fi drop the server can hold a dead connection, and list the phone as well.
                with contextlib.suppress(*ADB_FAULTS):
                    server.disconnect(serial, timeout_s)
            return False
        except (*ADB_FAULTS, NoDeviceError):
            return False
        # An address can pass to another phone.
        if info.device_id != self._info.device_id:
            return False
        self._info = info
        return True


def _identify(link: Link, timeout_s: float) -> DeviceInfo:
    found = properties.parse_properties(link.script("getprop", "being identified", timeout_s).output)
    if not properties.has_booted(found):
        raise BootingError(f"{link.label}: Android has not finished booting.")
    device_id = properties.own_serial(found)
    if device_id is None:
        android_id = link.script("settings get secure android_id", "being identified", timeout_s).output
        device_id = properties.stand_in_id(android_id, found, link.serial)
    return properties.describe(found, link.serial, device_id)


def _quote_pattern(pattern: str) -> str:
    """Only the wildcards keep their meaning."""
    parts = re.split(r"([*?]|\[!?[\w-]+\])", pattern)
    return "".join(part if index % 2 else quote(part) for index, part in enumerate(parts) if part)


def _batches(words: Sequence[str]) -> Iterator[str]:
    batch = ""
    for word in words:
        if batch and len(f"{batch}{word}".encode()) > MAX_SCRIPT_BYTES - 500:
            yield batch
            batch = ""
        batch += f" {word}"
    if batch:
        yield batch
