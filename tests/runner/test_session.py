import sys

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.payload import protocol
from cryptobench.payload.session import run_job


def end_of(program, deadline_s=60):
    channel = Workstation().start([sys.executable, "-u", "-c", f"import os, sys, time\n{program}"], {})
    return run_job(channel, {}, deadline_s).end


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_a_crash_is_named_by_its_signal():
    assert "SIGSEGV" in end_of("os.kill(os.getpid(), 11)").reason


def test_a_hang_is_named_by_its_deadline():
    assert "deadline" in end_of("time.sleep(600)", deadline_s=0.5).reason


def test_an_early_end_keeps_the_last_words():
    reason = end_of("print('Could not find class Main'); print('\\tat frame'); sys.exit(3)").reason
    assert reason == "the payload ended early, with exit code 3: Could not find class Main"


def test_another_version_is_refused_naming_both():
    assert end_of("print('hello protocol=7')").reason.endswith("protocol 7, and this cryptobench speaks 2")


def test_warnings_of_a_runtime_are_skipped():
    assert end_of("print('WARNING: linker'); print('done peak_rss_bytes=5')") == protocol.Done(5, None)


def test_text_cannot_add_a_line_to_a_job():
    job = protocol.encode_job({"work_dir": "a b\ngo%é", "key": [b"\x01", b"\xff"], "cpu": None})
    assert job == "protocol=2\nwork_dir=a%20b%0Ago%25%C3%A9\nkey=01\nkey=ff\ngo\n"
