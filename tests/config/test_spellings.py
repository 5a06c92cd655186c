"""A config as people write it gives the same cells as a clean one."""

import codecs
from pathlib import Path

import pytest

from cryptobench.config.transformation import parse_transformation
from cryptobench.study.catalogue import algorithms
from tests.config.configs import benchmark, cells, load, write

CLEAN = "name: Pérez\n" + benchmark(key_bits="[128, 256]")


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("utf-32-le"),
        f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
        f"---\n{CLEAN}---\n".encode(),
        f"{CLEAN}include:\nmethod:\ndevices: []".encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
    ],
    ids=range(14),
)
def test_however_the_file_was_saved(content):
    study = load(content)
    assert (study.name, study.cells) == ("Pérez", load(CLEAN).cells)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"algorithm": "aes", "mode": "gcm"}, {}),
        ({"algorithm": "Rijndael"}, {}),
        ({"algorithm": "AES-256-GCM", "mode": None}, {"key_bits": 256}),
        ({"algorithm": "aes256gcm"}, {"key_bits": 256}),
        ({"algorithm": "AES_256/GCM/NoPadding", "key_bits": 256}, {"key_bits": 256}),
        ({"algorithm": "AES-GCM-SIV", "mode": None}, {"mode": "GCM-SIV"}),
        ({"algorithm": "AES/CBC/PKCS5Padding", "mode": None}, {"mode": "CBC"}),
        ({"mode": "CTR", "padding": "PKCS7"}, {"mode": "CTR", "padding": "PKCS5Padding"}),
        ({"mode": "CBC", "padding": "NONE"}, {"mode": "CBC", "padding": "NoPadding"}),
        ({"algorithm": "DESede", "mode": "CBC", "key_bits": 168}, {"algorithm": "3DES", "mode": "CBC"}),
        (
            {"algorithm": "TripleDES", "mode": "CBC", "key_bits": 112},
            {"algorithm": "3DES-128", "mode": "CBC"},
        ),
        ({"algorithm": "DES", "mode": "CBC", "key_bits": "[56, 64]"}, {"algorithm": "DES", "mode": "CBC"}),
        (
            {"library": "[Bouncy Castle, wolfSSL, Crypto++, Mbed TLS]"},
            {"library": "[bouncycastle, wolfcrypt, cryptopp, mbedtls]"},
        ),
        ({"size": "1kib", "key_bits": '"128"'}, {}),
        ({"size": "[1024, 1 KiB]", "key_bits": "128 bits"}, {}),
        ({"size": "[128,256,1KiB]"}, {"size": "[128, 256, 1024]"}),
        ({"accel": "[true, false]"}, {"accel": "[on, off]"}),
        ({"operation": "Key setup", "size": None}, {"operation": "key_setup", "size": None}),
    ],
    ids=str,
)
def test_spellings(typed, clean):
    assert cells(**typed) == cells(**clean)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"algorithm": "ChaCha20/Poly1305/NoPadding"}, {"algorithm": "ChaCha20-Poly1305"}),
        ({"algorithm": "ECDSA", "curve": "secp384r1"}, {"algorithm": "ECDSA", "key_bits": 384}),
        ({"algorithm": "ECDSA P-256"}, {"algorithm": "ECDSA"}),
        ({"algorithm": "ECDSA", "curve": "secp256k1"}, {"algorithm": "ECDSA-secp256k1"}),
        ({"algorithm": "RSA/ECB/OAEPPadding"}, {"algorithm": "RSA"}),
        ({"algorithm": "RSA-OAEP", "padding": "OAEP-SHA256"}, {"algorithm": "RSA-OAEP-SHA256"}),
        ({"algorithm": "RSA-OAEP-3072"}, {"algorithm": "RSA", "key_bits": 3072}),
        ({"algorithm": "SHA256withRSAandMGF1"}, {"algorithm": "RSA", "padding": "PSS", "operation": "sign"}),
        ({"algorithm": "HmacSHA512/256"}, {"algorithm": "HMAC", "hash": "sha-512/256"}),
        ({"algorithm": "SHA512-256"}, {"algorithm": "SHA-512/256"}),
        ({"algorithm": "AES-256-CMAC"}, {"algorithm": "CMAC", "key_bits": 256}),
        ({"algorithm": "PBEWITHSHAAND128BITAES-CBC-BC"}, {"algorithm": "PBEWithSHAAndAES_128"}),
    ],
    ids=str,
)
def test_spellings_of_algorithms_without_a_mode(typed, clean):
    assert cells(mode=None, size=64, **typed) == cells(mode=None, size=64, **clean)


def test_every_name_and_alias_is_read_as_its_own_algorithm():
    for entry in algorithms().values():
        for name in (entry.name, *entry.aliases):
            assert parse_transformation(name.upper()).algorithm == entry.name


def test_words_that_yaml_would_convert_keep_their_meaning():
    text = "devices: [0123456789, 12e45678, 1_000, no, 192.168.1.5:5555]\nnames: {0123456789: 007}\n"
    study = load(text + benchmark(algorithm="RC4", mode="NONE", accel="[on, off]"))
    assert study.devices == ("0123456789", "12e45678", "1_000", "no", "192.168.1.5:5555")
    assert study.names == {"0123456789": "007"}
    assert [(p.cell.mode, p.cell.accel) for p in study.cells] == [("NONE", "on"), ("NONE", "off")]


def test_anchors_and_merge_keys():
    study = load("""
        defaults: &first {library: openssl, size: 64}
        x-more: &second {library: mbedtls, algorithm: MD5, size: 128}
        benchmarks:
          - size: 32
            <<: [*first, *second]
    """)
    assert [str(p.cell) for p in study.cells] == ["openssl MD5 hash 32 B"]


@pytest.mark.parametrize("name", ["<script>", "50%_a&b#", "\\input{x}", "$x$", "=1+1", "../x", "暗号", "a,b"])
def test_names_stay_text(name):
    text = f"name: '{name}'\n" + benchmark().replace("name: b", f"name: '{name}'")
    (planned,) = load(text, only=[f"benchmark={name}", f"study={name}"]).cells
    assert planned.study == planned.benchmark == name


def test_an_anchor_can_be_defined_again():
    text = "x-a: &s 16\nx-b: &t [*s]\nx-c: &s [*s, 32]\n" + benchmark(size="*s", aad_bytes="*t")
    assert [(p.cell.size_bytes, p.cell.aad_bytes) for p in load(text).cells] == [(16, 16), (32, 16)]


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}'", "[{}]", "&a '{}'"])
@pytest.mark.parametrize(
    ("on_disk", "space"),
    [("Écran 1.00\u202fPM.png", " "), ("Écran 1.00\u202fPM.png", "\xa0"), ("my data.bin", "\xa0")],
)
def test_a_no_break_space_in_a_path_is_part_of_the_name_or_stands_for_a_space(form, on_disk, space):
    write(b"12345", on_disk)
    text = "name: 暗号 😀\n" + benchmark(size=None, input=form.format(on_disk))
    (planned,) = load(text.replace(" ", space)).cells
    assert Path(planned.cell.input).name == on_disk


def test_quoted_values_stay_as_typed_but_names_keep_their_history():
    text = "name: 'my\xa0study'\nnames: {a: 'Pixel\u202f7', b: Pixel\xa08}\n"
    text += benchmark().replace("name: b", 'name: "one\u202ftwo\\_three"')
    study = load(text + "tables: [{name: t, rows: size, where: {study: 'my\xa0study'}}]")
    assert study.names == {"a": "Pixel\u202f7", "b": "Pixel 8"}
    assert (study.name, study.cells[0].benchmark) == ("my study", "one two\xa0three")
