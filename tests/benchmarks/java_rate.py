"""The Java payload's rate against JMH's, on the same JVM, options, providers and work.

A payload and a JMH fork take turns on one core, so that both meet the same drift.
"""

import argparse
import json
import os
import shutil
import socket
import statistics
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from cryptobench.analysis.estimate import Estimate
from cryptobench.devices.host import Workstation
from cryptobench.payload.cache import cached
from cryptobench.payload.commands import run_tool
from cryptobench.payload.java import JVM_OPTIONS
from cryptobench.payload.jdk import jdk_home, run_maven
from cryptobench.payload.job import TurnPlan
from cryptobench.payload.provide import provide
from cryptobench.payload.session import Session, run_alone
from cryptobench.study import libraries
from cryptobench.study.cell import Cell
from tests.benchmarks.processes import DEADLINE_S, Bench, gcm, times_ns
from tests.benchmarks.table import report

LIBRARIES = ("sunjce", "conscrypt", "bouncycastle")
SIZES_BYTES = (64, 16 << 10)
TOLERANCE = 0.03
_TURNS = 40
_TURN_MS = 10
_TOKEN = "turn"
# A longer warm-up than the payload's, so that a payload that stops warming too early shows.
_JMH_WARMUP = ("-wi", "10", "-w", "150ms")
_JMH_TIMING = ("-f", "1", *_JMH_WARMUP, "-i", str(_TURNS), "-r", f"{_TURN_MS}ms", "-bm", "avgt", "-tu", "ns")


def build_jmh() -> list[Path]:
    project = Path(__file__).with_name("jmh")

    def fill(folder: Path) -> None:
        shutil.copytree(project, folder, dirs_exist_ok=True)
        run_maven(folder, ["compile", "dependency:copy-dependencies"])

    target = cached("jmh", [project], fill, lambda _: None) / "target"
    return [target / "classes", *sorted((target / "dependency").glob("*.jar"))]


def jmh_samples_ns(class_path: list[Path], values: Mapping[str, object]) -> list[float]:
    java = [str(jdk_home() / "bin" / "java"), "-cp", os.pathsep.join(map(str, class_path))]
    parameters = [word for name, value in values.items() for word in ("-p", f"{name}={value}")]
    options = ["-jvmArgs", " ".join(JVM_OPTIONS), "-foe", "true", *_JMH_TIMING, *parameters]
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.json"
        run_tool([*java, "org.openjdk.jmh.Main", *options, "-rf", "json", "-rff", str(result)])
        return list(json.loads(result.read_text(encoding="utf-8"))[0]["primaryMetric"]["rawData"][0])


def started(bench: Bench, cell: Cell) -> Session:
    runtime, job = bench.launcher.runtime(cell.library), bench.job(cell, in_turns=True)
    files = runtime.files(libraries.library(cell.library), bench.launcher.artifact(cell.library))
    command = runtime.command(bench.launcher.deploy(files), job)
    return Session(bench.device.start(command.argv, command.env), job, DEADLINE_S)


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def rate_over_jmhs(bench: Bench, cell: Cell, class_path: list[Path]) -> float:
    """The median over the turns of one payload and one fork."""
    with closing(started(bench, cell)) as session:
        for _ in ("first call", "warm-up"):
            session.listen_until_waiting(None)
            session.answer({})
        session.listen_until_waiting(None)
        assert session.waiting and session.waiting.port, session.transcript.end
        ours, theirs = session.waiting.port, free_port()
        session.answer(
            TurnPlan(token=_TOKEN, next=[theirs] * _TURNS + [0], turn_ns=_TURN_MS * 10**6, lead_in=True)
        )

        work = {"library": cell.library, "size": cell.size_bytes, "pool": bench.verifier.inputs(cell).pool}
        turns = {"cpu": bench.cores[0], "port": theirs, "rivalPort": ours, "token": _TOKEN}
        their_ns = jmh_samples_ns(class_path, work | turns)
        with socket.socket(type=socket.SOCK_DGRAM) as last_turn:
            last_turn.sendto(_TOKEN.encode(), ("127.0.0.1", ours))
        our_ns = times_ns(bench.verified(cell, run_alone(session)))
    return statistics.median(their / our for their, our in zip(their_ns, our_ns, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forks", type=int, default=12, help="processes of each kind, for each cell")
    forks = parser.parse_args().forks

    class_path = [*build_jmh(), *provide("java", "jvm").files[1:]]
    bench = Bench(Workstation())
    for cell in (gcm(library, size_bytes) for library in LIBRARIES for size_bytes in SIZES_BYTES):
        ratio = Estimate.of([rate_over_jmhs(bench, cell, class_path) for _ in range(forks)])
        report(
            f"Java rate over JMH's: {cell}",
            f"{ratio.value:.3f} ({ratio.low:.3f} to {ratio.high:.3f}, {forks} pairs)",
            f"within {TOLERANCE:.0%}",
            abs(ratio.value - 1) <= TOLERANCE,
        )
    bench.device.clean_up()


if __name__ == "__main__":
    main()
