"""The Java payload's rate against JMH's, on the same JVM, options, providers and work."""

import argparse
import json
import os
import shutil
import statistics
import tempfile
from dataclasses import asdict
from pathlib import Path

from benchmarks.table import report
from cryptobench.devices.host import Workstation
from cryptobench.payload.cache import cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.java import JVM_OPTIONS
from cryptobench.payload.jdk import jdk_home, run_maven
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Fields, Transcript, cell_fields
from cryptobench.payload.provide import provide
from cryptobench.proof.verify import Verifier
from cryptobench.runner.timings import timing_for
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method

LIBRARIES = ("sunjce", "conscrypt", "bouncycastle")
SIZES_BYTES = (64, 16 << 10)
TOLERANCE = 0.05
_DEADLINE_S = 120
_VERIFIER = Verifier(seed=1)
# A longer warm-up than the payload's, so that a payload that stops warming too early shows.
_JMH_TIMING = ("-f", "1", "-wi", "4", "-w", "500ms", "-i", "2", "-r", "200ms", "-bm", "avgt", "-tu", "ns")


def build_jmh() -> list[Path]:
    project = Path(__file__).with_name("jmh")

    def fill(folder: Path) -> None:
        shutil.copytree(project, folder, dirs_exist_ok=True)
        run_maven(folder, ["compile", "dependency:copy-dependencies"])

    target = cached("jmh", [project], fill, lambda _: None) / "target"
    return [target / "classes", *sorted((target / "dependency").glob("*.jar"))]


def jmh_ns_per_op(cell: Cell, class_path: list[Path]) -> float:
    java = [str(jdk_home() / "bin" / "java"), "-cp", os.pathsep.join(map(str, class_path))]
    values = {"library": cell.library, "size": cell.size_bytes, "pool": _VERIFIER.inputs(cell).pool}
    parameters = [word for name, value in values.items() for word in ("-p", f"{name}={value}")]
    options = ["-jvmArgs", " ".join(JVM_OPTIONS), "-foe", "true", *_JMH_TIMING, *parameters]
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.json"
        run_tool([*java, "org.openjdk.jmh.Main", *options, "-rf", "json", "-rff", str(result)])
        return float(json.loads(result.read_text(encoding="utf-8"))[0]["primaryMetric"]["score"])


def payload_ns_per_op(cell: Cell, launcher: Launcher) -> float:
    """One verified process, timed as a run's default method times it."""

    def run(fields: Fields) -> Transcript:
        return launcher.run(str(fields["library"]), fields, _DEADLINE_S)

    timing = timing_for(cell, Method(), quick=False, on_workstation=True)
    transcript = run({**cell_fields(cell), **_VERIFIER.inputs(cell).fields, **asdict(timing)})
    verdict = _VERIFIER.verify(cell, transcript, run)
    if verdict.status != "ok":
        raise SystemExit(f"{cell} is {verdict.status}: {verdict.reason}")
    return sum(s.wall_ns for s in transcript.measured) / sum(s.ops for s in transcript.measured)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forks", type=int, default=5, help="processes of each kind, for each cell")
    forks = parser.parse_args().forks

    class_path = [*build_jmh(), *provide("java", "jvm").files[1:]]
    gcm = {"algorithm": "AES", "mode": "GCM", "padding": "NoPadding", "operation": "encrypt"}
    cells = [
        Cell(library=library, key_bits=128, iterations=None, aad_bytes=0, size_bytes=size_bytes, **gcm)
        for library in LIBRARIES
        for size_bytes in SIZES_BYTES
    ]
    ours: dict[Cell, list[float]] = {cell: [] for cell in cells}
    theirs: dict[Cell, list[float]] = {cell: [] for cell in cells}
    workstation = Workstation()
    launcher = Launcher(workstation)
    try:
        for _ in range(forks):
            for cell in cells:
                ours[cell].append(payload_ns_per_op(cell, launcher))
                theirs[cell].append(jmh_ns_per_op(cell, class_path))
    finally:
        workstation.clean_up()

    for cell in cells:
        our_ns, their_ns = statistics.median(ours[cell]), statistics.median(theirs[cell])
        ratio = their_ns / our_ns
        report(
            f"Java rate against JMH: {cell.library} AES-128-GCM, {cell.size_bytes} bytes",
            f"{ratio:.3f} ({our_ns:,.0f} ns against {their_ns:,.0f} ns, medians of {forks} processes)",
            f"within {TOLERANCE:.0%}",
            abs(ratio - 1) <= TOLERANCE,
        )


if __name__ == "__main__":
    main()
