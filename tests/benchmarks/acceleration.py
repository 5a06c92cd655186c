"""What `accel: off` costs AES-128-GCM in each native library. A switch that did nothing would show here."""

import functools
from dataclasses import replace

from cryptobench.payload.native import build_native
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import library_names
from tests.benchmarks.pairs import host_abi, interleave, median_ratio, progress, verified_rate
from tests.benchmarks.table import report

_DURATION_MS = 50
_PAIRS = 20


def on_against_off(library: str, abi: str) -> None:
    payload = build_native(library, abi, progress).files[0]
    cell = Cell(
        library=library,
        algorithm="AES",
        mode="GCM",
        padding="NoPadding",
        key_bits=128,
        size_bytes=16 << 10,
        operation="encrypt",
    )
    on = functools.partial(verified_rate, payload, cell, _DURATION_MS)
    off = functools.partial(verified_rate, payload, replace(cell, accel="off"), _DURATION_MS)
    ratio, figure = median_ratio(interleave(on, off, _PAIRS))
    report(f"{cell}: rate with `accel: on` against `off`", figure, "3 or more", ratio >= 3)


if __name__ == "__main__":
    for name in library_names("native"):
        on_against_off(name, host_abi())
