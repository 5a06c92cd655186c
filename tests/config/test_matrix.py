"""Which cells a benchmark has."""

from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.study.cell import Cell
from tests.config.configs import benchmark, cells, write


def shown(**axes):
    return [str(cell).removeprefix("openssl ") for cell in cells(**axes)]


@pytest.mark.parametrize(
    ("algorithm", "expected"),
    [
        (
            "AES",
            {
                "mode": "GCM",
                "padding": "NoPadding",
                "key_bits": 128,
                "aad_bytes": 0,
                "size_bytes": 64,
                "operation": "encrypt",
            },
        ),
        (
            "DES-CBC",
            {
                "algorithm": "DES",
                "mode": "CBC",
                "padding": "PKCS5Padding",
                "key_bits": 56,
                "size_bytes": 64,
                "operation": "encrypt",
            },
        ),
        ("ChaCha20-Poly1305", {"key_bits": 256, "aad_bytes": 0, "size_bytes": 64, "operation": "encrypt"}),
        ("RC4", {"key_bits": 128, "size_bytes": 64, "operation": "encrypt"}),
        ("PBEWithMD5AndDES", {"iterations": 1000, "size_bytes": 64, "operation": "encrypt"}),
        ("SHA-256", {"size_bytes": 64, "operation": "hash"}),
        ("PBKDF2", {"key_bits": 256, "iterations": 600_000, "operation": "key_setup"}),
        (
            "RSA",
            {
                "padding": "OAEPWithSHA-1AndMGF1Padding",
                "key_bits": 2048,
                "size_bytes": 64,
                "operation": "encrypt",
            },
        ),
        ("X25519", {"operation": "agree"}),
        ("ECDSA", {"key_bits": 256, "size_bytes": 64, "operation": "sign"}),
        ("ML-KEM-768", {"operation": "encapsulate"}),
    ],
)
def test_defaults_fill_the_axes_that_apply_and_no_others(algorithm, expected):
    mode = "GCM" if algorithm == "AES" else None
    assert cells(algorithm=algorithm, mode=mode, size=expected.get("size_bytes")) == [
        Cell(**{"library": "openssl", "algorithm": algorithm} | expected)
    ]


def test_an_axis_multiplies_only_the_algorithms_that_it_applies_to():
    assert shown(
        algorithm="[AES, ChaCha20-Poly1305, MD5]", mode="[CBC, GCM]", key_bits="[128, 256]", aad_bytes=16
    ) == [
        "AES-128/CBC/PKCS5Padding encrypt 1 KiB",
        "AES-256/CBC/PKCS5Padding encrypt 1 KiB",
        "AES-128/GCM encrypt 1 KiB aad=16",
        "AES-256/GCM encrypt 1 KiB aad=16",
        "ChaCha20-Poly1305-256 encrypt 1 KiB aad=16",
        "MD5 hash 1 KiB",
    ]


def test_each_algorithm_takes_its_own_operations():
    assert shown(
        algorithm="[X25519, Ed25519, MD5]",
        mode=None,
        operation="[keygen, agree, verify, hash]",
        size="[8, 9]",
    ) == [
        "X25519 keygen",
        "X25519 agree",
        "Ed25519 keygen",
        "Ed25519 verify 8 B",
        "Ed25519 verify 9 B",
        "MD5 hash 8 B",
        "MD5 hash 9 B",
    ]


def test_jni_needs_neither_library_nor_algorithm():
    (cell,) = cells(library=None, algorithm=None, mode=None, operation="jni_copy")
    assert cell == Cell(library="platform", algorithm="JNI", size_bytes=1024, operation="jni_copy")


def test_exclude_drops_cells_before_they_are_checked():
    exclude = "[{algorithm: DES-GCM}, {library: mbedTLS, mode: [OFB, GCM]}, {key_bits: 64, library: BC}]"
    assert [
        str(c)
        for c in cells(library="[BC, mbedtls]", algorithm="[AES, DES]", mode="[GCM, OFB]", exclude=exclude)
    ] == [
        "bouncycastle AES-128/GCM encrypt 1 KiB",
        "bouncycastle AES-128/OFB encrypt 1 KiB",
    ]


def test_an_input_file_is_found_beside_the_config():
    write(b"12345", "sub/my $(data).bin")
    (planned,) = load_study(write(benchmark(size=None, input="my $(data).bin"), "sub/c.yaml")).cells
    assert (planned.cell.size_bytes, planned.cell.input) == (5, str(Path("sub/my $(data).bin").resolve()))
