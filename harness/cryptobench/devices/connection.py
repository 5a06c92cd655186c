"""One exchange with an adb server."""

import contextlib
import socket
import sys
import time

from cryptobench.devices.adb_library import AdbConnection

_CONNECT_TIMEOUT_S = 5


class Connection(AdbConnection):  # type: ignore[misc]
    """adbutils' framing on a socket of our own, with one deadline for the whole exchange."""

    def __init__(self, host: str, port: int | None, timeout_s: float) -> None:
        """With no port, `host` is the path of a local socket."""
        # adbutils' constructor is not called: it starts a local server even when a remote one is down.
        self._deadline = time.monotonic() + timeout_s
        self._is_tcp = port is not None
        if port is None:
            self._socket = socket.socket(socket.AF_UNIX)
            try:
                self._socket.settimeout(min(self._left_s(), _CONNECT_TIMEOUT_S))
                self._socket.connect(host)
            except OSError:
                self._socket.close()
                raise
            return
        self._socket = socket.create_connection((host, port), min(self._left_s(), _CONNECT_TIMEOUT_S))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)

    @property
    def conn(self) -> socket.socket:
        return self._socket

    @property
    def closed(self) -> bool:
        return self._socket.fileno() < 0

    def read(self, n: int) -> bytes:
        """adbutils reads every answer through this."""
        data = b""
        while len(data) < n:
            chunk = self.receive(n - len(data))
            if not chunk:
                raise EOFError("the connection closed")
            data += chunk
        return data

    def receive(self, most_bytes: int = 1 << 16) -> bytes:
        self._socket.settimeout(self._left_s())
        self.acknowledge()
        return self._socket.recv(most_bytes)

    def acknowledge(self) -> None:
        """The server holds back a small packet until its last is acknowledged, and Linux waits 40 ms."""
        if sys.platform == "linux" and self._is_tcp:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def send_all(self, data: bytes, stall_s: float = 30) -> None:
        self._socket.settimeout(min(self._left_s(), stall_s))
        self._socket.sendall(data)

    def request(self, service: str) -> None:
        # adbutils' `send_command` may send only a part, and takes no path that is not UTF-8.
        encoded = service.encode("utf-8", "surrogateescape")
        self.send_all(b"%04x%s" % (len(encoded), encoded))
        self.check_okay()

    def hang_up(self) -> None:
        """Also wakes a thread that waits to read."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        # adbutils sleeps for 10 ms here, which is longer than most calls take.
        self.hang_up()
        self._socket.close()

    def _left_s(self) -> float:
        left_s = self._deadline - time.monotonic()
        if left_s <= 0:
            raise TimeoutError("timed out")
        return left_s
