"""The native payload's rate against `openssl speed`."""

import functools
from dataclasses import replace

from cryptobench.payload.native import build_native
from cryptobench.study.cell import Cell
from tests.benchmarks.native.openssl_speed import build_speed, speed_rate
from tests.benchmarks.pairs import host_abi, interleave, median_ratio, progress, verified_rate
from tests.benchmarks.table import report

_DURATION_MS = 50
_PAIRS = 40
_GCM = Cell(
    library="openssl", algorithm="AES", mode="GCM", padding="NoPadding", key_bits=128, operation="encrypt"
)
_CELLS = (
    _GCM,
    Cell(library="openssl", algorithm="ChaCha20-Poly1305", key_bits=256, operation="encrypt"),
    Cell(library="openssl", algorithm="SHA-256", operation="hash"),
    Cell(library="openssl", algorithm="HMAC", key_bits=256, operation="hash"),
)


def against_speed(abi: str) -> None:
    payload, speed = build_native("openssl", abi, progress).files[0], build_speed(abi)
    for cell in (replace(cell, size_bytes=size) for cell in _CELLS for size in (1 << 10, 16 << 10, 1 << 20)):
        ours = functools.partial(verified_rate, payload, cell, _DURATION_MS, cpu_time=True)
        theirs = functools.partial(speed_rate, speed, cell, _DURATION_MS)
        ratio, figure = median_ratio(interleave(ours, theirs, _PAIRS))
        report(f"{cell}: rate against `openssl speed`", figure, "0.97 or more", ratio >= 0.97)


if __name__ == "__main__":
    against_speed(host_abi())
