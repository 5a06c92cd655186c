"""What the native timing loop adds to an operation, and what its sampler takes away."""

import functools
import statistics
from pathlib import Path

from benchmarks.native.pairs import (
    host_abi,
    interleave,
    median_ratio,
    ns_per_op,
    progress,
    run,
    verified_rate,
)
from benchmarks.table import report
from cryptobench.payload.native import build_native, recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.toolchain import zig
from cryptobench.payload.protocol import Fields
from cryptobench.runner.thermal import WATCH_NS
from cryptobench.study.cell import Cell

_TURNS = 100_000
# As many files as a phone's zones, clocks and gauge. The kernel computes these when they are read, too.
_WATCHED = ("/proc/loadavg", "/proc/uptime", "/proc/stat", "/proc/meminfo") * 4
_SPEED_UP = 10
# It allocates for each message, so it would show a sampler that made the allocator take locks.
_CELL = Cell(library="openssl", algorithm="HMAC", key_bits=256, size_bytes=64, operation="hash")


def loop_cost(abi: str) -> None:
    adapter = [Path(__file__).with_name("native") / "empty_adapter.c"]
    payload = build_executable(recipe_for("boringssl", abi), zig(abi), progress, adapter=adapter).files[0]

    def time_ns(algorithm: str, turns: int) -> float:
        job: Fields = {"algorithm": algorithm, "operation": "hash", "pool": 4, "size": turns, "pattern": "00"}
        return ns_per_op(run(payload, job, 30), cpu_time=True) / turns

    pairs = interleave(lambda: time_ns("nothing", 1), lambda: time_ns("bare", _TURNS), 40)
    added_ns = statistics.median(ours - empty for ours, empty in pairs)
    figure = f"{added_ns:.2f} ns over {statistics.median(empty for _, empty in pairs):.2f} ns"
    report("native loop, cost an operation, against an empty loop", figure, "3 ns or less", added_ns <= 3)


def sampler_cost(abi: str) -> None:
    """The sampler runs faster than in a real run, so that each short process meets it twice."""
    payload = build_native("openssl", abi, progress).files[0]
    period_ns = WATCH_NS // _SPEED_UP
    without = functools.partial(verified_rate, payload, _CELL, 2 * period_ns // 1_000_000 + 5)
    watching = functools.partial(without, {"watch": _WATCHED, "watch_ns": period_ns})
    ratio, figure = median_ratio(interleave(watching, without, 200))
    what = f"{_CELL}: rate with the sampler at {_SPEED_UP} times its usual pace, against without"
    report(what, figure, "within 1%", abs(ratio - 1) <= 0.01)


if __name__ == "__main__":
    loop_cost(host_abi())
    sampler_cost(host_abi())
