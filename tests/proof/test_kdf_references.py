"""The host's references, against published vectors and against other implementations."""

import hashlib

import pytest
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from cryptobench.proof.check_kdf import derive
from cryptobench.study.passwords import MIB, Parameters

SALT = bytes(range(16))


def test_argon2id_with_lanes_against_openssl():
    theirs = Argon2id(salt=SALT, length=32, iterations=3, lanes=4, memory_cost=64).derive(b"password")
    assert derive("Argon2id", Parameters(64 << 10, 3, 4), b"password", SALT, 32) == theirs


def test_scrypt_against_rfc_7914():
    derived = derive("scrypt", Parameters(MIB, None, 16), b"password", b"NaCl", 64)
    assert derived.hex().startswith("fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162")


def test_hkdf_against_rfc_5869():
    derived = derive("HKDF", Parameters(), b"\x0b" * 22, b"", 32)
    assert derived.hex() == "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d"


def test_bcrypt_against_openwalls_vector():
    salt = bytes.fromhex("10410410410410410410410410410410")  # CCCCCCCCCCCCCCCCCCCCC.
    assert derive("bcrypt", Parameters(iterations=5), b"U*U", salt, 0) == b"E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW"


@pytest.mark.parametrize(("algorithm", "digest"), [("PBKDF2", "sha256"), ("PBKDF2-SHA512", "sha512")])
def test_pbkdf2_against_hashlib(algorithm, digest):
    theirs = hashlib.pbkdf2_hmac(digest, b"password", SALT, 9, 32)
    assert derive(algorithm, Parameters(iterations=9), b"password", SALT, 32) == theirs
