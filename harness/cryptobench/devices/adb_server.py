"""One adb server: where it is, what is attached to it, and connections through it."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from adbutils import AdbConnection, AdbError, adb_path

from cryptobench.errors import NoDeviceError, UsageError

DEFAULT_PORT = 5037
ADB_FAULTS = (AdbError, OSError, EOFError, ValueError)
"""What a broken connection raises. ValueError comes from a length that is not hexadecimal."""

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[0-9A-Za-z:.%]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})")
_ROW = re.compile(r"(?P<serial>[^\t]+)\t(?P<state>no permissions|\S+)")
_starting = threading.Lock()


class Connection(AdbConnection):  # type: ignore[misc]
    """adbutils' connection with one deadline for the whole exchange, in place of one for each read."""

    def __init__(self, server: "AdbServer", timeout_s: float) -> None:
        self._server = server
        self._deadline = time.monotonic() + timeout_s
        super().__init__(server.host, server.port)
        self.socket: socket.socket = self.conn

    def _safe_connect(self) -> socket.socket:
        # adbutils would start a local server here, even when a remote one is down.
        opened = socket.create_connection((self._server.host, self._server.port), min(self._left_s(), 5))
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        return opened

    def _left_s(self) -> float:
        left_s = self._deadline - time.monotonic()
        if left_s <= 0:
            raise TimeoutError("timed out")
        return left_s

    def _read_fully(self, n: int) -> bytes:
        data = b""
        while len(data) < n:
            chunk = self.receive(n - len(data))
            if not chunk:
                raise EOFError("the connection closed")
            data += chunk
        return data

    def receive(self, most_bytes: int = 1 << 16) -> bytes:
        self.socket.settimeout(self._left_s())
        self.acknowledge()
        return self.socket.recv(most_bytes)

    def acknowledge(self) -> None:
        """The server holds back a small packet until its last is acknowledged, and Linux waits 40 ms."""
        if sys.platform == "linux":
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def send_all(self, data: bytes, stall_s: float = 30) -> None:
        self.socket.settimeout(min(self._left_s(), stall_s))
        self.socket.sendall(data)

    def request(self, service: str) -> None:
        encoded = service.encode("utf-8", "surrogateescape")
        self.send_all(b"%04x%s" % (len(encoded), encoded))
        self.check_okay()

    def hang_up(self) -> None:
        """Also wakes a thread that waits to read."""
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        # adbutils sleeps for 10 ms here, which is longer than most calls take.
        self.hang_up()
        self.socket.close()


@dataclass(frozen=True)
class AdbServer:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def attached(self, timeout_s: float = 10) -> dict[str, str]:
        """The state of each serial, offline and unauthorized ones too. Starts the server if it is ours."""
        try:
            return parse_devices(self._ask("host:devices", timeout_s))
        except (ConnectionError, TimeoutError):
            if not self._is_ours():
                raise
        self._start()
        return parse_devices(self._ask("host:devices", timeout_s))

    def connect(self, serial: str, timeout_s: float = 10) -> str:
        """Attach a network phone. Gives adb's answer, which is all that tells of a failure."""
        return self._ask(f"host:connect:{serial}", timeout_s)

    def disconnect(self, serial: str, timeout_s: float = 10) -> None:
        with contextlib.suppress(AdbError):
            self._ask(f"host:disconnect:{serial}", timeout_s)

    def open(self, serial: str, service: str, timeout_s: float) -> Connection:
        connection = Connection(self, timeout_s)
        try:
            connection.request(f"host:transport:{serial}")
            connection.request(service)
        except BaseException:
            connection.close()
            raise
        return connection

    def _ask(self, service: str, timeout_s: float) -> str:
        with contextlib.closing(Connection(self, timeout_s)) as connection:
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


def parse_devices(listing: str) -> dict[str, str]:
    """States by serial, from the server's short list, whose tab keeps a serial with spaces whole."""
    rows = (_ROW.match(line) for line in listing.splitlines())
    return {row["serial"]: row["state"] for row in rows if row}


def is_address(serial: str) -> bool:
    return _ADDRESS.fullmatch(serial) is not None


def is_wireless(serial: str) -> bool:
    return is_address(serial) or re.search(r"\._adb[\w-]*\._tcp", serial) is not None


def parse_server(text: str) -> AdbServer:
    address = text.strip()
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
