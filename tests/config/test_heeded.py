"""Nothing that a benchmark says is ignored, and nothing is measured in place of what it says."""

import contextlib

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from cryptobench.errors import ConfigError
from tests.config.configs import cells, faults, load, write

BARE = {"algorithm": None, "mode": None, "size": None}


def shown(**axes):
    return [str(cell).removeprefix("openssl ") for cell in cells(**BARE | axes)]


def fault_of(benchmark):
    (fault,) = faults(f"benchmarks:\n  - {{library: openssl, {benchmark}}}")
    assert fault.startswith("c.yaml:2: benchmarks[0].")
    return fault


def test_rsa_signs_when_it_is_asked_to():
    assert shown(algorithm="[RSA, ECDSA]", operation="sign", size=64) == [
        "RSA-2048/PKCS1Padding sign 64 B",
        "ECDSA-256 sign 64 B",
    ]


@pytest.mark.parametrize(
    ("benchmark", "words"),
    [
        (
            "algorithm: AES-256-GCM, size: 64, lanes: [1, 4]",
            "lanes: applies to none of this benchmark's cells, only to Argon2 and scrypt; remove it",
        ),
        (
            "algorithm: [ECDSA, SHA-256], operation: sign, size: 64",
            "sign does not apply to SHA-256; use hash",
        ),
        ("algorithm: RSA/ECB/OAEPPadding, operation: sign, size: 64", "sign does not apply to RSA with OAEP"),
        ("algorithm: SHA256withRSA, operation: encrypt, size: 64", "use sign, verify or keygen"),
        ("algorithm: SHA512withECDSA, operation: keygen", "for keygen alone, write ECDSA"),
        ("algorithm: RSA, hash: SHA-512, size: 64", "hash: applies to none"),
        ("algorithm: RSA, padding: PSS, size: 64", "write `operation: sign`"),
        ("algorithm: X25519, size: 64", "size: applies to none"),
        ("algorithm: X25519, input: c.yaml", "input: applies to none"),
        ("algorithm: ML-KEM-768, key_bits: 512", "key_bits: applies to none"),
        ("algorithm: ECDH, curve: P-384, key_bits: 256", "key_bits: 256 fits none"),
        ("algorithm: ECDH-P256, curve: secp256k1", "curve: secp256k1 fits none"),
        ("algorithm: HmacSHA1, hash: SHA-512, size: 64", "hash: SHA-512 fits none"),
        ("algorithm: [AES-128-GCM, AES-256-GCM], key_bits: 128, size: 64", "128 changes no cell"),
        ("algorithm: AES-CBC, aad_bytes: 16, size: 64", "aad_bytes: applies to none"),
        ("algorithm: AES-GCM, chunk: 4 KiB, size: 64", "chunk: applies to none"),
        ("algorithm: scrypt, iterations: 3", "iterations: applies to none"),
        ("algorithm: MD5, size: [1 MiB, 64], exclude: {size: 1 MB}", "exclude[0]: matches no cell"),
        (
            "algorithm: MD5, size: [32, 64], exclude: {size: [32, 48]}",
            "exclude[0].size: 48 B matches no cell",
        ),
    ],
)
def test_what_would_shape_no_cell_is_a_fault(benchmark, words):
    assert words in fault_of(benchmark)


def test_a_library_that_gets_no_cell_is_a_fault():
    (fault,) = faults("benchmarks: [{library: [keystore, openssl], algorithm: HMAC, operation: keygen}]")
    assert "library: openssl can do none of this benchmark's operations" in fault


def test_the_usual_hash_keeps_the_plain_name_and_so_its_history():
    named = cells(**BARE | {"algorithm": "SHA256withECDSA", "curve": "[P-256, P-384]", "size": 64})
    assert [(cell.algorithm, cell.key_bits) for cell in named] == [("ECDSA", 256), ("ECDSA-SHA256", 384)]
    assert [
        cell.key
        for cell in cells(**BARE | {"algorithm": "PBKDF2", "hash": "[SHA-256, SHA-512]", "iterations": 9})
    ] == [
        f'{{"accel": "on", "algorithm": "{name}", "core": "big", "iterations": 9, "key_bits": 256, '
        '"library": "openssl", "operation": "key_setup"}'
        for name in ("PBKDF2", "PBKDF2-SHA512")
    ]


def test_pbkdf2_has_the_floor_of_its_hash():
    found = cells(**BARE | {"algorithm": "PBKDF2", "hash": "[SHA-1, SHA-256, SHA-512]"})
    assert [cell.iterations for cell in found] == [1_400_000, 600_000, 220_000]


def test_hashes_and_curves_select_cells():
    text = """
        benchmarks:
          - {library: openssl, algorithm: [HMAC, ECDSA], hash: [SHA-1, SHA-256],
             curve: [P-384, secp256k1], size: 8}
    """

    def kept(*only):
        return [planned.cell.transformation for planned in load(text, only=only).cells]

    assert kept("hash=SHA-1") == ["HMAC-SHA1", "ECDSA-384-SHA1", "ECDSA-secp256k1-SHA1"]
    assert kept("curve=secp256k1") == ["ECDSA-secp256k1-SHA1", "ECDSA-secp256k1"]
    assert kept("algorithm=HmacSHA256") == ["HMAC"]
    assert kept("algorithm=SHA256withECDSA", "curve=P-384") == ["ECDSA-384-SHA256"]


def test_exclude_takes_a_plain_name_as_its_benchmark_does():
    assert shown(
        algorithm="[HMAC, MD5]", hash="[SHA-1, SHA-256]", size="[8, 9]", exclude="{algorithm: HMAC, size: 9}"
    ) == [
        "HMAC-SHA1 hash 8 B",
        "HMAC hash 8 B",
        "MD5 hash 8 B",
        "MD5 hash 9 B",
    ]


INCLUDED = """
    name: inner
    benchmarks: [{name: b, library: [openssl, mbedtls], algorithm: MD5, size: [8, 9]}]
    claims: [{text: OpenSSL wins., for_each: size, best: {library: openssl}, where: {size: 9}}]
"""
OWN = "benchmarks: [{library: openssl, algorithm: MD5, size: 9}]\n"


def test_exclude_at_the_top_reaches_included_files_and_leaves_their_claims_valid():
    write(INCLUDED, "inner.yaml")
    study = load("include: inner.yaml\nexclude: [{study: inner, size: 9}, {library: mbedtls}]\n" + OWN)
    assert [(p.study, p.cell.library, p.cell.size_bytes) for p in study.cells] == [
        ("inner", "openssl", 8),
        ("c", "openssl", 9),
    ]


def test_an_included_files_exclude_leaves_the_including_file_alone():
    write(INCLUDED + "    exclude: {size: 9}", "inner.yaml")
    study = load("include: inner.yaml\n" + OWN)
    assert {(p.study, p.cell.size_bytes) for p in study.cells} == {("inner", 8), ("c", 9)}


@pytest.mark.parametrize(
    ("exclude", "words"),
    [
        ("{study: iner}", "matches no cell"),
        ("{algorithm: MD5}", "drops every cell"),
        ("[{}]", "names no axis"),
    ],
)
def test_faults_of_exclude_at_the_top(exclude, words):
    write(INCLUDED, "inner.yaml")
    (fault,) = faults(f"include: inner.yaml\nexclude: {exclude}")
    assert fault.startswith("c.yaml:2: exclude") and words in fault


# No two values of an axis are spellings of one thing, and no two of the names share a cell.
VALUES = {
    "library": ["openssl", "platform", "keystore", "tink"],
    "algorithm": [
        "AES", "Twofish-256-CBC", "3DES", "RC4", "ChaCha20-Poly1305", "PBEWithMD5AndDES", "SHA-1", "HMAC",
        "HKDF-SHA512", "AES-CMAC", "PBKDF2", "Argon2i", "scrypt", "bcrypt", "RSA", "SHA384withRSA/PSS",
        "ECDH", "ECDSA", "X25519", "ML-KEM-512", "ML-DSA-87", "JNI",
    ],
    "operation": [
        "encrypt", "decrypt", "key_setup", "stream_encrypt", "hash", "keygen", "agree", "sign", "verify",
        "handshake",
    ],
    "mode": ["CBC", "ECB", "CTR", "GCM", "XTS", "SIV"],
    "padding": ["PKCS5Padding", "NoPadding", "PKCS1Padding", "PSS", "OAEP-SHA256"],
    "key_bits": [256, 128, 192, 384, 2048, 3072],
    "curve": ["P-256", "P-384", "secp256k1"],
    "hash": ["SHA-256", "SHA-1", "SHA-512"],
    "iterations": [4, 10, 1000],
    "memory": ["1 MiB", "2 MiB"],
    "lanes": [1, 4],
    "aad_bytes": [0, 13],
    "size": [32, 64, 1024],
    "chunk": ["4 KiB", "64 KiB"],
    "accel": ["on", "off"],
    "core": ["big", "little"],
}  # fmt: skip


def plan(benchmark):
    """None if the config is refused."""
    with contextlib.suppress(ConfigError):
        return set(
            cells(**BARE | {key: f"[{', '.join(map(str, values))}]" for key, values in benchmark.items()})
        )
    return None


@st.composite
def valid_benchmarks(draw):
    """Grown an axis at a time, since few random ones are valid. An axis that is refused is left out."""

    def some(key):
        return draw(st.lists(st.sampled_from(VALUES[key]), min_size=1, max_size=2, unique=True))

    start = {"library": some("library"), "algorithm": some("algorithm")}
    needs = ({}, {"size": [64]}, {"size": [64], "mode": ["CBC"]})
    benchmark = next((start | need for need in needs if plan(start | need)), None)
    assume(benchmark)
    for key in draw(st.lists(st.sampled_from(list(VALUES)[2:]), min_size=4, max_size=8, unique=True)):
        if plan(grown := benchmark | {key: some(key)}):
            benchmark = grown
    return benchmark


@given(valid_benchmarks(), st.data())
@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
def test_another_value_gives_another_plan_or_a_fault(benchmark, data):
    before = plan(benchmark)
    if "operation" in benchmark:
        assert {cell.operation for cell in before} == set(benchmark["operation"])
    for key, values in benchmark.items():
        if others := [value for value in VALUES[key] if value not in values]:
            changed = values.copy()
            changed[data.draw(st.integers(0, len(values) - 1))] = data.draw(st.sampled_from(others))
            assert plan(benchmark | {key: changed}) != before, (key, changed)
