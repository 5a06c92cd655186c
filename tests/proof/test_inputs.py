"""Inputs follow from the seed alone, and differ from slot to slot."""

from dataclasses import replace

import pytest

from cryptobench.errors import ConfigError
from cryptobench.payload.protocol import encode_job
from cryptobench.proof.inputs import make_inputs
from cryptobench.study.catalogue import algorithms
from tests.conformance.cells import some_cells
from tests.proof.model import aes, cell


@pytest.mark.parametrize("name", algorithms())
def test_every_library_gets_the_same_distinct_slots(name):
    for each in some_cells(name):
        fields = make_inputs(each, 1).fields
        assert encode_job(fields).isascii()
        assert fields == make_inputs(replace(each, library="openssl", accel="off", core="little"), 1).fields
        for listed in {"key", "nonce", "peer", "peer_der", "given"} & set(fields):
            assert len(set(fields[listed])) == fields["pool"]


def test_a_seed_always_gives_the_same_bytes_and_another_gives_others():
    one, two = (make_inputs(aes("GCM", "encrypt", 10), seed).fields for seed in (1, 2))
    assert one["key"][0].hex() == "4f06ff33f46633e260902670dda2c096"
    assert all(one[name] != two[name] for name in ("key", "nonce", "pattern"))


@pytest.mark.parametrize(("size", "pool"), [(4096, 4), (4097, 2)])
def test_large_messages_have_a_smaller_pool(size, pool):
    assert make_inputs(aes("CTR", "encrypt", size), 1).pool == pool


@pytest.mark.parametrize(
    ("name", "key_bits", "length"), [("DES", 56, 8), ("3DES", 128, 16), ("3DES", 192, 24)]
)
def test_des_keys_have_parity_bits(name, key_bits, length):
    key = make_inputs(cell(name, "encrypt", 8, key_bits=key_bits, mode="ECB"), 1).keys[0]
    assert [byte.bit_count() % 2 for byte in key] == [1] * length


def test_a_counter_never_carries_out_of_32_bits():
    nonces = [nonce for seed in range(50) for nonce in make_inputs(aes("CTR", "encrypt", 1), seed).nonces]
    assert max(int.from_bytes(nonce[-4:]) for nonce in nonces) < 1 << 24


def test_passwords_and_jni_strings_are_ascii():
    assert make_inputs(cell("JNI", "jni_copy", 10), 1).pattern.isalnum()
    assert all(
        key.isalnum() for key in make_inputs(cell("PBEWithMD5AndDES", "encrypt", 10, iterations=1), 1).keys
    )


def test_a_users_file_replaces_the_pattern():
    assert "pattern" not in make_inputs(aes("CTR", "encrypt", 10, input="/own.bin"), 1).fields


def test_a_message_too_long_for_rsa_is_named():
    with pytest.raises(ConfigError, match="cannot take 215 bytes"):
        make_inputs(cell("RSA", "decrypt", 215, key_bits=2048, padding="OAEPWithSHA-1AndMGF1Padding"), 1)
