"""What the payload's sampler costs: throughput with it over throughput without, on the workstation."""

import functools
from collections.abc import Sequence

from cryptobench.devices.host import Workstation
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.native import build_native
from cryptobench.payload.protocol import Done
from cryptobench.proof.verify import Verifier
from cryptobench.runner.thermal.watching import WATCH_NS
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import value_or_none
from cryptobench.study.cell import Cell
from tests.benchmarks.pairs import host_abi, interleave, median_ratio, ns_per_op, progress, verified_rate
from tests.benchmarks.table import report

_MS = 1_000_000
_JAVA_CELL = Cell(library="conscrypt", algorithm="SHA-256", size_bytes=16384, operation="hash")
_JAVA_PAIRS = 150
# As many files as a phone's zones, clocks and gauge. The kernel computes these when they are read, too.
_WATCHED = ("/proc/loadavg", "/proc/uptime", "/proc/stat", "/proc/meminfo") * 4
_SPEED_UP = 10
# It allocates for each message, so it would show a sampler that made the allocator take locks.
_NATIVE_CELL = Cell(library="openssl", algorithm="HMAC", key_bits=256, size_bytes=64, operation="hash")


def native_cost(abi: str) -> None:
    """The sampler runs faster than in a real run, so that each short process meets it twice."""
    payload = build_native("openssl", abi, progress).files[0]
    period_ns = WATCH_NS // _SPEED_UP
    without = functools.partial(verified_rate, payload, _NATIVE_CELL, 2 * period_ns // 1_000_000 + 5)
    watching = functools.partial(without, {"watch": _WATCHED, "watch_ns": period_ns})
    ratio, figure = median_ratio(interleave(watching, without, 200))
    what = f"{_NATIVE_CELL}: rate with the sampler at {_SPEED_UP} times its usual pace, against without"
    report(what, figure, "within 1%", abs(ratio - 1) <= 0.01)


def _ops_per_s(launcher: Launcher, cell: Cell, core: int | None, watch: Sequence[str]) -> float:
    verifier = Verifier(1)
    warmup_ns = 500 * _MS
    # One sample of two whole periods, so that no pause that the sampler causes is left out.
    timing = Timing(
        warmup_min_ns=warmup_ns, warmup_max_ns=warmup_ns, batch_ns=2 * _MS, sample_ns=2 * WATCH_NS
    )
    job = cell_fields(cell) | verifier.inputs(cell).fields | timing.fields
    transcript = launcher.run(cell.library, job | {"cpu": core, "watch": watch, "watch_ns": WATCH_NS}, 60)
    if not isinstance(transcript.end, Done):
        raise SystemExit(f"{cell}: {transcript.end}")
    verdict = verifier.verify(cell, transcript, lambda job: launcher.run(str(job["library"]), job, 60))
    if verdict.status != "ok" or len(transcript.readings) < 3 * len(watch):
        raise SystemExit(f"{cell}: {verdict.reason or 'the sampler did not run'}")
    return 1e9 / ns_per_op(transcript)


def java_cost() -> None:
    device = Workstation()
    launcher, core = Launcher(device), value_or_none(read_cpu(device).pick("big"))
    without = functools.partial(_ops_per_s, launcher, _JAVA_CELL, core, ())
    watching = functools.partial(_ops_per_s, launcher, _JAVA_CELL, core, _WATCHED)
    ratio, figure = median_ratio(interleave(watching, without, _JAVA_PAIRS))
    report(
        f"{_JAVA_CELL}: rate with the sampler, against without", figure, "within 1%", abs(ratio - 1) <= 0.01
    )
    device.clean_up()


if __name__ == "__main__":
    native_cost(host_abi())
    java_cost()
