"""Default figures on ART against a long run's steady state, on a test phone whose JIT waits for 65,472 calls.

The long run keeps the stock thresholds. It then takes turns with default processes, so drift cancels.
"""

import math
import os
import statistics
import sys

from cryptobench.analysis.drift import paired_times
from cryptobench.devices.discovery import select_devices
from cryptobench.payload.job import Job
from cryptobench.payload.provide import provide
from cryptobench.study.cell import Cell
from tests.benchmarks.processes import Bench, gcm
from tests.benchmarks.product import inside_phones
from tests.benchmarks.table import report

TOLERANCE = 0.10
LONG_NS = 20_000_000_000
DEFAULT_PROCESSES = 3


def cells(library: str) -> list[Cell]:
    return [
        gcm(library, 64),
        gcm(library, 16 << 10),
        gcm(library, None, "key_setup"),
        Cell(library=library, algorithm="SHA-256", size_bytes=64, operation="hash"),
        Cell(library=library, algorithm="X25519", operation="agree"),
        Cell(library=library, algorithm="ECDSA", key_bits=256, size_bytes=64, operation="sign"),
    ]


def compare(bench: Bench, cell: Cell) -> None:
    default = bench.job(cell, in_turns=True)
    long = default | Job(jit_threshold=None, warmup_min_ns=LONG_NS, warmup_max_ns=LONG_NS)
    transcripts = bench.in_turns([(cell, long), *[(cell, default)] * DEFAULT_PROCESSES])
    steady_ns, *default_ns = paired_times([transcript.measured for transcript in transcripts])
    ratio = statistics.geometric_mean(default_ns) / steady_ns
    unsettled = sum(not (it.warm and it.warm.settled) for it in transcripts[1:])
    is_flagged = unsettled >= DEFAULT_PROCESSES / 2
    report(
        f"default time over a long run's: {cell}",
        f"{ratio:.3f} (of {steady_ns:,.0f} ns){', flagged unsettled' if is_flagged else ''}",
        f"within {TOLERANCE:.0%}, or flagged",
        math.isclose(ratio, 1, abs_tol=TOLERANCE) or is_flagged,
    )


def measure() -> None:
    (phone,) = select_devices((), (), print)
    bench = Bench(phone)
    for cell in (*cells("platform"), *cells("bouncycastle")):
        compare(bench, cell)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure()
    else:
        provide("java", "art", print)
        os.environ["PHONE_PROFILE"] = "snapdragon"
        inside_phones(1, "tests.benchmarks.art_jit", "measure")
