"""Short runs of a native payload, and ratios from interleaved pairs of runs."""

import os
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cryptobench.devices.host import Workstation
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.job import Job, Timing, cell_fields
from cryptobench.payload.protocol import Done, Transcript
from cryptobench.payload.session import run_job
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell

T = TypeVar("T")

DEVICE = Workstation()
_VERIFIER = Verifier(seed=1)


def progress(line: str) -> None:
    print(line, file=sys.stderr)


def host_abi() -> str:
    abi = next((abi for abi in DEVICE.info.abis if abi in ABIS), None)
    return abi or sys.exit("this benchmark needs a Linux workstation")


def measuring_core() -> int:
    return max(os.sched_getaffinity(0))


def run(executable: Path, fields: Job, duration_ms: int) -> Transcript:
    timing = Timing(batch_ns=1_000_000, sample_ns=duration_ms * 1_000_000)
    job = fields | timing.fields | Job(cpu=measuring_core())
    transcript = run_job(DEVICE.start([str(executable)], {}), job, 60)
    if not isinstance(transcript.end, Done):
        sys.exit(f"{executable.name} did not finish: {transcript.end}")
    return transcript


def ns_per_op(transcript: Transcript, *, cpu_time: bool = False) -> float:
    """CPU time leaves out what other programs took."""
    (sample,) = transcript.measured
    return (sample.cpu_ns if cpu_time and sample.cpu_ns else sample.wall_ns) / sample.ops


def verified_rate(
    executable: Path, cell: Cell, duration_ms: int, extra: Job | None = None, *, cpu_time: bool = False
) -> float:
    """Operations a second, with the inputs and the proof of a real run."""
    fields = cell_fields(cell) | _VERIFIER.inputs(cell).fields | (extra or Job())
    transcript = run(executable, fields, duration_ms)
    verdict = _VERIFIER.verify(cell, transcript, lambda _: sys.exit(f"{cell} needs a witness"))
    if verdict.status != "ok":
        sys.exit(f"{cell}: {verdict.reason}")
    return 1e9 / ns_per_op(transcript, cpu_time=cpu_time)


def interleave(a: Callable[[], T], b: Callable[[], T], count: int) -> list[tuple[T, T]]:
    """Each goes first in every other pair, so that drift and order fall on both alike."""
    pairs = []
    for number in range(count):
        if number % 2:
            second = b()
            pairs.append((a(), second))
        else:
            pairs.append((a(), b()))
    return pairs


def median_ratio(pairs: list[tuple[float, float]]) -> tuple[float, str]:
    ratios = [a / b for a, b in pairs]
    low, median, high = statistics.quantiles(ratios, n=4)
    return median, f"{median:.3f} (quartiles {low:.3f} to {high:.3f}, {len(pairs)} pairs)"
