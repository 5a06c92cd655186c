"""A program on the workstation, as a Channel."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence

NOT_FOUND = 127
NOT_EXECUTABLE = 126


def spawn(argv: Sequence[str], env: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
    """Start a program in a session of its own, so that Ctrl-C reaches only cryptobench."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        list(argv),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, **(env or {})},
        start_new_session=sys.platform != "win32",
        creationflags=flags,
    )


def kill(process: subprocess.Popen[bytes]) -> None:
    """End a program from `spawn`, with its children."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


def shell_code(returncode: int) -> int:
    return 128 - returncode if returncode < 0 else returncode


def start_failure_code(error: OSError) -> int:
    return NOT_FOUND if isinstance(error, FileNotFoundError) else NOT_EXECUTABLE


class LocalChannel:
    """Threads do the reading and writing, because Windows has no deadline for a pipe."""

    def __init__(self, argv: Sequence[str], env: Mapping[str, str]) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._exit_code: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        try:
            self._process = spawn(argv, env)
        except OSError as error:
            self._exit_code = start_failure_code(error)
            self._lines.put(f"{argv[0]}: {error.strerror}")
            self._lines.put(None)
            return
        for work in (self._receive, self._send):
            threading.Thread(target=work, args=(self._process,), daemon=True).start()

    def write(self, text: str) -> None:
        self._unsent.put(text.encode("utf-8"))

    def read_line(self, timeout_s: float) -> str | None:
        try:
            line = self._lines.get(timeout=min(max(timeout_s, 0), threading.TIMEOUT_MAX))
        except queue.Empty:
            raise TimeoutError from None
        if line is None:
            self._lines.put(None)
        return line

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def exit_code(self) -> int | None:
        return self._exit_code

    def close(self) -> None:
        if self._process is not None:
            kill(self._process)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._exit_code = shell_code(self._process.wait(5))
        self._lines.put(None)

    def _receive(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process.stdout:
            for line in process.stdout:
                self._lines.put(line.decode("utf-8", "replace").rstrip("\r\n"))
        self._exit_code = shell_code(process.wait())
        self._unsent.put(None)
        self._lines.put(None)

    def _send(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin is not None
        with contextlib.suppress(OSError), process.stdin:
            while (data := self._unsent.get()) is not None:
                process.stdin.write(data)
                process.stdin.flush()
