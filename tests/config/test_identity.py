"""What identifies a cell across runs."""

import hashlib
import json

from cryptobench.config.load import load_study
from tests.config.configs import benchmark, cells, write


def key_of(folder, name, content):
    write(content, f"{folder}/{name}")
    (planned,) = load_study(write(benchmark(size=None, input=name), f"{folder}/c.yaml")).cells
    return planned.cell.key


def test_a_key_names_only_the_axes_that_apply():
    (cell,) = cells(algorithm="MD5", mode=None)
    assert cell.key == json.dumps(
        {
            "accel": "on",
            "algorithm": "MD5",
            "core": "big",
            "library": "openssl",
            "operation": "hash",
            "size_bytes": 1024,
        }
    )


def test_a_key_follows_an_inputs_content():
    assert key_of("here", "a.bin", b"12345") == key_of("there", "b.bin", b"12345")
    assert key_of("here", "a.bin", b"12345") != key_of("here", "a.bin", b"54321")


def test_files_of_equal_content_keep_their_own_cells():
    write(b"12345", "a.bin")
    write(b"12345", "b.bin")
    digest = hashlib.sha256(b"12345").hexdigest()
    found = cells(size=None, input="[a.bin, ./a.bin, b.bin]")
    assert [json.loads(cell.key)["input_id"] for cell in found] == [digest, f"{digest}-2"]
