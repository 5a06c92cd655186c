"""The host computes a long message's ciphertext while the phone does."""

import threading

import pytest

from cryptobench.payload.job import cell_fields
from cryptobench.proof import ciphers, verify
from cryptobench.proof.verify import Verifier
from cryptobench.runner.timings import FIRST_CALL
from tests.proof import model
from tests.stored import cell


@pytest.fixture
def computed(monkeypatch):
    """The threads on which the host has encrypted a whole message."""
    threads, encrypt = [], ciphers.encrypt

    def noting(work, by):
        if work.message.size_bytes == 4096:
            threads.append(threading.current_thread())
        return encrypt(work, by)

    monkeypatch.setattr(ciphers, "encrypt", noting)
    monkeypatch.setattr(verify, "_LONG_BYTES", 4096)
    return threads


def prepare(verifier, planned):
    before = set(threading.enumerate())
    verifier.prepare(planned, lambda job: pytest.fail("the device is busy"))
    for thread in set(threading.enumerate()) - before:
        thread.join()


def test_the_check_finds_the_answer_ready(computed):
    verifier, long = Verifier(1), cell(size_bytes=4096)
    prepare(verifier, long)
    assert len(computed) == 1 and computed[0] is not threading.current_thread()
    job = cell_fields(long) | verifier.inputs(long).fields | FIRST_CALL.fields
    transcript = model.run(job)
    computed.clear()
    assert verifier.verify(long, transcript, None).status == "ok"
    assert not computed


def test_a_cipher_that_only_a_witness_knows_is_left_for_the_check(computed):
    prepare(Verifier(1), cell(library="bouncycastle", algorithm="RC6", mode="CBC", size_bytes=4096))
    assert not computed
