"""Sizes at the edges: empty, around a block, past the pool's limit, streamed, and a user's own file."""

import random
from dataclasses import replace

import pytest

from cryptobench.payload.job import Timing
from cryptobench.payload.protocol import WHOLE_MESSAGE_BYTES
from cryptobench.study.flags import Flag
from tests.conformance.cells import aes, cell
from tests.conformance.supported import is_supported
from tests.conformance.targets import DIRECT, JVM, LOOPS, X86_64, Target, on

STREAMED_BYTES = WHOLE_MESSAGE_BYTES + (1 << 20) + 5
MEMORY_LIMIT_BYTES = 256 * 10**6


def edge_cells(target):
    if target.platform == JVM:
        return [
            aes("GCM", "decrypt", 0, aad_bytes=0),
            aes("CBC", "decrypt", 1, "PKCS5Padding"),
            aes("CBC", "file_roundtrip", 3, "ISO10126Padding"),
            aes("CTS", "decrypt", 16),
            aes("CTR", "encrypt", 70_001),
            aes("CCM", "decrypt", 70_001),
        ]
    cells = []
    for size in (0, 1, 3, 15, 16, 17, 32, 255, 4097, 70_001):
        for operation in ("encrypt", "decrypt", "file_roundtrip"):
            cells += [aes(mode, operation, size) for mode in ("CFB", "OFB", "CTR", "GCM", "GCM-SIV")]
            cells += [aes("CBC", operation, size, padding) for padding in ("PKCS5Padding", "ISO10126Padding")]
            cells += [aes("CTS", operation, size)] * (size >= 16)
            cells += [cell(name, operation, size, key_bits=256) for name in ("ChaCha20", "ChaCha20-Poly1305")]
        cells += [
            cell("SHA-256", "hash", size),
            cell("HMAC", "hash", size, key_bits=256),
            cell("Ed25519", "sign", size),
        ]
        if size:
            cells += [aes("CCM", "decrypt", size, key_bits=256), aes("SIV", "decrypt", size)]
            cells += [cell("AES-CMAC", "hash", size, key_bits=128)]
            cells += [aes("XTS", "decrypt", size, key_bits=256)] * (size >= 16)
    for name in ("HKDF", "HKDF-MD5", "PBKDF2"):
        iterations = 2 if name == "PBKDF2" else None
        cells += [cell(name, "key_setup", key_bits=bits, iterations=iterations) for bits in (32, 32640)]
    return cells


@on([target for target in DIRECT if target.library != "platform"])
def test_edge_sizes(payload):
    cells = [cell for cell in edge_cells(payload.target) if is_supported(payload.target, cell)]
    assert cells
    for each in cells:
        payload.measure(each)


@on([Target("bouncycastle", JVM), *(target for target in DIRECT if target.platform == X86_64)])
def test_streamed_messages(payload):
    cells = [
        aes("CBC", "decrypt", STREAMED_BYTES, "PKCS5Padding"),
        aes("CTR", "file_roundtrip", STREAMED_BYTES),
        aes("GCM", "encrypt", STREAMED_BYTES, aad_bytes=13),
        aes("GCM", "decrypt", STREAMED_BYTES, aad_bytes=13),
        cell("SHA-256", "hash", STREAMED_BYTES),
    ]
    if payload.target.library == "libsodium":
        cells = [cell("ChaCha20", "decrypt", STREAMED_BYTES, key_bits=256), cells[-1]]
    for each in cells:
        payload.measure(each, Timing(batch_ops=2))


@on([Target("sunjce", JVM), Target("boringssl", X86_64)])
def test_memory_does_not_grow_with_a_streamed_message(payload):
    transcript = payload.measure(aes("CTR", "encrypt", 300 * 10**6), Timing(long_ns=1))
    assert transcript.end.peak_rss_bytes < MEMORY_LIMIT_BYTES


@pytest.mark.parametrize("operation", ["encrypt", "file_roundtrip"])
@on(LOOPS)
def test_a_users_own_file(payload, operation, tmp_path):
    file = tmp_path / "my 100% own file.bin"
    file.write_bytes(random.Random(1).randbytes(5003))
    own = replace(aes("CBC", operation, 5003, "PKCS5Padding"), input=str(file))
    payload.measure(own, pattern_path=payload.device.deploy_input(file))


@pytest.mark.parametrize(
    ("payload", "each", "holds"),
    [
        (Target("boringssl", X86_64), aes("GCM", "file_roundtrip", 70_001), False),
        (Target("boringssl", X86_64), aes("GCM-SIV", "file_roundtrip", 70_001), True),
        (Target("boringssl", X86_64), aes("GCM-SIV", "encrypt", 70_001), False),
        (Target("libsodium", X86_64), cell("AEGIS-256", "encrypt", STREAMED_BYTES, key_bits=256), True),
        (Target("sunjce", JVM), aes("GCM", "file_roundtrip", 70_001), True),
        (Target("sunjce", JVM), aes("CTR", "file_roundtrip", 70_001), False),
    ],
    ids=str,
    indirect=["payload"],
)
def test_a_library_that_holds_a_file_whole_is_flagged(payload, each, holds):
    assert (Flag.HOLDS_MESSAGE in payload.verdict(each, payload.measure(each, Timing())).flags) == holds
