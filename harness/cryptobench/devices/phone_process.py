"""A program on a phone, as a Channel, and the ending of those that a run left behind."""

import contextlib
import re
import selectors
import threading
import time
from collections.abc import Mapping, Sequence

from cryptobench.devices.link import ROOT, Link, join, new_marker, quote
from cryptobench.devices.noise import is_noise
from cryptobench.errors import DeviceError

STARTED = f"{ROOT}/started"
"""A line for each program that a run has started: its pid and its start time."""

# A pid alone may have been given to another process since. Its start time tells.
SHELL_FUNCTIONS = """
identify() { read -r s </proc/self/stat; set -- $s; pid=$1; born=${22}; }
lives() { read -r s 2>/dev/null </proc/$1/stat && set -- "$2" ${s##*\\)} && [ "$1" = "${21}" -a $2 != Z ]; }
"""
TRACE = "/data/misc/perfetto-traces/cryptobench.trace"
"""Perfetto may write to no other folder."""
TRACING = f"{ROOT}/tracing"
"""The pid and start time of the run's Perfetto."""
# The shell may send Perfetto SIGTERM, and not SIGKILL.
STOP_TRACING = f"""
[ -f {TRACING} ] && read -r p b <{TRACING} && lives $p $b && kill $p && {{
  n=100; while ((n--)) && lives $p $b; do sleep 0.1; done; }}
"""
END_TRACING = f"""{STOP_TRACING}[ -f {TRACING} -o -f {TRACE} ] && rm -f {TRACING} {TRACE}
"""
END_STARTED = f"""{END_TRACING}
[ -f {STARTED} ] && while read -r p b; do [ -d /proc/$p ] && lives $p $b && kill -9 $p; done <{STARTED}
rm -f {STARTED}
"""

_KILLED = 128 + 9
_CALL_TIMEOUT_S = 30
_KILL_TIMEOUT_S = 5


def start(link: Link, argv: Sequence[str], env: Mapping[str, str]) -> "PhoneChannel":
    exports = "".join(f"export {quote(f'{name}={value}')}; " for name, value in env.items())
    script = f'{{ echo "$pid $born" >>{STARTED}; }} 2>/dev/null; {exports}exec {join(argv)}'
    return PhoneChannel(link, script, f"running {argv[0].rpartition('/')[2]}")


class PhoneChannel:
    """Runs a script, which finds its own process in `$pid` and `$born`."""

    def __init__(self, link: Link, script: str, what: str, timeout_s: float = _CALL_TIMEOUT_S) -> None:
        self._link, self._what = link, what
        marker = new_marker()
        self._marked = re.compile(rf"(.*){marker} (?:exit (\d+)|pid (\d+ \d+))", re.DOTALL)
        # The shell stays until we hang up: a write to a finished one could make adbd drop its last output.
        framed = (
            f"exec 2>/dev/null{SHELL_FUNCTIONS}"
            f'(exec 2>&1; identify; echo {marker} pid "$pid $born"; {script}\n)\n'
            f"echo {marker} exit $?; while read -r s; do :; done"
        )
        with link.losing(what):
            self._connection = link.open_script(framed, timeout_s)
        self._connection.conn.settimeout(_CALL_TIMEOUT_S)
        self._readable = selectors.DefaultSelector()
        self._readable.register(self._connection.conn, selectors.EVENT_READ)
        self._received = bytearray()
        self._process: str | None = None
        self._exit_code: int | None = None
        self._closed = threading.Event()
        self._reading = threading.RLock()

    def write(self, text: str) -> None:
        # A broken connection shows in `read_line`, after the output that came before the break.
        with contextlib.suppress(OSError):
            self._connection.conn.sendall(text.encode("utf-8"))

    def read_line(self, timeout_s: float) -> str | None:
        deadline = time.monotonic() + timeout_s
        with self._reading:
            while self._exit_code is None and not self._closed.is_set():
                end = self._received.find(b"\n")
                if end < 0:
                    self._receive(deadline)
                    continue
                line = self._received[:end].decode("utf-8", "replace").rstrip("\r")
                del self._received[: end + 1]
                if is_noise(line):
                    continue
                marked = self._marked.fullmatch(line)
                if not marked:
                    return line
                if marked[2]:
                    self._exit_code = int(marked[2])
                else:
                    self._process = marked[3]
                if marked[1]:
                    return marked[1]
        return None

    @property
    def pid(self) -> int | None:
        return int(self._process.split()[0]) if self._process else None

    @property
    def exit_code(self) -> int | None:
        return _KILLED if self._exit_code is None and self._closed.is_set() else self._exit_code

    def close(self) -> None:
        if self._closed.is_set():
            return
        if self._process is None and self._reading.acquire(blocking=False):
            # The pid is the first line, and nobody has read it yet.
            with contextlib.suppress(TimeoutError, DeviceError):
                self.read_line(0.2)
            self._reading.release()
        self._closed.set()
        self._connection.hang_up()
        with self._reading:
            self._readable.close()
            self._connection.close()
        if self._exit_code is None and self._process:
            # Hanging up does not end a stopped program on Android 5 and 6, nor one that ignores SIGHUP.
            kill = f"{SHELL_FUNCTIONS}set -- {self._process}; lives $1 $2 && kill -9 $1"
            with contextlib.suppress(DeviceError):
                self._link.script(kill, "ending a process", _KILL_TIMEOUT_S)

    def _receive(self, deadline: float) -> None:
        with contextlib.suppress(OSError):
            self._connection.acknowledge()
        while not self._readable.select(min(max(deadline - time.monotonic(), 0), 3600)):
            if time.monotonic() >= deadline:
                raise TimeoutError
        if self._closed.is_set():
            return
        with self._link.losing(self._what):
            chunk = self._connection.conn.recv(1 << 16)
            if not chunk and not self._closed.is_set():
                raise EOFError("the connection closed")
        self._received += chunk
