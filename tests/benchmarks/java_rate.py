"""The Java payload's rate against JMH's, on the same JVM, options, core, providers and work.

Other guests of a virtual machine slow a process by up to half, and never speed it up. So the target is
judged on undisturbed times. The mean over all processes is printed beside it, with its interval.
"""

import argparse
import functools
import json
import os
import shutil
import statistics
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cryptobench.analysis.estimate import Estimate
from cryptobench.devices.host import Workstation
from cryptobench.payload.cache import cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.java import JVM_OPTIONS
from cryptobench.payload.jdk import jdk_home, run_maven
from cryptobench.payload.job import Job, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Transcript
from cryptobench.payload.provide import provide
from cryptobench.proof.verify import Verifier
from cryptobench.runner.pace import pace_of
from cryptobench.runner.timings import timing_for
from cryptobench.study import libraries
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from tests.benchmarks.pairs import interleave, measuring_core
from tests.benchmarks.table import report

LIBRARIES = ("sunjce", "conscrypt", "bouncycastle")
SIZES_BYTES = (64, 16 << 10)
TOLERANCE = 0.05
_DEADLINE_S = 120
_VERIFIER = Verifier(seed=1)
# A longer warm-up than the payload's, so that a payload that stops warming too early shows.
_JMH_WARMUP = ("-wi", "10", "-w", "150ms")
_JMH_TIMING = ("-f", "1", *_JMH_WARMUP, "-i", "10", "-r", "20ms", "-bm", "avgt", "-tu", "ns")


def build_jmh() -> list[Path]:
    project = Path(__file__).with_name("jmh")

    def fill(folder: Path) -> None:
        shutil.copytree(project, folder, dirs_exist_ok=True)
        run_maven(folder, ["compile", "dependency:copy-dependencies"])

    target = cached("jmh", [project], fill, lambda _: None) / "target"
    return [target / "classes", *sorted((target / "dependency").glob("*.jar"))]


def jmh_samples_ns(cell: Cell, class_path: list[Path]) -> list[float]:
    java = [str(jdk_home() / "bin" / "java"), "-cp", os.pathsep.join(map(str, class_path))]
    values = {"library": cell.library, "size": cell.size_bytes, "pool": _VERIFIER.inputs(cell).pool}
    values["cpu"] = measuring_core()
    parameters = [word for name, value in values.items() for word in ("-p", f"{name}={value}")]
    options = ["-jvmArgs", " ".join(JVM_OPTIONS), "-foe", "true", *_JMH_TIMING, *parameters]
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.json"
        run_tool([*java, "org.openjdk.jmh.Main", *options, "-rf", "json", "-rff", str(result)])
        return list(json.loads(result.read_text(encoding="utf-8"))[0]["primaryMetric"]["rawData"][0])


def payload_samples_ns(cell: Cell, launcher: Launcher) -> list[float]:
    """One verified process, timed as a run's default method times it."""

    def run(fields: Job) -> Transcript:
        return launcher.run(str(fields["library"]), fields, _DEADLINE_S)

    timing = timing_for(Method(), pace_of(libraries.library(cell.library), on_workstation=True), quick=False)
    transcript = run(
        {**cell_fields(cell), **_VERIFIER.inputs(cell).fields, **timing.fields, "cpu": measuring_core()}
    )
    verdict = _VERIFIER.verify(cell, transcript, run)
    if verdict.status != "ok":
        raise SystemExit(f"{cell} is {verdict.status}: {verdict.reason}")
    return [sample.wall_ns / sample.ops for sample in transcript.measured]


def undisturbed_ns(processes: Sequence[list[float]]) -> float:
    """The lower quartile of the processes' fastest samples."""
    return statistics.quantiles(map(min, processes), n=4)[0]


def compare(cell: Cell, pairs: list[tuple[list[float], list[float]]]) -> None:
    ours, theirs = zip(*pairs, strict=True)
    our_ns, their_ns = undisturbed_ns(ours), undisturbed_ns(theirs)
    ratio = their_ns / our_ns
    mean = Estimate.of([statistics.median(their) / statistics.median(our) for our, their in pairs])
    report(
        f"Java rate against JMH: {cell.library} AES-128-GCM, {cell.size_bytes} bytes",
        f"{ratio:.3f} undisturbed ({our_ns:,.0f} ns against {their_ns:,.0f} ns); "
        f"mean {mean.value:.3f} ({mean.low:.3f} to {mean.high:.3f}, {len(pairs)} pairs)",
        f"within {TOLERANCE:.0%}",
        abs(ratio - 1) <= TOLERANCE,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forks", type=int, default=25, help="processes of each kind, for each cell")
    forks = parser.parse_args().forks

    class_path = [*build_jmh(), *provide("java", "jvm").files[1:]]
    gcm = partial(Cell, algorithm="AES", mode="GCM", padding="NoPadding", operation="encrypt")
    cells = [
        gcm(library=library, key_bits=128, aad_bytes=0, size_bytes=size_bytes)
        for library in LIBRARIES
        for size_bytes in SIZES_BYTES
    ]
    workstation = Workstation()
    launcher = Launcher(workstation)
    try:
        for cell in cells:
            ours = functools.partial(payload_samples_ns, cell, launcher)
            compare(cell, interleave(ours, functools.partial(jmh_samples_ns, cell, class_path), forks))
    finally:
        workstation.clean_up()


if __name__ == "__main__":
    main()
