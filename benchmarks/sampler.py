"""What the payload's sampler costs: throughput with it over throughput without, on the workstation."""

import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.table import report
from cryptobench.analysis.estimate import Estimate
from cryptobench.devices.host import Workstation
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Done, Timing, cell_fields
from cryptobench.proof.verify import Verifier
from cryptobench.runner.thermal import WATCH_NS
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import known
from cryptobench.study.cell import Cell

_MS = 1_000_000
_WATCHED_FILES = 18
"""The most that a timing process watches: sixteen thermal zones and two clock files."""
_CELL = Cell(
    library="",
    algorithm="AES",
    mode="GCM",
    padding="NoPadding",
    key_bits=128,
    aad_bytes=0,
    size_bytes=16384,
    operation="encrypt",
)
_PAIRS = {"boringssl": 24, "conscrypt": 16}
_WARMUP_NS = {"boringssl": 100 * _MS, "conscrypt": 1000 * _MS}


def _ops_per_s(launcher: Launcher, cell: Cell, core: int | None, watch: list[str]) -> float:
    verifier = Verifier(1)
    warmup_ns = _WARMUP_NS[cell.library]
    # Each sample spans a whole period of the sampler, so that the median cannot step round its cost.
    timing = Timing(
        warmup_min_ns=warmup_ns, warmup_max_ns=warmup_ns, batch_ns=2 * _MS, sample_ns=WATCH_NS, samples=3
    )
    job = {**cell_fields(cell), **verifier.inputs(cell).fields, **vars(timing)}
    transcript = launcher.run(cell.library, job | {"cpu": core, "watch": watch, "watch_ns": WATCH_NS}, 60)
    if not isinstance(transcript.end, Done):
        raise SystemExit(f"{cell}: {transcript.end}")
    verdict = verifier.verify(cell, transcript, lambda job: launcher.run(str(job["library"]), job, 60))
    if verdict.status != "ok" or len(transcript.readings) < 3 * len(watch):
        raise SystemExit(f"{cell}: {verdict.reason or 'the sampler did not run'}")
    return sorted(sample.ops * 1e9 / sample.wall_ns for sample in transcript.measured)[1]


def main(pairs: int | None = None) -> None:
    device = Workstation()
    launcher, core = Launcher(device), known(read_cpu(device).pick("big"))
    with tempfile.TemporaryDirectory() as folder:
        watch = [str(Path(folder) / f"sensor{number}") for number in range(_WATCHED_FILES)]
        for path in watch:
            Path(path).write_text("36500\n", encoding="utf-8")
        for library, count in _PAIRS.items():
            cell = replace(_CELL, library=library)
            ratios = []
            for pair in range(pairs or count):
                order = (True, False) if pair % 2 else (False, True)
                rate = {on: _ops_per_s(launcher, cell, core, watch if on else []) for on in order}
                ratios.append(rate[True] / rate[False])
            ratio = Estimate.of(ratios)
            figure = f"{ratio.value:.3f} ({ratio.low:.3f} to {ratio.high:.3f})"
            what = f"Throughput with the sampler over without, {library}"
            report(what, figure, "within 1%", abs(ratio.value - 1) <= 0.01)
    device.clean_up()


if __name__ == "__main__":
    main()
