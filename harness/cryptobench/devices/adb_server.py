"""One adb server: where it is, what is attached to it, and connections through it."""

import contextlib
import os
import re
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from cryptobench.devices.adb_library import AdbError, adb_path
from cryptobench.devices.connection import Connection
from cryptobench.errors import NoDeviceError, UsageError

DEFAULT_PORT = 5037
ADB_FAULTS = (AdbError, OSError, EOFError, ValueError)
"""What a broken connection raises. ValueError comes from a length that is not hexadecimal."""

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[0-9A-Za-z:.%]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})")
_ROW = re.compile(r"(?P<serial>[^\t]+)\t(?P<state>no permissions|\S+)")
_LONG_ROW_END = (
    r" +(?P<state>no permissions|\S+)(?: (?P<port>usb:\S+|\d+-[\d.]+))?.* transport_id:(?P<id>\d+)$"
)
_NO_SERIAL = "(no serial number)"
_starting = threading.Lock()


@dataclass(frozen=True)
class Transport:
    """One row of a server's list of devices."""

    serial: str
    state: str = "device"
    transport_id: int | None = None
    """Known only where the serial does not single the phone out. It changes when the phone is plugged in."""
    usb_port: str | None = None


@dataclass(frozen=True)
class AdbServer:
    host: str
    port: int | None
    """None for a local socket, whose path is `host`."""

    def __str__(self) -> str:
        if self.port is None:
            return f"localfilesystem:{self.host}"
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def attached(self, timeout_s: float = 10, shared: Collection[str] = ()) -> list[Transport]:
        """Offline and unauthorized phones too. Starts the server if it is ours.

        A serial that repeats, or is known to be `shared`, gets its transport ids.
        """
        transports = parse_devices(self._list(timeout_s))
        ambiguous = repeated_serials(transports) | {*shared, _NO_SERIAL}
        if not any(each.serial in ambiguous for each in transports):
            return transports
        # Servers older than 2017 give no ids.
        with_ids = parse_long_list(self._ask("host:devices-l", timeout_s), ambiguous)
        replaced = {each.serial for each in with_ids}
        return [each for each in transports if each.serial not in replaced] + with_ids

    def serial_of(self, name: str, timeout_s: float = 10) -> str | None:
        """The one phone that `adb -s` means by a name such as `model:Pixel_7`, or an address with no port."""
        try:
            return self._ask(f"host-serial:{name}:get-serialno", timeout_s)
        except ADB_FAULTS:
            return None

    def connect(self, serial: str, timeout_s: float = 10) -> str:
        """Attach a network phone. Gives adb's answer, which is all that tells of a failure."""
        return self._ask(f"host:connect:{serial}", timeout_s)

    def disconnect(self, serial: str, timeout_s: float = 10) -> None:
        with contextlib.suppress(AdbError):
            self._ask(f"host:disconnect:{serial}", timeout_s)

    def open(self, transport: Transport, service: str, timeout_s: float) -> Connection:
        connection = Connection(self.host, self.port, timeout_s)
        try:
            if transport.transport_id is None:
                connection.request(f"host:transport:{transport.serial}")
            else:
                connection.request(f"host:transport-id:{transport.transport_id}")
            connection.request(service)
        except BaseException:
            connection.close()
            raise
        return connection

    def _list(self, timeout_s: float) -> str:
        try:
            return self._ask("host:devices", timeout_s)
        except (ConnectionError, TimeoutError):
            if not self._is_ours():
                raise
        self._start()
        return self._ask("host:devices", timeout_s)

    def _ask(self, service: str, timeout_s: float) -> str:
        with Connection(self.host, self.port, timeout_s) as connection:
            connection.request(service)
            return str(connection.read_string_block())

    def _is_ours(self) -> bool:
        # Any other local port may be a tunnel that is down, and a server of ours would take its place.
        return self.host in ("127.0.0.1", "::1") and self == default_server()

    def _start(self) -> None:
        with _starting, _needing_adb():
            subprocess.run(
                [adb_path(), "-L", f"tcp:{self.port}", "start-server"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                timeout=30,
                check=False,
            )


@contextlib.contextmanager
def _needing_adb() -> Iterator[None]:
    try:
        yield
    except (AdbError, OSError, subprocess.TimeoutExpired) as error:
        raise NoDeviceError(
            f"No adb server runs, and none could be started ({error}). Install Android's platform tools "
            "(`apt install adb`, `brew install android-platform-tools`), or set ADBUTILS_ADB_PATH."
        ) from error


def parse_devices(listing: str) -> list[Transport]:
    """The server's short list, whose tab keeps a serial with spaces whole."""
    rows = (_ROW.match(line) for line in listing.splitlines())
    return [Transport(row["serial"], row["state"]) for row in rows if row]


def parse_long_list(listing: str, serials: Collection[str]) -> list[Transport]:
    """The rows of some serials. The long list has no tab, so only a known serial can be split off."""
    return [
        Transport(serial, row["state"], int(row["id"]), row["port"])
        for serial in sorted(serials)
        for row in re.finditer(f"^{re.escape(serial)}{_LONG_ROW_END}", listing, re.MULTILINE)
    ]


def repeated_serials(transports: Collection[Transport]) -> frozenset[str]:
    counts = Counter(each.serial for each in transports)
    return frozenset(serial for serial, count in counts.items() if count > 1)


def is_address(serial: str) -> bool:
    return _ADDRESS.fullmatch(serial) is not None


def is_wireless(serial: str) -> bool:
    return is_address(serial) or re.search(r"\._adb[\w-]*\._tcp", serial) is not None


def parse_server(text: str) -> AdbServer:
    address = text.strip()
    if address.startswith("localfilesystem:") and sys.platform != "win32":
        return AdbServer(address.partition(":")[2], None)
    found = _ADDRESS.fullmatch(address) or _ADDRESS.fullmatch(f"{address}:{DEFAULT_PORT}")
    if not found or not 0 < int(found["port"]) < 1 << 16 or address.isdigit():
        raise UsageError(f"An adb server is written HOST:PORT, such as 127.0.0.1:5037, not {text!r}.")
    host = (found["ipv6"] or found["host"]).lower()
    return AdbServer("127.0.0.1" if host == "localhost" else host, int(found["port"]))


def default_server(environ: Mapping[str, str] = os.environ) -> AdbServer:
    """The server that `adb` or adbutils would use."""
    if named := environ.get("ADB_SERVER_SOCKET", "").removeprefix("tcp:"):
        address = f"127.0.0.1:{named}" if named.isdigit() else named
    else:
        host = environ.get("ANDROID_ADB_SERVER_ADDRESS") or environ.get("ANDROID_ADB_SERVER_HOST")
        address = f"{host or '127.0.0.1'}:{environ.get('ANDROID_ADB_SERVER_PORT') or DEFAULT_PORT}"
    try:
        return parse_server(address)
    except UsageError as error:
        raise UsageError(f"{error} Check ADB_SERVER_SOCKET and the ANDROID_ADB_SERVER_ variables.") from None
