"""A name pasted from an app's code is measured as what it says, or is refused as not measured."""

import itertools
import tomllib
from pathlib import Path

import pytest

from cryptobench.analysis.safety import concern
from cryptobench.config.transformation import NotMeasuredError, parse_transformation
from cryptobench.study.catalogue import algorithm
from tests.config.configs import benchmark, cells, faults

TABLES = tomllib.loads(Path(__file__).with_name("android_names.toml").read_text(encoding="utf-8"))


def outcome(name):
    try:
        entry = algorithm(parse_transformation(name).algorithm)
    except NotMeasuredError:
        return "not measured"
    (cell,) = cells(algorithm=name, mode=None, size=64 if entry.has_size(entry.operations[0]) else None)
    return str(cell).removeprefix("openssl ").replace(" 64 B", "")


@pytest.mark.parametrize("table", TABLES)
def test_each_name_has_its_outcome(table):
    assert {name: outcome(name) for name in TABLES[table]} == TABLES[table]


@pytest.mark.parametrize(
    ("typed", "name"), [("AES", "AES"), ("BLOWFISH", "Blowfish"), ("DES", "DES"), ("DESede", "3DES")]
)
def test_the_block_ciphers_have_every_mode_and_padding(typed, name):
    modes = ("CBC", "CFB", "CTR", "CTS", "ECB", "OFB")
    ways = list(itertools.product(modes, ("ISO10126Padding", "NoPadding", "PKCS5Padding")))
    found = cells(algorithm=f"[{', '.join('/'.join((typed, *way)) for way in ways)}]", mode=None)
    assert [(cell.algorithm, cell.mode, cell.padding) for cell in found] == [(name, *way) for way in ways]


def test_what_apps_migrate_from_is_marked_in_keystore_too():
    names = "[AES/CBC/PKCS7Padding, RSA/ECB/PKCS1Padding, AES256_SIV]"
    found = cells(library="keystore", algorithm=names, mode=None, operation="decrypt", size=32)
    assert [concern(cell).kind for cell in found] == ["unauthenticated", "broken", "deterministic"]


def test_argon2d_and_xts_are_measured():
    assert outcome("Argon2d") == "Argon2d key_setup 2 iterations memory=19 MiB lanes=1"
    assert [str(cell) for cell in cells(mode="XTS")] == ["openssl AES-128/XTS encrypt 1 KiB"]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(
            ("algorithm", name)
            for name in (
                "SHA-0", "SHA-2", "SHA3", "SHAKE256", "MD4", "MD6", "BLAKE2s", "BLAKE3", "Ed448", "X448",
                "DSA", "RC3", "ECGDSA", "ECDHE", "XChaCha20", "Salsa20", "XSalsa20", "ChaCha8",
                "AEGIS-128L", "Argon2", "yescrypt", "PBKDF1", "KMAC128", "TEA", "XXTEA", "SPECK64",
                "Ascon-128a", "ML-KEM-769", "SHA256withDSA", "SHA384withDSA", "HmacSHA3", "HmacRIPEMD160",
                "AES-128-OCB", "AES/EAX/NoPadding", "Camellia", "Threefish3",
            )
        ),
        *(("mode", name) for name in ("OCB", "EAX", "PCBC", "CFB8", "LRW")),
        *(("padding", name) for name in ("ISO7816-4Padding", "X923Padding", "ZeroBytePadding")),
        *(("curve", name) for name in ("P-224", "secp224r1", "secp192k1", "brainpoolP256r1", "sect283k1")),
        *(("hash", name) for name in ("SHA-2", "MD4", "BLAKE2b", "SHAKE256")),
    ],
)  # fmt: skip
def test_no_hint_leads_to_another_algorithm(key, typed):
    (fault,) = faults(benchmark(**{key: typed}))
    assert "did you mean" not in fault


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("algorithm", "SHA-265", "SHA-256"),
        ("algorithm", "AES-256-GMC", "AES-256/GCM"),
        ("algorithm", "Argon2di", "Argon2id"),
        ("algorithm", "ChaCha20-Poly13055", "ChaCha20-Poly1305"),
        ("algorithm", "HmacSAH512", "HMAC-SHA512"),
        ("algorithm", "SHA256witRSA", "SHA256withRSA"),
        ("algorithm", "SHA256wihtECDSA", "SHA256withECDSA"),
        ("algorithm", "AES/CBC/PKCS5Pading", "AES/CBC/PKCS5Padding"),
        ("mode", "GMC", "GCM"),
        ("padding", "NoPading", "NoPadding"),
    ],
)
def test_a_slip_gets_a_hint(key, typed, meant):
    (fault,) = faults(benchmark(**{key: typed}))
    assert fault.endswith(f"did you mean {meant}?")
