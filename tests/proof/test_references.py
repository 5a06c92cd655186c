"""The pieces that the host composes itself, against published vectors."""

import subprocess
import threading
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from Crypto.Util.number import isPrime
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.proof import ciphers, dh, pbe
from cryptobench.proof.encryption import Encryption
from cryptobench.proof.fingerprint import Fingerprint, fingerprint
from cryptobench.proof.memo import Memo
from cryptobench.proof.message import CHUNK_BYTES, Message
from cryptobench.proof.vectors import vectors
from cryptobench.study.catalogue import algorithms
from tests import needs

HOSTS_OWN = [
    (vector, by)
    for vector in vectors()
    if (by := ciphers.reference(vector.work.algorithm, vector.work.mode, "sunjce"))
]


@pytest.mark.parametrize(("vector", "by"), HOSTS_OWN, ids=[vector.work.name for vector, _ in HOSTS_OWN])
def test_published_vectors(vector, by):
    assert b"".join(ciphers.encrypt(vector.work, by)) == vector.ciphertext


def test_openssl_does_not_check_its_own_ciphers():
    assert {ciphers.reference(name, "CBC", "openssl") for name in algorithms()} == {"pycryptodome", None}


# From OpenSSL's PKCS #12 FAQ, as Crypto++'s and Bouncy Castle's tests have them.
@pytest.mark.parametrize(
    ("password", "salt", "iterations", "purpose", "derived"),
    [
        (b"smeg", "0a58cf64530d823f", 1, 1, "8aaae6297b6cb04642ab5b077851284eb7128f1a2a7fbca3"),
        (b"smeg", "0a58cf64530d823f", 1, 2, "79993dfe048d3b76"),
        (b"queeg", "1682c0fc5b3f7ec5", 1000, 1, "483dd6e919d7de2e8e648ba8f862f3fbfbdc2bcb2c02957f"),
        (b"queeg", "05dec959acff72f7", 1000, 2, "11dedad7758d4860"),
    ],
)
def test_pkcs12_derivation(password, salt, iterations, purpose, derived):
    length = len(derived) // 2
    assert (
        pbe.pkcs12_bytes("sha1", password, bytes.fromhex(salt), iterations, purpose, length).hex() == derived
    )


def test_openssl_derivation_matches_the_openssl_command():
    needs.tool("openssl")
    command = ["openssl", "enc", "-aes-256-cbc", "-md", "md5", "-k", "secret", "-S", "0102030405060708", "-P"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    _, key, iv = (bytes.fromhex(line.partition("=")[2]) for line in printed.splitlines())
    assert pbe.openssl_bytes("md5", b"secret", bytes(range(1, 9)), 48) == key + iv


def test_every_pbe_of_the_catalogue_has_a_scheme():
    assert set(pbe.SCHEMES) == {name for name, entry in algorithms().items() if entry.family == "pbe"}


def test_the_dh_group_has_a_subgroup_of_prime_order():
    assert (dh.P.bit_length(), dh.Q.bit_length()) == (2048, 256)
    assert isPrime(dh.Q)
    assert pow(dh.G, dh.Q, dh.P) == 1
    assert (dh.read_private_der(dh.private_der(77)), dh.read_public_der(dh.public_der(dh.G))) == (77, dh.G)


@pytest.mark.parametrize("extra", [0, 1, 16, 17])
def test_ciphertext_stealing_across_a_chunk(extra):
    message = Message(bytes(range(251)), CHUNK_BYTES + extra)
    work = {"algorithm": "AES", "key": bytes(16), "nonce": bytes(16)}
    stolen = b"".join(ciphers.encrypt(Encryption(**work, mode="CTS", message=message), "pycryptodome"))
    filled = message.whole() + bytes(-extra % 16)
    cbc = b"".join(
        ciphers.encrypt(Encryption(**work, mode="CBC", message=Message(filled, len(filled))), "pycryptodome")
    )
    assert stolen == (cbc[:-32] + cbc[-16:] + cbc[-32:-16])[: message.size_bytes]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.binary(max_size=40)), st.integers(1, 30))
def test_a_fingerprint_does_not_depend_on_the_pieces(pieces, tail_bytes):
    data = b"".join(pieces)
    word = int.from_bytes(data[:4], "little")
    assert fingerprint(pieces, tail_bytes) == Fingerprint(
        len(data), zlib.crc32(data[:-tail_bytes]), data[-tail_bytes:], word
    )


@pytest.mark.parametrize("mode", ["GCM", "CTS", "CBC"])
def test_a_long_message_takes_little_memory(mode):
    nonce = bytes(12 if mode == "GCM" else 16)
    work = Encryption(
        algorithm="AES", mode=mode, key=bytes(16), nonce=nonce, message=Message(b"abc", 64 << 20)
    )
    tracemalloc.start()
    try:
        assert fingerprint(ciphers.encrypt(work, "pycryptodome"), 64).length >= 64 << 20
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


def test_a_memo_computes_once_for_all_threads_and_blocks_no_other_key():
    memo, calls, release = Memo(10), [], threading.Event()

    def slow():
        calls.append(1)
        return release.wait(60)

    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(memo.get, "slow", slow) for _ in range(4)]
        memo.get("other", release.set)
    assert ([future.result() for future in futures], calls) == ([True] * 4, [1])


def test_a_memo_forgets_the_least_recently_used():
    memo = Memo(2)
    for key in "abac":
        memo.get(key, lambda: "old")
    assert [memo.get(key, lambda: "new") for key in "acb"] == ["old", "old", "new"]
