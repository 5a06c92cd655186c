"""The catalogue states each algorithm's strength."""

import pytest

from cryptobench.analysis.safety import strength_bits
from cryptobench.study.catalogue import PUBLIC_KEY_FAMILIES, algorithms


@pytest.mark.parametrize(
    ("name", "key_bits", "strength"),
    [("AES", 192, 192), ("RSA", 2048, 112), ("RSA", 1024, 0), ("ECDSA", 521, 256), ("SHA-512", None, 256)],
)
def test_strength(name, key_bits, strength):
    assert strength_bits(name, key_bits) == strength


def test_an_algorithm_whose_key_size_is_not_its_strength_states_one_for_each_size():
    for entry in algorithms().values():
        if entry.family in (*PUBLIC_KEY_FAMILIES, "hash") and not entry.broken:
            assert len(entry.strength_bits) == max(1, len(entry.key_bits)), entry.name
