import os
import signal
import sys
import threading
from pathlib import Path

import pytest

from cryptobench.devices import lock
from cryptobench.devices.host import Workstation
from cryptobench.devices.host_identity import native_abis
from cryptobench.errors import DeviceLostError, NoDeviceError


@pytest.fixture
def host():
    return Workstation()


def python(code):
    return [sys.executable, "-S", "-u", "-c", code]


def test_identity_is_stable(host):
    assert host.info == Workstation().info
    assert (host.info.serial, host.info.kind) == ("host", "workstation")


@pytest.mark.parametrize(
    ("system", "machine", "abis"),
    [
        ("Linux", "x86_64", ("x86_64",)),
        ("Linux", "aarch64", ("arm64-v8a",)),
        ("Linux", "riscv64", ()),
        ("Darwin", "arm64", ()),
        ("Windows", "AMD64", ()),
    ],
)
def test_native_code_runs_only_on_linux(system, machine, abis):
    assert native_abis(system, machine) == abis


def test_run_gives_the_output_and_the_exit_code(host):
    result = host.run(python("import sys; print('out'); print('err', file=sys.stderr); sys.exit(7)"))
    assert (result.exit_code, result.output) == (7, "out\nerr\n")
    assert host.run(["no-such-command"]).exit_code == 127


def test_run_has_a_deadline(host):
    with pytest.raises(DeviceLostError, match="did not end"):
        host.run(python("import time; time.sleep(60)"), timeout_s=0.1)


def test_a_channel_talks_and_ends(host):
    channel = host.start(python("import os; print(input() + os.environ['END'])"), {"END": "!"})
    with pytest.raises(TimeoutError):
        channel.read_line(0.01)
    channel.write("x" * 100_000 + "\n")
    assert channel.read_line(30) == "x" * 100_000 + "!"
    assert (channel.read_line(30), channel.read_line(30), channel.exit_code) == (None, None, 0)
    channel.write("too late\n")
    channel.close()


def test_a_missing_program_ends_with_127(host):
    channel = host.start(["no-such-command"], {})
    assert "no-such-command" in channel.read_line(1)
    assert (channel.read_line(1), channel.exit_code) == (None, 127)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_close_from_another_thread_ends_a_stopped_child_in_its_own_session(host):
    channel = host.start(python("import os; print(os.getpid()); input()"), {})
    pid = int(channel.read_line(30))
    assert os.getsid(pid) == pid
    os.kill(pid, signal.SIGSTOP)
    threading.Timer(0.05, channel.close).start()
    assert channel.read_line(30) is None
    assert channel.exit_code == 137


def test_work_folders_of_dead_runs_are_removed_and_live_ones_kept(host):
    host.deploy([])
    live = Path(host.work_dir)
    abandoned = live.with_name("abandoned")
    abandoned.mkdir()
    other = Workstation()
    other.deploy([])
    assert (live.exists(), abandoned.exists()) == (True, False)
    host.clean_up()
    other.clean_up()
    assert list(live.parent.iterdir()) == []


def test_clean_up_leaves_the_users_file(host, tmp_path):
    file = tmp_path / "data"
    file.write_bytes(b"mine")
    path = host.deploy_input(file)
    host.clean_up()
    assert Path(path).read_bytes() == b"mine"


def test_the_workstation_takes_one_run(host):
    with (
        lock.hold(host, "the first run"),
        pytest.raises(NoDeviceError, match=f"in use by the first run .process {os.getpid()}"),
        lock.hold(Workstation(), "the second"),
    ):
        pass
    with lock.hold(Workstation(), "the third"):
        pass
