"""Every way of seeming fast without doing the work is refused, with a reason that says what differed."""

import functools
import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.payload.job import Timing
from tests.proof.model import (
    VERIFIER,
    aes,
    cell,
    encrypt,
    job_for,
    message,
    no_witness,
    operate,
    run,
    verdict,
)
from tests.proof.model_public_key import new_key_pair

GCM = aes("GCM", "decrypt", 1000)
RSA = cell("RSA", "encrypt", 128, key_bits=2048, padding="OAEPWithSHA-256AndMGF1Padding")
KEM = cell("ML-KEM-768", "encapsulate")
AGREEMENTS = [
    cell("DH", "agree", key_bits=2048),
    cell("ECDH", "agree", key_bits=256),
    cell("X25519", "agree"),
]
PREDICTABLE = [
    GCM,
    aes("CTR", "encrypt", 5000),
    aes("CBC", "file_roundtrip", 1000, "PKCS5Padding"),
    aes("GCM", "key_setup", None),
    cell("SHA-256", "hash", 100),
    cell("PBKDF2", "hash", key_bits=256, iterations=3),
    cell("JNI", "jni_copy", 128),
    replace(RSA, operation="decrypt"),
    cell("Ed25519", "sign", 10),
    cell("ECDSA", "verify", 10, key_bits=256),
    cell("ML-KEM-768", "decapsulate"),
    *AGREEMENTS,
]
RANDOM = [
    RSA,
    KEM,
    cell("ECDSA", "sign", 10, key_bits=256),
    cell("ML-DSA-65", "sign", 10),
    cell("Ed25519", "keygen"),
    cell("DH", "keygen", key_bits=2048),
]
SEEDED = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def refused(result):
    assert (result.status, result.reference) == ("failed", "")
    return result.reason


@functools.cache
def honest_transcript(cell):
    transcript = run(job_for(cell))
    assert VERIFIER.verify(cell, transcript, no_witness).status == "ok"
    return transcript


def tampered(cell, **changes):
    return refused(VERIFIER.verify(cell, replace(honest_transcript(cell), **changes), no_witness))


def with_one_changed(items, index, **changes):
    return [replace(item, **changes) if at == index else item for at, item in enumerate(items)]


@pytest.mark.parametrize("timing", [Timing(), Timing(batch_ops=9)], ids=["quick", "full"])
@pytest.mark.parametrize("agreement", AGREEMENTS, ids=str)
def test_a_cached_secret(agreement, timing):
    assert "slot 1's output" in refused(verdict(agreement, lambda job, _: operate(job, 0), timing))


@pytest.mark.parametrize("agreement", AGREEMENTS, ids=str)
def test_deriving_into_a_null_buffer(agreement):
    reason = refused(verdict(agreement, lambda job, s: {"output": bytes(len(operate(job, s)["output"]))}))
    assert "has 0000000000000000 from byte 0" in reason


def test_encrypting_64_bytes_and_crediting_all():
    def short(job, slot):
        return {"output": operate(job, slot)["output"][:64].ljust(job["size"], b"\0")}

    assert "the first 960 bytes of slot 0's output have CRC-32" in refused(
        verdict(aes("CTR", "encrypt", 1024), short)
    )


def test_a_shorter_message():
    reason = refused(verdict(aes("CTR", "encrypt", 1024), lambda job, s: operate(job | {"size": 64}, s)))
    assert reason == "slot 0's output has 64 bytes, where pycryptodome gives 1024"


@pytest.mark.parametrize("operation", ["encrypt", "decrypt", "file_roundtrip", "key_setup"])
@pytest.mark.parametrize(("asked", "ran"), list(itertools.permutations(["CBC", "CFB", "OFB", "CTR"], 2)))
def test_another_mode(asked, ran, operation):
    refused(verdict(aes(asked, operation, 96), lambda job, s: operate(job | {"mode": ran}, s)))


def test_cbc_in_place_of_unpadded_cts():
    refused(verdict(aes("CTS", "encrypt", 96), lambda job, s: operate(job | {"mode": "CBC"}, s)))


def test_a_plain_copy_of_the_file():
    def copy(job, _):
        return {"ciphertext": message(job, 0), "output": message(job, 0)}

    assert "slot 0's ciphertext" in refused(verdict(aes("CTR", "file_roundtrip", 1000), copy))


def test_a_context_that_kept_its_first_key():
    def stale(job, slot):
        return operate(job | {"key": job["key"][:1] * 4}, slot)

    refused(verdict(aes("GCM", "key_setup", None), stale, Timing()))


def test_associated_data_left_out():
    refused(verdict(replace(GCM, aad_bytes=16), lambda job, s: operate(job | {"aad": None}, s)))


@pytest.mark.parametrize("checker", [GCM, cell("Ed25519", "verify", 10)], ids=str)
def test_an_accepted_forgery(checker):
    assert "accepted a forged" in refused(
        verdict(checker, lambda job, s: operate(job, s) | {"forgery": b"\1"})
    )


@pytest.mark.parametrize("mode", ["ECB", "CBC", "CFB", "CTR"])
@pytest.mark.parametrize("wrong_byte", [32, 35, 47])
def test_a_wrong_byte_in_the_randomly_padded_block(mode, wrong_byte):
    def wrong(job, slot):
        padded = bytearray(message(job, slot) + bytes(11) + bytes([12]))
        padded[wrong_byte] ^= 1
        nonce = job.get("nonce", [None] * 4)[slot]
        return {"output": encrypt(job | {"padding": "NoPadding"}, job["key"][0], nonce, bytes(padded))}

    assert "ISO 10126" in refused(verdict(aes(mode, "encrypt", 36, "ISO10126Padding"), wrong))


def test_oaep_with_the_other_hash():
    other = {"padding": "OAEPWithSHA-1AndMGF1Padding"}
    assert "cannot decrypt" in refused(verdict(RSA, lambda job, s: operate(job | other, s)))


@pytest.mark.parametrize("random", RANDOM, ids=str)
def test_one_random_output_for_every_slot(random):
    once = operate(job_for(random), 0)
    refused(verdict(random, lambda *_: once))


@pytest.mark.parametrize("random", [RSA, KEM], ids=str)
def test_random_outputs_cached_by_slot(random):
    outputs = [operate(job_for(random), slot) for slot in range(4)]
    assert "repeated outputs" in refused(verdict(random, lambda _, slot: outputs[slot]))


@pytest.mark.parametrize("der", [False, True], ids=["raw", "der"])
@pytest.mark.parametrize(
    ("name", "key_bits"),
    [
        ("RSA", 2048),
        ("ECDH", 256),
        ("X25519", None),
        ("Ed25519", None),
        ("ML-KEM-768", None),
        ("ML-DSA-65", None),
    ],
)
def test_halves_of_two_key_pairs(name, key_bits, der):
    def mixed(job, _):
        return dict([next(iter(new_key_pair(job, der).items())), new_key_pair(job, der).popitem()])

    assert "does not belong" in refused(
        verdict(cell(name, "keygen", key_bits=key_bits), mixed, Timing(long_ns=1))
    )


@pytest.mark.parametrize(("name", "asked", "made"), [("RSA", 2048, 1024), ("ECDH", 384, 256)])
def test_a_smaller_key_than_asked(name, asked, made):
    def smaller(job, _):
        return new_key_pair(job | {"key_bits": made}, der=True)

    assert str(made) in refused(verdict(cell(name, "keygen", key_bits=asked), smaller, Timing()))


@pytest.mark.parametrize("any_cell", PREDICTABLE + RANDOM, ids=str)
def test_any_missing_proof(any_cell):
    proofs = honest_transcript(any_cell).proofs
    for missing in proofs:
        assert "no proof of" in tampered(any_cell, proofs=[proof for proof in proofs if proof != missing])


@SEEDED
@given(st.sampled_from(PREDICTABLE + RANDOM), st.data())
def test_any_flipped_bit_of_a_proof(any_cell, data):
    proofs = honest_transcript(any_cell).proofs
    index = data.draw(st.integers(0, len(proofs) - 1))
    proof = proofs[index]
    flipped = int.from_bytes(proof.tail) ^ 1 << data.draw(st.integers(0, 8 * len(proof.tail) - 1))
    changes = [{"tail": flipped.to_bytes(len(proof.tail))}, {"length": proof.length + 1}]
    if proof.length > len(proof.tail):
        changes.append({"crc32": proof.crc32 ^ 1})
    tampered(any_cell, proofs=with_one_changed(proofs, index, **data.draw(st.sampled_from(changes))))


@SEEDED
@given(
    st.sampled_from([c for c in PREDICTABLE if c.operation != "key_setup"]),
    st.integers(1, 3),
    st.integers(1, 10**9),
)
def test_crediting_operations_that_never_ran(any_cell, index, extra_ops):
    samples = honest_transcript(any_cell).samples
    reason = tampered(any_cell, samples=with_one_changed(samples, index, ops=samples[index].ops + extra_ops))
    assert f"sample {index} (measure) has checksum" in reason


@pytest.mark.parametrize("skipped", [0, 1, 7])
def test_one_operation_that_wrote_nothing(skipped):
    calls = itertools.count()

    def lazy(job, slot):
        return {"output": b""} if next(calls) == skipped else operate(job, slot)

    assert "checksum" in refused(verdict(aes("CTR", "encrypt", 100), lazy))


def test_the_first_operation_is_checked_though_its_slot_is_not_proved():
    def wrong_first(job, slot):
        return operate(job, 1)

    assert "sample 0 (first)" in refused(verdict(aes("CTR", "encrypt", 50_000), wrong_first, Timing()))


def test_a_wrong_accel_label():
    reason = refused(VERIFIER.verify(replace(GCM, accel="off"), honest_transcript(GCM), no_witness))
    assert reason == "the payload ran with accel=on, not off"


def test_a_transcript_out_of_shape():
    samples, proofs = honest_transcript(GCM).samples, honest_transcript(GCM).proofs
    assert "`done`" in tampered(GCM, end=None)
    assert "`ready`" in tampered(GCM, ready=None)
    assert "`first`" in tampered(GCM, samples=[])
    assert "`first`" in tampered(GCM, samples=samples[1:])
    assert "warm-up" in tampered(GCM, samples=with_one_changed(samples, 3, phase="warmup"))
    assert "0 operations" in tampered(GCM, samples=with_one_changed(samples, 2, ops=0))
    assert "two proofs" in tampered(GCM, proofs=proofs + proofs[:1])


def test_fixed_padding_in_place_of_random():
    iso = aes("CBC", "encrypt", 32, "ISO10126Padding")
    assert "PKCS #5" in refused(verdict(iso, lambda job, s: operate(job | {"padding": "PKCS5Padding"}, s)))


@pytest.mark.parametrize("mode", ["CBC", "CTS"])
def test_a_size_that_the_mode_cannot_take(mode):
    reason = refused(verdict(aes(mode, "encrypt", 5), lambda job, s: operate(job | {"mode": "OFB"}, s)))
    assert "cannot have encrypted 5 bytes" in reason


def test_an_input_that_went_away(tmp_path):
    file = tmp_path / "own.bin"
    file.write_bytes(b"some data")
    own = aes("CTR", "encrypt", 9, input=str(file))
    transcript = run(job_for(own))
    file.unlink()
    assert "cannot read the input" in refused(VERIFIER.verify(own, transcript, no_witness))
