"""Right work is accepted, and so the host's references agree with a second implementation."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.payload.job import Timing
from cryptobench.payload.protocol import Error, Transcript, Unsupported
from cryptobench.proof.message import CHUNK_BYTES
from cryptobench.proof.verify import Verdict
from tests.proof.model import VERIFIER, aes, cell, no_witness, operate, verdict
from tests.proof.model_public_key import new_key_pair

SHA1, SHA256 = "OAEPWithSHA-1AndMGF1Padding", "OAEPWithSHA-256AndMGF1Padding"
OPERATIONS = ("encrypt", "decrypt", "file_roundtrip", "key_setup")
KEY_PAIRS = [("RSA", 2048), ("ECDH", 256), ("ECDSA", 521)] + [
    (name, None) for name in ("X25519", "Ed25519", "ML-DSA-65", "ML-KEM-768")
]
timings = st.builds(
    Timing, long_ns=st.sampled_from([0, 0, 1]), batch_ops=st.integers(1, 6), samples=st.integers(1, 3)
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    cipher=st.sampled_from(
        [("AES", 192), ("DES", 56), ("3DES", 128), ("Blowfish", 32), ("IDEA", 128), ("SEED", 128)]
    ),
    mode=st.sampled_from(["ECB", "CBC", "CFB", "OFB", "CTR"]),
    padding=st.sampled_from(["NoPadding", "PKCS5Padding", "ISO10126Padding"]),
    operation=st.sampled_from(OPERATIONS),
    size=st.integers(0, 40) | st.integers(0, 6000),
    timing=timings,
)
def test_block_ciphers(cipher, mode, padding, operation, size, timing):
    if padding == "NoPadding" and mode in ("ECB", "CBC"):
        size -= size % 16
    honest = cell(cipher[0], operation, size, "cryptopp", key_bits=cipher[1], mode=mode, padding=padding)
    result = verdict(honest, timing=timing)
    assert (result.status, result.flags) == ("ok", ()), result.reason


@pytest.mark.parametrize("timing", [Timing(), Timing(batch_ops=3, samples=2)], ids=["once", "batches"])
@pytest.mark.parametrize(
    "honest",
    [
        *(aes(mode, op, 2000, aad_bytes=13) for mode in ("GCM", "GCM-SIV") for op in OPERATIONS),
        *(
            cell(name, op, 77, key_bits=256)
            for name in ("ChaCha20", "ChaCha20-Poly1305")
            for op in OPERATIONS
        ),
        *(
            cell("RC4", "decrypt", 77, key_bits=40, mode=mode, padding="NoPadding")
            for mode in ("NONE", "ECB")
        ),
        *(aes("CBC", "decrypt", CHUNK_BYTES + extra, "ISO10126Padding") for extra in (-1, 0, 1)),
        cell("SEED", "encrypt", CHUNK_BYTES + 5, "cryptopp", key_bits=128, mode="CTR", padding="NoPadding"),
        *(cell(name, "hash", CHUNK_BYTES + 5) for name in ("MD5", "SHA-256", "SHA-512", "SHA3-256")),
        cell("HMAC", "hash", 0, key_bits=256),
        cell("HMAC", "key_setup", key_bits=256),
        *(cell("PBKDF2", op, key_bits=256, iterations=9) for op in ("hash", "key_setup")),
        cell("3DES", "decrypt", 99, "openssl", key_bits=128, mode="CTR", padding="ISO10126Padding"),
        cell("JNI", "jni_copy", 1100),
        *(
            cell("RSA", op, 128, key_bits=2048, padding=pad)
            for op in OPERATIONS[:2]
            for pad in (SHA1, SHA256)
        ),
        *(cell("DH", op, key_bits=2048) for op in ("agree", "keygen")),
        *(cell("ECDH", "agree", key_bits=bits) for bits in (256, 384, 521)),
        cell("X25519", "agree"),
        *(cell("ECDSA", op, 50, key_bits=bits) for op in ("sign", "verify") for bits in (256, 384, 521)),
        *(cell(name, op, 50) for name in ("Ed25519", "ML-DSA-65") for op in ("sign", "verify")),
        *(cell("ML-KEM-768", op) for op in ("encapsulate", "decapsulate")),
    ],
    ids=str,
)
def test_other_families(honest, timing):
    result = verdict(honest, timing=timing)
    assert result.status == "ok", result.reason
    assert result.reference


@pytest.mark.parametrize("der", [False, True], ids=["raw", "der"])
@pytest.mark.parametrize(("name", "key_bits"), KEY_PAIRS)
def test_key_generation(name, key_bits, der):
    result = verdict(cell(name, "keygen", key_bits=key_bits), lambda job, _: new_key_pair(job, der), Timing())
    assert result.status == "ok", result.reason


@pytest.mark.parametrize("size", [1, 100, CHUNK_BYTES + 100])
def test_a_users_own_file(size, tmp_path):
    file = tmp_path / "own.bin"
    file.write_bytes(random.Random(size).randbytes(size))
    assert verdict(aes("CBC", "decrypt", size, "PKCS5Padding", input=str(file))).status == "ok"


@pytest.mark.parametrize("padding", ["PKCS5Padding", "ISO10126Padding"])
def test_padded_cts_is_cbc_and_flagged(padding):
    result = verdict(
        aes("CTS", "file_roundtrip", 100, padding), lambda job, s: operate(job | {"mode": "CBC"}, s)
    )
    assert result == Verdict("ok", None, ("runs-as-cbc",), "pycryptodome")


def test_ignored_padding_is_flagged_only_if_the_bytes_are_right():
    padded = aes("CTR", "encrypt", 100, "PKCS5Padding")
    result = verdict(padded, lambda job, s: operate(job | {"padding": "NoPadding"}, s))
    assert (result.status, result.flags) == ("ok", ("padding-ignored",))
    assert (
        verdict(padded, lambda job, s: operate(job | {"padding": "NoPadding", "mode": "OFB"}, s)).status
        == "failed"
    )


@pytest.mark.parametrize(("end", "status"), [(Unsupported("why"), "unsupported"), (Error("why"), "failed")])
def test_the_payloads_own_reason_is_passed_on(end, status):
    assert VERIFIER.verify(aes("CTR", "encrypt", 1), Transcript(end=end), no_witness) == Verdict(
        status, "why"
    )
