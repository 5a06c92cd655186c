"""A cipher that the host lacks gets a figure only on the word of a witness that passed its test vector."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from cryptobench.errors import DeviceLostError
from cryptobench.payload.protocol import Error, Transcript, Unsupported
from cryptobench.proof import ciphers
from cryptobench.proof.vectors import vectors
from cryptobench.proof.verify import Verifier
from cryptobench.proof.witness import witnesses_for
from cryptobench.study.catalogue import algorithms
from cryptobench.study.libraries import library_names
from tests.proof.model import cell, job_for, operate, run

ANSWERS = {vector.work.key: vector.ciphertext for vector in vectors() if vector.work.algorithm == "Twofish"}


def twofish(
    mode="CBC", padding="PKCS5Padding", operation="encrypt", size=100, library="bouncycastle", **axes
):
    return cell("Twofish", operation, size, library, key_bits=128, mode=mode, padding=padding, **axes)


def honest(job, slot):
    return {"output": ANSWERS[job["key"][0]]} if job["key"][0] in ANSWERS else operate(job, slot)


class Device:
    """Runs witness jobs on the model. `libraries` gives each one's operation, or how it ends."""

    def __init__(self, file=None, **libraries):
        self.file, self.libraries, self.jobs = file, libraries, []

    def run(self, job):
        self.jobs.append(job)
        behaviour = self.libraries.get(job["library"], Unsupported("not built"))
        if job["mode"] in ("CFB", "OFB", "CTR") and job["padding"] != "NoPadding":
            behaviour = Unsupported("no padding here")
        return (
            run(job | {"pattern_path": self.file}, behaviour)
            if callable(behaviour)
            else Transcript(end=behaviour)
        )


def judge(checked, device, operation=operate, verifier=None):
    return (verifier or Verifier(seed=1)).verify(checked, run(job_for(checked), operation), device.run)


@pytest.mark.parametrize("size", [2, 100])
@pytest.mark.parametrize("operation", ["encrypt", "decrypt", "file_roundtrip", "key_setup"])
@pytest.mark.parametrize("padding", ["PKCS5Padding", "ISO10126Padding"])
@pytest.mark.parametrize("mode", ["ECB", "CBC", "CFB", "CTR"])
def test_a_witness_confirms_right_work_and_refuses_wrong(mode, padding, operation, size):
    checked, device = twofish(mode, padding, operation, size), Device(cryptopp=honest)
    result = judge(checked, device)
    assert (result.status, result.reference) == ("ok", "cryptopp"), result.reason
    assert judge(checked, device, lambda job, s: operate(job | {"algorithm": "AES"}, s)).status == "failed"


def test_a_witness_reads_the_users_file(tmp_path):
    file = tmp_path / "own.bin"
    file.write_bytes(random.Random(1).randbytes(5000))
    assert judge(twofish(size=5000, input=str(file)), Device(file, cryptopp=honest)).status == "ok"


def test_the_next_witness_is_tried():
    assert judge(twofish(), Device(wolfcrypt=honest)).reference == "wolfcrypt"


def test_no_witness_means_no_figure():
    result = judge(twofish(), Device())
    assert result.status == "unsupported"
    assert "nothing independent can check Twofish-128/CBC (cryptopp: not built;" in result.reason


def test_a_witness_that_fails_the_vector_is_not_believed_though_it_agrees():
    result = judge(twofish(), Device(cryptopp=operate))
    assert result.status == "failed"
    assert "for the test vector in" in result.reason


def test_a_witness_that_cannot_decrypt_leaves_random_padding_unchecked():
    def only_its_own(job, slot):
        return honest(job | {"given": None}, slot)

    assert judge(twofish(padding="ISO10126Padding"), Device(cryptopp=only_its_own)).status == "unsupported"


def test_a_crash_of_the_witness_is_not_remembered():
    verifier, device = Verifier(seed=1), Device(cryptopp=Error("SIGSEGV"))
    assert "cryptopp: SIGSEGV" in judge(twofish(), device, verifier=verifier).reason
    device.libraries["cryptopp"] = honest
    assert judge(twofish(), device, verifier=verifier).status == "ok"


def test_a_lost_device_is_not_a_verdict():
    def lost(job, slot):
        raise DeviceLostError("gone")

    with pytest.raises(DeviceLostError):
        judge(twofish(), Device(cryptopp=lost))


def test_a_repeat_or_the_reverse_operation_asks_nothing_more():
    verifier, device = Verifier(seed=1), Device(openssl=honest)
    judge(twofish(), device, verifier=verifier)
    asked = len(device.jobs)
    for again in (twofish(), twofish(operation="decrypt"), replace(twofish(), library="platform")):
        assert judge(again, device, verifier=verifier).status == "ok"
    assert len(device.jobs) == asked


def test_each_phone_asks_its_own_witness_and_a_stalled_one_blocks_no_other():
    verifier, asked, released = Verifier(seed=1), threading.Event(), threading.Event()

    def stalling(job, slot):
        asked.set()
        released.wait(60)
        return honest(job, slot)

    stalled, healthy = Device(cryptopp=stalling), Device(cryptopp=honest)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(judge, twofish(), stalled, verifier=verifier)
        asked.wait(60)
        assert judge(twofish(), healthy, verifier=verifier).status == "ok"
        assert not first.done()
        released.set()
    assert first.result().status == "ok"
    assert stalled.jobs == healthy.jobs
    assert judge(twofish(), Device(), verifier=verifier).status == "unsupported"


def test_a_remembered_answer_never_vouches_for_its_own_library():
    verifier, device = Verifier(seed=1), Device(cryptopp=honest)
    judge(twofish(), device, verifier=verifier)
    device.jobs.clear()
    assert judge(twofish(library="cryptopp"), device, verifier=verifier).reference == "cryptopp without SIMD"
    assert {job["simd"] for job in device.jobs if job["library"] == "cryptopp"} == {"off"}


@pytest.mark.parametrize("library", library_names())
def test_no_library_is_its_own_witness(library):
    same = library_names("java") if library in library_names("java") else [library]
    witnesses = witnesses_for(library)
    assert witnesses
    assert all(witness.portable or witness.library not in same for witness in witnesses)


def test_every_cipher_that_needs_a_witness_has_a_vector_of_each_key_size():
    have = {(vector.work.algorithm, vector.work.key_bits) for vector in vectors()}
    for name, entry in algorithms().items():
        mode = "GCM" if entry.block_bytes == 16 else "CBC"
        if entry.family in ("block", "stream", "aead") and not ciphers.reference(name, mode, "openssl"):
            assert {(name, key_bits) for key_bits in entry.key_bits} <= have
