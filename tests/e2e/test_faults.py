"""Faults on a test phone over real ADB, each at several points of a run."""

import contextlib
import os
import signal
import subprocess
import time

import pytest

from cryptobench.config.load import load_study
from cryptobench.devices.discovery import select_devices
from cryptobench.payload import protocol
from cryptobench.payload.provide import provide
from cryptobench.runner import starting
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from cryptobench.store.writer import Writer
from tests.e2e.support import assert_complete, query, samples, verified_processes, write_config
from tests.phone.lab import wait_for

OPTIONS = RunOptions(allowance_s=5, reconnect_s=60)
# The call after which the fault comes, and which time.
POINTS = {
    "before the first deploy": (Writer, "library", 1),
    "as a process starts": (Writer, "process_started", 3),
    "inside the last process": (protocol, "encode_job", 6),
    "while samples arrive": (Writer, "sample", 20),
}


def payload_file(phone):
    return next(path for path in phone.tmp.rglob("*boringssl*") if path.is_file())


def gone_for_a_while(lab):
    lab[0].unplug()
    lab.in_background(lambda: lab.closing.wait(2) or lab[0].plug())


def cut_short(lab):
    file = payload_file(lab[0])
    content = file.read_bytes()
    file.unlink()
    file.write_bytes(content[: len(content) // 2])
    os.chown(file, 2000, 2000)
    file.chmod(0o755)


FAULTS = {
    "adbd killed": lambda lab: lab[0].kill_adbd(),
    "adb server killed": lambda lab: lab.kill_server(),
    "gone for a while": gone_for_a_while,
    "payload deleted": lambda lab: payload_file(lab[0]).unlink(),
    "payload half pushed": cut_short,
}


def inject(monkeypatch, point, fault):
    """Gives a list that holds True once the fault has been injected."""
    owner, method, due = point
    original, calls, injected = getattr(owner, method), [], []

    def wrapped(*arguments):
        value = original(*arguments)
        calls.append(None)
        if len(calls) == due:
            fault()
            injected.append(True)
        return value

    monkeypatch.setattr(owner, method, wrapped)
    return injected


def run(tmp_path, store, options=OPTIONS, *, resume=False):
    study = load_study(str(write_config(tmp_path)))
    resumed = starting.to_resume(store, study, options) if resume else None
    return run_study(study, select_devices((), (), print), store, options, Listener(), Clock(), resumed)


@pytest.mark.parametrize("point", POINTS)
@pytest.mark.parametrize("fault", FAULTS)
def test_the_run_goes_on(phones, store, tmp_path, monkeypatch, fault, point):
    lab, before = phones(payloads=["boringssl"]), set()
    if fault.startswith("payload"):
        lab[0].device().deploy(provide("boringssl", "x86_64", print).files)
    injected = inject(
        monkeypatch, POINTS[point], lambda: (before.update(samples(tmp_path)), FAULTS[fault](lab))
    )
    assert run(tmp_path, store).exit_code == 0
    assert injected
    assert_complete(tmp_path, before)


def in_processes(lab, monkeypatch, numbers, signal_number):
    """Signal the payload processes with these ordinals, counted from 1, as they wait for their job."""

    def send():
        for pid in wait_for(lab[0].payload_pids):
            os.kill(pid, signal_number)

    for number in numbers:
        inject(monkeypatch, (protocol, "encode_job", number), send)


@pytest.mark.parametrize("number", [1, 3, 6])
def test_a_hung_payload_is_ended_and_redone(phones, store, tmp_path, monkeypatch, number):
    lab = phones(payloads=["boringssl"])
    in_processes(lab, monkeypatch, [number], signal.SIGSTOP)
    assert run(tmp_path, store).exit_code == 0
    assert_complete(tmp_path)
    ((reason,),) = query(tmp_path, "SELECT reason FROM processes WHERE state = 'lost'")
    assert "deadline" in reason
    assert not lab[0].payload_pids()


@pytest.mark.parametrize(
    ("signal_number", "reason"), [(signal.SIGSEGV, "SIGSEGV"), (signal.SIGSTOP, "deadline")]
)
def test_a_payload_that_keeps_dying_fails_its_one_cell(
    phones, store, tmp_path, monkeypatch, signal_number, reason
):
    in_processes(phones(payloads=["boringssl"]), monkeypatch, [1, 2], signal_number)
    outcome = run(tmp_path, store)
    failed, ok = outcome.data.table.sort_values("status").itertuples()
    assert (outcome.exit_code, failed.status, ok.status) == (1, "failed", "ok")
    assert reason in failed.reason


@pytest.mark.parametrize("point", ["before the first deploy", "while samples arrive"])
def test_a_full_phone_leaves_cells_pending_until_resumed(phones, store, tmp_path, monkeypatch, point):
    lab = phones(payloads=["boringssl"], disk="16m")

    def fill():
        # Moved, not deleted: a deleted executable frees its space whenever its process happens to end.
        for number, file in enumerate(list(lab[0].tmp.rglob("*boringssl*"))):
            file.rename(lab[0].tmp / f"moved-{number}")
        lab[0].fill_disk(leave_bytes=100_000)

    inject(monkeypatch, POINTS[point], fill)
    outcome = run(tmp_path, store)
    assert (outcome.exit_code, set(outcome.data.table["status"])) == (1, {"pending"})
    before = samples(tmp_path)
    lab[0].free_disk()
    assert run(tmp_path, store, resume=True).exit_code == 0
    assert_complete(tmp_path, before)


@pytest.mark.parametrize("processes", [0, 2, 5])
def test_resume_after_sigkill(phones, tmp_path, processes):
    lab, arguments = phones(payloads=["boringssl"]), ("run", "--config", write_config(tmp_path))
    process = lab.start(*arguments)
    wait_for(lambda: verified_processes(tmp_path) >= processes and lab[0].payload_pids(), 120)
    process.kill()
    process.wait()
    wait_for(lambda: not lab[0].payload_pids())
    before = samples(tmp_path)
    resumed = lab.cryptobench(*arguments, "--resume")
    assert resumed.returncode == 0, resumed.stderr
    assert_complete(tmp_path, before)


@pytest.mark.parametrize("processes", [0, 3])
def test_resume_after_the_workstations_disk_was_full(phones, tmp_path, processes):
    lab, arguments = phones(payloads=["boringssl"]), ("run", "--config", write_config(tmp_path))
    reports = tmp_path / "reports"
    reports.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", reports], check=True)
    try:
        process = lab.start(*arguments)
        wait_for(lambda: verified_processes(tmp_path) >= processes and lab[0].payload_pids(), 120)
        with contextlib.suppress(OSError):
            (reports / "ballast").write_bytes(bytes(16 << 20))
        _, errors = process.communicate(timeout=120)
        assert process.returncode == 1
        assert "full" in errors and "Traceback" not in errors
        (reports / "ballast").unlink()
        before = samples(tmp_path)
        assert lab.cryptobench(*arguments, "--resume").returncode == 0
        assert_complete(tmp_path, before)
    finally:
        subprocess.run(["umount", "--lazy", reports], check=True)


def test_a_phone_that_stays_away_holds_up_no_other(phones, tmp_path):
    lab, arguments = phones(2, payloads=["boringssl"]), ("run", "--config", write_config(tmp_path))
    process = lab.start(*arguments, "--reconnect", "5s")
    wait_for(lab[1].payload_pids, 120)
    lab[1].unplug()
    process.communicate(timeout=120)
    statuses = query(tmp_path, "SELECT DISTINCT device_id, status FROM results ORDER BY 1")
    assert (process.returncode, statuses) == (1, [("TEST0001", "ok"), ("TEST0002", "pending")])
    assert (tmp_path / "reports/latest/index.html").exists()

    before = samples(tmp_path)
    lab[1].plug()
    wait_for(lambda: time.sleep(0.3) or (lab.adb("connect", lab[1].serial) and lab[1].shell("echo up")), 60)
    assert lab.cryptobench(*arguments, "--resume").returncode == 0
    assert_complete(tmp_path, before, cells=4)
