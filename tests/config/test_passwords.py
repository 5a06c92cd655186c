import json

import pytest

from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.study.catalogue import algorithms
from cryptobench.study.passwords import is_under_floor


def load(tmp_path, algorithm, *lines):
    text = "\n    ".join(["benchmarks:\n  - library: openssl", f"algorithm: {algorithm}", *lines])
    (tmp_path / "c.yaml").write_text(text)
    return [planned.cell for planned in load_study(str(tmp_path / "c.yaml")).cells]


@pytest.mark.parametrize(
    ("algorithm", "lines", "cause"),
    [
        ("Argon2id", ["memory: 1 TB"], "over the limit of 2 GiB"),
        ("Argon2id", ["memory: 19456"], "needs a unit"),
        ("Argon2id", ["memory: 19 MB"], "whole KiB"),
        ("Argon2id", ["memory: 16 KiB", "lanes: 4"], "at least 32 KiB"),
        ("Argon2id", ["iterations: 1000000000"], "1 to 1,000 passes"),
        ("Argon2id", ["iterations: 100", "memory: 1 GiB"], "limit of 64 GiB"),
        ("Argon2id", ["lanes: 65"], "limit of 64 lanes"),
        ("scrypt", ["memory: 19 MiB"], "use 16 MiB or 32 MiB"),
        ("bcrypt", ["iterations: 1024"], "4 to 20 as its cost"),
        ("PBKDF2", ["iterations: 1000000000"], "1 to 100,000,000 iterations"),
    ],
)
def test_absurd_parameters_are_refused_by_file_and_line(tmp_path, algorithm, lines, cause):
    with pytest.raises(ConfigError, match=f"c.yaml:4: .*{cause}"):
        load(tmp_path, algorithm, *lines)


@pytest.mark.parametrize(
    ("algorithm", "lines", "under"),
    [
        ("[Argon2id, scrypt, bcrypt, PBKDF2-SHA512, HKDF]", [], [False] * 5),
        ("Argon2id", ["memory: [45 MiB, 46 MiB]", "iterations: 1"], [True, False]),
        ("Argon2id", ["memory: 7 MiB", "iterations: [4, 5]"], [True, False]),
        ("scrypt", ["memory: 16 MiB", "lanes: [4, 5]"], [True, False]),
        ("bcrypt", ["iterations: [9, 10]"], [True, False]),
        ("PBKDF2", ["iterations: [599999, 600000]"], [True, False]),
    ],
)
def test_the_floors(tmp_path, algorithm, lines, under):
    assert list(map(is_under_floor, load(tmp_path, algorithm, *lines))) == under


def test_list_shows_what_a_config_can_name(cli):
    listed = json.loads(cli("list", "--json").stdout)
    assert [row["name"] for row in listed["algorithms"]] == [
        name for name, entry in algorithms().items() if not entry.variant_of
    ]
    assert all(row["about"] for row in listed["configs"])
    text = cli("list").stdout
    assert all(word in text for word in ("floor: 19 MiB, 2 passes", "libsodium", "modern.yaml"))
