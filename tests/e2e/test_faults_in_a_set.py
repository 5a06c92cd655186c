"""A cable pull and SIGKILL while rivals take turns."""

import os
import signal

import pytest

from cryptobench.config.load import load_study
from cryptobench.payload.session import Session
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from tests.e2e.support import assert_complete, query, samples, verified_processes, write_config
from tests.phone.lab import wait_for

RIVALS = """
name: small
method: {max_time: 0.1s}
benchmarks:
  - {name: gcm, library: [boringssl, mbedtls, platform], algorithm: AES-128-GCM, size: 64}
"""
PAYLOADS = ["boringssl", "mbedtls", "java"]


def pull_the_cable(lab):
    """The shell's processes outlive it, as on some phones."""
    lab[0].kill_adbd(children=False)


def kill_a_rival(lab):
    os.kill(lab[0].payload_pids()[0], signal.SIGKILL)


def assert_whole_sets(folder):
    sizes = query(folder, "SELECT COUNT(*) FROM processes WHERE state = 'verified' GROUP BY set_id")
    assert sizes == [(3,)] * 3


@pytest.mark.parametrize("fault", [pull_the_cable, kill_a_rival])
def test_only_the_set_that_was_running_is_redone(phones, store, tmp_path, monkeypatch, fault):
    lab, answer, plans, before = phones(payloads=PAYLOADS), Session.answer, [], set()

    def answer_after_the_fault(session, plan):
        if "token" in plan:
            plans.append(plan)
        # All three rivals of the second set are warm, and two of them wait for the token.
        if "token" in plan and len(plans) == 6:
            before.update(samples(tmp_path))
            fault(lab)
        answer(session, plan)

    monkeypatch.setattr(Session, "answer", answer_after_the_fault)
    study = load_study(str(write_config(tmp_path, RIVALS)))
    outcome = run_study(study, [lab[0].device()], store, RunOptions(), Listener(), Clock())
    assert list(outcome.data.processes["state"][:6]) == ["verified"] * 3 + ["lost"] * 3
    assert_complete(tmp_path, before, cells=3)
    assert_whole_sets(tmp_path)
    wait_for(lambda: not lab[0].payload_pids())


def test_resume_after_sigkill(phones, tmp_path):
    lab, arguments = phones(payloads=PAYLOADS), ("run", "--config", write_config(tmp_path, RIVALS))
    process = lab.start(*arguments)
    wait_for(lambda: verified_processes(tmp_path) >= 3 and len(lab[0].payload_pids()) >= 3, 120)
    process.kill()
    process.wait()
    wait_for(lambda: not lab[0].payload_pids())
    before = samples(tmp_path)
    resumed = lab.cryptobench(*arguments, "--resume")
    assert resumed.returncode == 0, resumed.stderr
    assert_complete(tmp_path, before, cells=3)
    assert_whole_sets(tmp_path)
