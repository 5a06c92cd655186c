"""A phone or an emulator behind an adb server."""

import contextlib
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cryptobench.devices import deployment, phone_process, properties
from cryptobench.devices.adb_server import ADB_FAULTS, AdbServer, Transport, is_address
from cryptobench.devices.device import Channel, DeviceInfo, ShellResult
from cryptobench.devices.lease import Lease
from cryptobench.devices.link import MAX_SCRIPT_BYTES, Link, join, new_marker, quote
from cryptobench.errors import DeviceLostError, NoDeviceError

IDENTIFY_TIMEOUT_S = 10.0
_RETRY_S = 0.5
_LEAST_TRY_S = 5.0
_RESTART_S = 1.0
"""adbd answers first, and ends a moment later."""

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
    def __init__(
        self, server: AdbServer, transport: Transport, shared_ids: frozenset[str] = frozenset()
    ) -> None:
        """`shared_ids` are those that several phones are known to give, and which so identify none."""
        self._reach = Link(server, transport, label=transport.serial)
        self._shared_ids = shared_ids
        self._info = _identify(self._reach, shared_ids, IDENTIFY_TIMEOUT_S)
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

    def restart_adbd(self, service: str) -> None:
        """`tcpip:PORT` or `usb:`. The phone drops, and `reconnect` or `move_to` finds it again."""
        link = self._link()
        with (
            link.losing("restarting adbd"),
            contextlib.closing(link.server.open(link.transport, service, 10)) as asked,
        ):
            asked.receive()
        time.sleep(_RESTART_S)

    def move_to(self, serial: str, timeout_s: float) -> bool:
        """Reach the phone under another of its serials from now on. Says whether it was there."""
        before = self._info
        self._info = replace(before, serial=serial)
        try:
            found = self.reconnect(timeout_s)
        finally:
            if self._reach.transport.serial != serial:
                self._info = before
        self._reach.label = self._info.label
        return found

    def clean_up(self) -> None:
        script = f"{phone_process.SHELL_FUNCTIONS}{phone_process.END_STARTED}rm -rf {deployment.WORK_DIR}"
        self._link().script(script, "cleaning up")

    @contextlib.contextmanager
    def leased(self, owner: str, holder: str) -> Iterator[None]:
        """Keep other users and workstations away. While the lease is lost, every call raises."""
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
        try:
            transports = self._transports(timeout_s)
        except (*ADB_FAULTS, NoDeviceError):
            return False
        found = [(each, info) for each in transports if (info := self._recognise(each, timeout_s))]
        # A twin that was plugged in since the start can give the same id, and a guess could mix two phones.
        if len(found) != 1:
            return False
        [(self._reach.transport, self._info)] = found
        return True

    def _transports(self, timeout_s: float) -> list[Transport]:
        """Where the phone can be now."""
        server, serial = self._reach.server, self._info.serial
        attached = server.attached(timeout_s, shared=[serial] if self._info.shares_serial else [])
        transports = [each for each in attached if (each.serial, each.state) == (serial, "device")]
        if transports or not is_address(serial):
            return transports
        # The server retries a lost address only every ten seconds, and gives up after a minute.
        server.disconnect(serial, timeout_s)
        server.connect(serial, timeout_s)
        return [Transport(serial)]

    def _recognise(self, transport: Transport, timeout_s: float) -> DeviceInfo | None:
        try:
            info = _identify(replace(self._reach, transport=transport), self._shared_ids, timeout_s)
        except BootingError:
            return None
        except DeviceLostError:
            if is_address(transport.serial):
                # After a Wi-Fi drop the server can hold a dead connection, and list the phone as well.
                with contextlib.suppress(*ADB_FAULTS):
                    self._reach.server.disconnect(transport.serial, timeout_s)
            return None
        # An address can pass to another phone.
        return info if info.device_id == self._info.device_id else None


def _identify(link: Link, shared_ids: frozenset[str], timeout_s: float) -> DeviceInfo:
    found = properties.parse_properties(link.script("getprop", "being identified", timeout_s).output)
    if not properties.has_booted(found):
        raise BootingError(f"{link.label}: Android has not finished booting.")
    device_id = properties.own_serial(found)
    if device_id is None or device_id in shared_ids:
        said = link.script("settings get secure android_id", "being identified", timeout_s).output
        stand_ins = properties.stand_in_ids(said, found, link.transport)
        device_id = next((each for each in stand_ins if each not in shared_ids), stand_ins[-1])
    info = properties.describe(found, link.transport.serial, device_id)
    return replace(info, shares_serial=link.transport.transport_id is not None)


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
