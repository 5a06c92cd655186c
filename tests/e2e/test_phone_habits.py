"""Runs on test phones that park cores, move threads, stop processes and compile Java, as real ones do."""

import contextlib
import json
import os
import re
import signal
import time
from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.payload.jit import THRESHOLDS
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from cryptobench.sensors.cpuinfo import parse_core_list
from cryptobench.store.writer import Writer
from tests.phone.lab import wait_for

HASH = {"name": "b", "algorithm": "SHA-256", "size": 64}
JAVA = HASH | {"library": "bouncycastle"}
NATIVE = HASH | {"library": "boringssl"}
BOTH = HASH | {"library": ["boringssl", "bouncycastle"]}
BRIEF = {"max_time": "0.1s"}


@pytest.fixture
def run(store, tmp_path):
    def run(lab, benchmark, method=BRIEF, **options):
        path = tmp_path / "study.yaml"
        path.write_text(
            json.dumps({"name": "s", "method": method, "benchmarks": [benchmark]}), encoding="utf-8"
        )
        study = load_study(str(path))
        return run_study(study, [lab[0].device()], store, RunOptions(**options), Listener(), Clock()).data

    return run


def as_a_sample_arrives(monkeypatch, phase, act):
    """Once, for the first sample of a phase."""
    original, acted = Writer.sample, []

    def sample(writer, process_id, position, event):
        original(writer, process_id, position, event)
        if event.phase == phase and not acted:
            acted.append(True)
            act()

    monkeypatch.setattr(Writer, "sample", sample)


@pytest.mark.parametrize("profile", ["pixel", "snapdragon", "old"])
def test_rivals_hold_the_big_core(phones, run, profile):
    data = run(phones(payloads=["java", "boringssl"], profile=profile), BOTH)
    assert [(it.status, "unpinned" in it.flags) for it in data.results] == [("ok", False)] * 2
    verified = data.processes[data.processes["state"] == "verified"]
    assert verified["set_id"].notna().all()
    assert set(verified["cpus"]) == {str(max(os.sched_getaffinity(0)))}


def test_a_pin_that_is_always_refused_gives_a_flagged_figure(phones, run):
    lab = phones(payloads=["java", "boringssl"], profile="snapdragon")
    lab[0].refuse_pins()
    results = run(lab, BOTH, run_mode="quick").results
    assert [(it.status, "unpinned" in it.flags) for it in results] == [("ok", True)] * 2


@pytest.mark.parametrize("benchmark", [NATIVE, JAVA], ids=["native", "java"])
def test_a_thread_that_is_moved_in_mid_run_is_flagged(phones, run, monkeypatch, benchmark):
    lab = phones(payloads=["java", "boringssl"])

    def move():
        for pid in lab[0].payload_pids():
            for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
                os.sched_setaffinity(int(thread), {min(os.sched_getaffinity(0))})

    as_a_sample_arrives(monkeypatch, "measure", move)
    (result,) = run(lab, benchmark, {"windows": 2, "window": "2s", "rest": "0s"}).results
    assert (result.status, "unpinned" in result.flags) == ("ok", True)


def test_a_stopped_java_payload_is_noticed_by_its_heartbeat_whatever_the_size(phones, run):
    lab, stopped_at_s = phones(payloads=["java"]), []

    def stop():
        wait_for(lambda: any(lab[0].tmp.rglob("*plain*")), 120)
        for pid in lab[0].payload_pids():
            os.kill(pid, signal.SIGSTOP)
        stopped_at_s.append(time.monotonic())

    lab.in_background(stop)
    files = {"name": "b", "library": "platform", "algorithm": "AES/CBC/PKCS5Padding", "key_bits": 128}
    data = run(
        lab, files | {"operation": "file_roundtrip", "size": "10 MB"}, run_mode="quick", allowance_s=12
    )
    assert list(data.processes["state"]) == ["lost", "verified"]
    assert data.processes["reason"][0] == "the payload hung: it sent no heartbeat for 12 s"
    assert not lab[0].payload_pids()


def test_work_that_outlasts_the_allowed_silence_is_no_hang(phones, run):
    method = {"windows": 2, "window": "14s", "rest": "0s"}
    data = run(phones(payloads=["boringssl"]), NATIVE, method, allowance_s=12)
    assert list(data.processes["state"]) == ["verified"]


@pytest.mark.parametrize(
    ("method", "stored"), [({"max_time": "0.1s"}, str(THRESHOLDS[0])), ({"repeats": 50}, "stock")]
)
def test_the_jits_thresholds_are_lowered_except_for_cold_repeats(phones, run, method, stored):
    lab = phones(payloads=["java"], runtime="art", profile="snapdragon")
    data = run(lab, JAVA, method)
    assert data.results[0].jit_thresholds == stored
    assert (f"-Xjitthreshold:{THRESHOLDS[0]}" in lab[0].vm_options()) == (stored != "stock")
    assert data.libraries["runtime"][0].endswith(", JIT")


@pytest.mark.parametrize(
    ("fault", "cells", "stored", "interpreted"),
    [
        ("android-11", {"library": "bouncycastle", "algorithm": "SHA-256", "size": 64}, ["1024"], []),
        ("android-12", {"library": "bouncycastle", "algorithm": "ML-KEM-768"}, ["stock"], ["bouncycastle"]),
        (
            "android-13",
            {"library": ["bouncycastle", "platform"], "algorithm": "SHA-256", "size": 16384},
            ["128", "stock"],
            ["platform"],
        ),
    ],
)
def test_a_jit_that_does_not_do_as_asked_is_seen(phones, run, fault, cells, stored, interpreted):
    """The phone calls itself Android 11 throughout."""
    lab = phones(payloads=["java"], runtime="art")
    lab[0].set_jit(fault)
    results = run(lab, {"name": "b"} | cells, {"max_time": "1s"}, run_mode="quick").results
    assert sorted(result.jit_thresholds for result in results) == stored
    assert [result.library for result in results if "interpreted" in result.flags] == interpreted


def test_a_runtime_whose_jit_is_off_is_labelled_so(phones, run):
    # Only this profile has the framework's SystemProperties.
    lab = phones(payloads=["java"], runtime="art", profile="pixel")
    lab[0].set_properties({"dalvik.vm.usejit": "false"})
    data = run(lab, JAVA, run_mode="quick")
    assert data.libraries["runtime"][0].endswith("interpreter only")
    assert (data.results[0].jit_thresholds, "interpreted" in data.results[0].flags) == (None, True)


def test_android_6_compiles_once_and_outside_any_deadline(phones, run):
    lab = phones(payloads=["java"], runtime="art", profile="old")
    lab[0].set_compile_time(14)
    for _ in range(2):
        data = run(lab, HASH | {"library": "platform"}, run_mode="quick", allowance_s=12)
        assert list(data.processes["state"]) == ["verified"]
    assert sum(call.startswith("dex2oat") for call in lab[0].calls()) == 1


def test_a_runtime_that_dies_at_start_up_gives_logcats_reason(phones, run):
    lab = phones(payloads=["java"], runtime="art", profile="pixel")
    lab[0].break_runtime("Could not create image space")
    (result,) = run(lab, JAVA, run_mode="quick").results
    assert result.status == "failed"
    assert "Could not create image space" in result.reason


def test_lanes_on_the_little_core_stay_there(phones, run):
    lab, masks = phones(payloads=["openssl"], profile="pixel"), set()

    def watch():
        while not lab.closing.wait(0.02):
            for pid in lab[0].payload_pids():
                with contextlib.suppress(OSError):
                    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
                    if int(re.search(r"Threads:\s*(\d+)", status)[1]) > 3:
                        masks.add(re.search(r"Cpus_allowed_list:\s*(\S+)", status)[1])

    lab.in_background(watch)
    cell = {"name": "b", "library": "openssl", "algorithm": "Argon2id", "lanes": 4, "core": "little"}
    (result,) = run(lab, cell | {"memory": "64 MiB", "iterations": 2}, {"repeats": 6}).results
    big = max(os.sched_getaffinity(0))
    assert (result.status, [big in parse_core_list(mask) for mask in masks]) == ("ok", [False])
