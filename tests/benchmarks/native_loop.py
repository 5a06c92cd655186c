"""What the native timing loop adds to each operation."""

import statistics
from pathlib import Path

from cryptobench.payload.job import Job
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.toolchain import zig
from tests.benchmarks.pairs import (
    host_abi,
    interleave,
    ns_per_op,
    progress,
    run,
)
from tests.benchmarks.table import report

_TURNS = 100_000


def loop_cost(abi: str) -> None:
    adapter = [Path(__file__).with_name("native") / "empty_adapter.c"]
    payload = build_executable(recipe_for("boringssl", abi), zig(abi), progress, adapter=adapter).files[0]

    def time_ns(algorithm: str, turns: int) -> float:
        job: Job = {
            "algorithm": algorithm,
            "operation": "hash",
            "pool": 4,
            "size": turns,
            "pattern": bytes(1),
        }
        return ns_per_op(run(payload, job, 30), cpu_time=True) / turns

    pairs = interleave(lambda: time_ns("nothing", 1), lambda: time_ns("bare", _TURNS), 40)
    added_ns = statistics.median(ours - empty for ours, empty in pairs)
    figure = f"{added_ns:.2f} ns over {statistics.median(empty for _, empty in pairs):.2f} ns"
    report("native loop, cost an operation, against an empty loop", figure, "3 ns or less", added_ns <= 3)


if __name__ == "__main__":
    loop_cost(host_abi())
