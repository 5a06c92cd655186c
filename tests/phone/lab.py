"""Test phones and their adb server, in a network namespace that the test's thread joins."""

import contextlib
import ctypes
import functools
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.phone import jvm
from tests.phone.phone import LabPhone
from tests.phone.proxy import Proxy

HERE = Path(__file__).parent
CACHE = Path(
    os.environ.get("PHONE_CACHE")
    or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "test-phone"
)
_CLONE_NEWNET = 0x40000000
_SERVER_VARIABLES = (
    "ADB_SERVER_SOCKET",
    *(f"ANDROID_ADB_SERVER_{end}" for end in ("ADDRESS", "HOST", "PORT")),
)


@functools.cache
def obstacle(runtime):
    """Why this machine cannot host the test phone, if it cannot."""
    if (platform.system(), platform.machine()) != ("Linux", "x86_64") or os.geteuid() != 0:
        return "the test phone needs root on x86_64 Linux. To enable: sudo .ci/run"
    if not all(
        (CACHE / part / "done").exists()
        for part in {"userland", "art/jit" if runtime == "art" else "userland"}
    ):
        return "the test phone is not built. To enable: sudo tests/phone/setup"
    probe = subprocess.run(
        ["unshare", "--net", "--pid", "--fork", "--mount-proc", "true"], capture_output=True
    )
    return (
        "this machine does not allow the namespaces that confine the test phone" if probe.returncode else None
    )


def wait_for(condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {timeout_s} s"
        time.sleep(0.02)
    return result


class Lab:
    server = "127.0.0.1:5037"

    def __init__(self, count, runtime, with_java, disk, profile, cwd, monkeypatch):
        self.cwd, self._monkeypatch = cwd, monkeypatch
        self.profile = profile or os.environ.get("PHONE_PROFILE", "")
        self.closing = threading.Event()
        with contextlib.ExitStack() as stack:
            self._stack = stack
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="phones-")))
            env = {
                **os.environ,
                "PHONES": str(self.folder),
                "PHONE_CACHE": str(CACHE),
                "PHONE_DISK": disk or "",
                "PHONE_PROFILE": self.profile,
                "PHONE_PYTHON": sys.executable,
            }
            if runtime == "jvm":
                env["PHONE_JVM"] = str(self.folder / "jvm")
                (jvm.prepare if with_java else Path.mkdir)(self.folder / "jvm")
            self._boot(count, env)
            self._stack = stack.pop_all()
        self.phones = [LabPhone(self, number) for number in range(1, count + 1)]

    def __getitem__(self, index):
        return self.phones[index]

    def close(self):
        self.closing.set()
        self._stack.close()

    def start(self, *arguments, env=None, **options):
        """`cryptobench` in the background. `env` adds to the environment."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [sys.executable, "-c", "from cryptobench.cli import main; main(prog_name='cryptobench')"]
            + [str(argument) for argument in arguments],
            **{
                "cwd": self.cwd,
                "env": {**os.environ, **(env or {})},
                "encoding": "utf-8",
                **pipes,
                **options,
            },
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def cryptobench(self, *arguments, timeout_s=600, **options):
        process = self.start(*arguments, **options)
        output, errors = process.communicate(timeout=timeout_s)
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def adb(self, *arguments):
        port = [] if "-P" in arguments else ["-P", "5037"]
        command = [self.folder / "bin/adb", *port, *arguments]
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
        ).stdout

    def kill_server(self):
        """SIGKILL for every adb server of the lab."""
        for pid in self.pids():
            with contextlib.suppress(OSError):
                if b"\0fork-server\0" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    os.kill(pid, signal.SIGKILL)

    def second_server(self, *phones):
        """Move phones to another adb server, as if to another workstation."""
        self.adb("-P", "5038", "start-server")
        for phone in phones:
            self.adb("disconnect", phone.serial)
            self.adb("-P", "5038", "connect", phone.serial)
            self.adb("-P", "5038", "-s", phone.serial, "wait-for-device")
            phone.server = "127.0.0.1:5038"
        return "127.0.0.1:5038"

    def proxy(self, serials):
        """Make the default server one that shows each serial as a phone, or in a state such as `offline`.

        A list stands for several phones with one serial.
        """
        proxy = self.front = Proxy(serials)
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        self._stack.callback(proxy.server_close)
        self._stack.callback(proxy.shutdown)
        port = proxy.server_address[1]
        self._monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(port))
        return f"127.0.0.1:{port}"

    def in_background(self, work):
        """Run `work`, which must end once `closing` is set."""
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        self._stack.callback(thread.join)

    def pids(self):
        """The processes in the lab's namespace, all of which this test has started."""
        network = os.fstat(self._network)
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if os.path.samestat(network, (folder / "ns/net").stat()) and int(folder.name) != os.getpid():
                    yield int(folder.name)

    def _boot(self, count, env):
        # The lab ends with its standard input, so it cannot outlive a test that is killed.
        command = [shutil.which("bash"), HERE / "with-phones", str(count), "sh", "-c", "echo ready; exec cat"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = self._stack.enter_context(subprocess.Popen(command, env=env, text=True, **pipes))
        self._stack.callback(process.communicate)
        said = []
        while (line := process.stdout.readline()) != "ready\n":
            assert line, f"the test phones did not start:\n{''.join(said)}"
            said.append(line)
        self.pid = process.pid
        self._home = self._open("/proc/thread-self/ns/net")
        self._network = self._open(f"/proc/{self.pid}/ns/net")
        assert not os.path.sameopenfile(self._home, self._network)
        # A server that cryptobench restarts is outside the lab's process namespace, and would live on.
        self._stack.callback(self.kill_server)
        self._stack.callback(_enter, self._home)
        _enter(self._network)
        self._monkeypatch.setenv("PATH", f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}")
        for name in (*_SERVER_VARIABLES, "ADBUTILS_ADB_PATH", "ANDROID_SERIAL"):
            self._monkeypatch.delenv(name, raising=False)

    def _open(self, path):
        descriptor = os.open(path, os.O_RDONLY)
        self._stack.callback(os.close, descriptor)
        return descriptor


def _enter(namespace):
    """Moves only the calling thread, and what it starts from now on."""
    if ctypes.CDLL(None, use_errno=True).setns(namespace, _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "setns")
