"""The catalogue states each algorithm's strength."""

import pytest

from cryptobench.study import passwords
from cryptobench.study.catalogue import PUBLIC_KEY_FAMILIES, algorithm, algorithms


@pytest.mark.parametrize(
    ("name", "key_bits", "strength"),
    [
        ("AES", 192, 192),
        ("RSA", 2048, 112),
        ("RSA", 1024, 0),
        ("ECDSA", 521, 256),
        ("SHA-512", None, 256),
        ("HMAC", 256, 256),
        ("HMAC-SHA1", 256, 128),
        ("HMAC-SHA512", 128, 128),
        ("ECDSA-SHA224", 521, 112),
        ("RSA-SHA1", 4096, 0),
    ],
)
def test_strength(name, key_bits, strength):
    assert algorithm(name).strength(key_bits) == strength


def test_an_algorithm_whose_key_size_is_not_its_strength_states_one_for_each_size():
    for entry in algorithms().values():
        if entry.family in (*PUBLIC_KEY_FAMILIES, "hash") and not entry.broken:
            assert len(entry.strength_bits) == max(1, len(entry.key_bits)), entry.name


def test_every_algorithm_has_a_strength_a_floor_or_a_flaw():
    for name, entry in algorithms().items():
        if entry.family not in ("jni", "pbe"):
            usual_bits = next(iter(entry.key_bits), None)
            assert entry.broken or entry.strength(usual_bits) >= 112, name
        if entry.family == "kdf" and entry.scheme != "HKDF":
            lanes = 1 if entry.memory_bytes else None
            assert passwords.floors(name)[0] == (entry.memory_bytes, entry.iterations, lanes), name


@pytest.mark.parametrize(
    ("name", "padding", "operation", "is_flawed"),
    [
        ("SHA-1", None, "hash", True),
        ("HMAC-SHA1", None, "hash", False),
        ("HMAC-MD5", None, "hash", True),
        ("RSA-SHA1", "PSS", "sign", True),
        ("ECDSA-SHA1", None, "verify", True),
        ("RSA", "PKCS1Padding", "sign", False),
        ("RSA", "PKCS1Padding", "decrypt", True),
        ("RSA", "OAEPWithSHA-1AndMGF1Padding", "decrypt", False),
    ],
)
def test_what_is_unsafe(name, padding, operation, is_flawed):
    assert bool(algorithm(name).flaw(None, padding, operation)) == is_flawed
