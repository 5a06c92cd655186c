"""Shell scripts and file transfer on one phone, each with a deadline.

Scripts use adbd's `exec:` service, which every phone since Android 5 has: a socket pair up to Android 6,
a raw terminal since. Either way bytes pass unchanged, but there is no exit code, and a dropped phone looks
like the end of the output. So each script ends by printing a marker with its exit code.
"""

import contextlib
import re
import secrets
import stat
import struct
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.devices.adb_library import AdbTimeout
from cryptobench.devices.adb_server import ADB_FAULTS, AdbServer, Transport
from cryptobench.devices.connection import Connection
from cryptobench.devices.device import ShellResult
from cryptobench.devices.noise import without_noise
from cryptobench.errors import DeviceError, DeviceLostError

ROOT = "/data/local/tmp/cryptobench"
MAX_SCRIPT_BYTES = 3900
"""Up to Android 6 a request must fit one 4 KiB packet, and a longer one ends the adb server."""

_CHUNK_BYTES = 1 << 16
_SLOWEST_PUSH_BYTES_PER_S = 100_000


def quote(text: str) -> str:
    """Always quoted, unlike shlex's, so that a first word such as `if` or `a=b` is data too."""
    if "\0" in text:
        raise DeviceError(f"A command cannot hold a NUL character: {text!r}")
    return "'" + text.replace("'", "'\\''") + "'"


def join(argv: Sequence[str]) -> str:
    return " ".join(map(quote, argv))


def new_marker() -> str:
    return f"@{secrets.token_hex(6)}"


@dataclass
class Link:
    server: AdbServer
    transport: Transport
    label: str
    """How errors name the phone."""

    def script(self, script: str, what: str, timeout_s: float = 30) -> ShellResult:
        exit_code, output = self.script_bytes(script, what, timeout_s)
        text = re.sub(r"\r+\n", "\n", output.decode("utf-8", "replace"))
        return ShellResult(exit_code, without_noise(text))

    def script_bytes(self, script: str, what: str, timeout_s: float) -> tuple[int, bytes]:
        marker = new_marker()
        ending = re.compile(rf"{marker} (\d+)\r*\n".encode())
        framed = f"exec 2>/dev/null; (exec </dev/null 2>&1; {script}\n); echo {marker} $?"
        output = bytearray()
        with self.losing(what), contextlib.closing(self.open_script(framed, timeout_s)) as connection:
            while chunk := connection.receive():
                searched = max(len(output) - 32, 0)
                output += chunk
                if end := ending.search(output, searched):
                    return int(end[1]), bytes(output[: end.start()])
            raise EOFError("its output was cut short")

    def open_script(self, script: str, timeout_s: float) -> Connection:
        if len(script.encode("utf-8", "surrogateescape")) > MAX_SCRIPT_BYTES:
            raise DeviceError(f"{self.label}: a command is longer than ADB's {MAX_SCRIPT_BYTES} bytes.")
        return self.server.open(self.transport, f"exec:{script}", timeout_s)

    def push(self, file: Path, path: str) -> str | None:
        """Gives the phone's reason if it refuses. adbutils' own push drops it, and has no deadline."""
        timeout_s = 60 + file.stat().st_size / _SLOWEST_PUSH_BYTES_PER_S
        with (
            file.open("rb") as source,
            self.losing(f"sending {file.name}"),
            contextlib.closing(self.server.open(self.transport, "sync:", timeout_s)) as connection,
        ):
            # A phone that refuses may hang up before the end, with its reason already sent.
            with contextlib.suppress(ConnectionError):
                connection.send_all(_packet(b"SEND", f"{path},{stat.S_IFREG | 0o755}".encode()))
                while chunk := source.read(_CHUNK_BYTES):
                    connection.send_all(_packet(b"DATA", chunk))
                connection.send_all(b"DONE" + struct.pack("<I", int(time.time())))
            status, length = struct.unpack("<4sI", connection.read(8))
            return None if status == b"OKAY" else str(connection.read_string(length))

    @contextlib.contextmanager
    def losing(self, what: str) -> Iterator[None]:
        """Turn a broken connection or a missed deadline into DeviceLostError."""
        try:
            yield
        except ADB_FAULTS as error:
            raise DeviceLostError(f"{self.label}: lost while {what}: {self._explain(error)}.") from error

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TimeoutError | AdbTimeout):
            return "no answer in time"
        if isinstance(error, ConnectionRefusedError):
            return f"the adb server at {self.server} is down"
        return (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")


def _packet(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data
