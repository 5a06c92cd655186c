"""libsodium's Argon2id against the same call through PyNaCl, and how long `tune` takes."""

import functools
import time

from nacl.pwhash import argon2id

from cryptobench.payload.native import build_native
from cryptobench.study.cell import Cell
from cryptobench.study.passwords import MIB
from tests.benchmarks.pairs import host_abi, interleave, median_ratio, progress, verified_rate
from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report

_MEMORY_BYTES, _PASSES = 19 * MIB, 2
_CELL = Cell(
    library="libsodium", algorithm="Argon2id", key_bits=256, memory_bytes=_MEMORY_BYTES, iterations=_PASSES,
    lanes=1, operation="key_setup",
)  # fmt: skip
_CALLS = 6
_PAIRS = 30


def _pynacl_rate() -> float:
    started_s = time.thread_time()
    for _ in range(_CALLS):
        argon2id.kdf(32, b"sixteen letters.", bytes(16), opslimit=_PASSES, memlimit=_MEMORY_BYTES)
    return _CALLS / (time.thread_time() - started_s)


def against_pynacl() -> None:
    payload = build_native("libsodium", host_abi(), progress).files[0]
    ours = functools.partial(verified_rate, payload, _CELL, 150, cpu_time=True)
    ratio, figure = median_ratio(interleave(ours, _pynacl_rate, _PAIRS))
    report(f"{_CELL}: rate against PyNaCl", figure, "0.9 to 1.1", 0.9 <= ratio <= 1.1)


def tuning_time() -> None:
    for library, algorithm in (
        ("libsodium", "Argon2id"),
        ("bouncycastle", "Argon2id"),
        ("boringssl", "PBKDF2"),
    ):
        options = ("--time", "500ms", "--device", "host", "--library", library, "--algorithm", algorithm)
        wall_s = cost_of([*COMMAND, "tune", "--quiet", *options]).wall_s
        report(f"`tune --time 500ms`, {algorithm} in {library}", f"{wall_s:.0f} s", "under 60 s", wall_s < 60)


if __name__ == "__main__":
    against_pynacl()
    tuning_time()
