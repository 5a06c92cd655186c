"""The studies' cells on the `pixel` test phone: their time against release 0.2's, and what sharing does.

A sample is a seeded few of a study's code paths, with all their sizes and keys, and without claims. Of a
study with energy, it is one cell of each path, since the release takes 100 s for each.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from cryptobench.analysis.grouping import grouped
from cryptobench.config.load import load_study
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.code_path import code_path
from cryptobench.study.study import PlannedCell
from tests.benchmarks.product import COMMAND, WITH_PHONES, cost_of, released
from tests.benchmarks.table import report

RELEASE = "63b9334"
STUDIES = ("salkanovic2021", "perez2018", "saraiva2019", "rachmat2019", "alenezi2020")
_AXES = ("library", "algorithm", "mode", "padding", "key_bits", "iterations", "operation", "accel")
_LARGEST_BYTES = 100 << 20


def sample(study: str, paths: int) -> list[PlannedCell]:
    cells = [it for it in load_study(f"{study}.yaml").cells if (it.cell.size_bytes or 0) <= _LARGEST_BYTES]
    by_operation = grouped(cells, lambda planned: planned.cell.operation).values()
    commonest = max(by_operation, key=len)
    by_path = list(grouped(commonest, lambda planned: code_path(planned.cell)).values())
    return [planned for own in random.Random(1).sample(by_path, min(paths, len(by_path))) for planned in own]


def benchmark_of(number: int, cell: Cell) -> dict[str, object]:
    axes = {name: getattr(cell, name) for name in (*_AXES, "aad_bytes")} | {"size": cell.size_bytes}
    return {"name": f"b{number}"} | {name: value for name, value in axes.items() if value is not None}


def run(command: Sequence[str], cells: Sequence[Cell], method: Mapping[str, object]) -> tuple[float, Path]:
    """Gives the time that it took, and its results folder."""
    folder = Path(tempfile.mkdtemp(dir=os.environ["STUDIES_SCRATCH"]))
    config = {"method": method, "benchmarks": [benchmark_of(*each) for each in enumerate(cells)]}
    (folder / "study.yaml").write_text(json.dumps(config), encoding="utf-8")
    arguments = ["run", "--config", str(folder / "study.yaml"), "--quiet", "--results", str(folder)]
    return cost_of([*command, *arguments]).wall_s, folder


def stored(folder: Path) -> RunData:
    with Store.open(folder) as store:
        return store.load()


def median_width(command: Sequence[str], folder: Path) -> float:
    """Of the ratios to the best, as that release itself gives them. One with no interval is the widest."""
    export = [*command, "export", "--format", "json", "--results", str(folder)]
    rows = json.loads(subprocess.run(export, capture_output=True, check=True).stdout)
    return float(
        statistics.median(
            (row["ratio_to_best_high"] or float("inf")) / row["ratio_to_best"] - 1
            for row in rows
            if row["ratio_to_best"] not in (None, 1)
        )
    )


def against_the_release(old: Sequence[str], study: str, paths: int) -> None:
    planned = sample(study, paths)
    cells, own = [it.cell for it in planned], planned[0].method
    if own.energy:
        cells = [alike[0] for alike in grouped(cells, code_path).values()]
    energy = {"energy": own.energy}
    method = {"max_time": f"{own.max_time_s}s", "share_processes": own.share_processes}
    method |= {"processes": own.processes or "auto"}
    (old_s, old_folder), (wall_s, folder) = run(old, cells, energy), run(COMMAND, cells, method | energy)
    old_width, width = median_width(old, old_folder), median_width(COMMAND, folder)
    report(
        f"{len(cells)} cells of {study}, against {RELEASE}",
        f"{wall_s:.0f} s against {old_s:.0f} s, ratios ±{width:.0%} against ±{old_width:.0%}",
        "A fifth, no wider",
        old_s >= 5 * wall_s and width <= old_width,
    )


def shared_against_fresh() -> None:
    """A machine's speed drifts, so each cell and its twin are rivals in one run, and share a scale."""
    cells = [it.cell for it in sample("salkanovic2021", 12) if (it.cell.size_bytes or 0) <= 10**6]
    cells = [cell for own in grouped(cells, code_path).values() for cell in own[:6]][:30]
    folder = Path(tempfile.mkdtemp(dir=os.environ["STUDIES_SCRATCH"]))
    benchmarks = [
        benchmark_of(number, cell) | {"name": f"{name}{number}", "method": {"share_processes": shares}}
        for name, shares in (("shared", True), ("fresh", False))
        for number, cell in enumerate(cells)
    ]
    config = {"method": {"max_time": "1s"}, "benchmarks": benchmarks}
    (folder / "study.yaml").write_text(json.dumps(config), encoding="utf-8")
    cost_of([*COMMAND, "run", "--config", str(folder / "study.yaml"), "--quiet", "--results", str(folder)])
    twins = grouped(stored(folder).measured, lambda result: result.cell).values()
    ratios = [(shared.ns_per_op or 0) / (fresh.ns_per_op or 0) for shared, fresh in twins]
    ratio, distance = statistics.median(ratios), statistics.median(abs(it - 1) for it in ratios)
    figure = f"median {ratio:.3f}; a cell's two figures differ by a median of {distance:.1%}"
    report(f"shared over fresh, {len(ratios)} cells", figure, "within 5%", abs(ratio - 1) <= 0.05)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paths", type=int, default=2)
    parser.add_argument("parts", nargs="*", default=[*STUDIES, "sharing"])
    arguments = parser.parse_args()
    if "STUDIES_SCRATCH" not in os.environ:
        with tempfile.TemporaryDirectory() as scratch, released(RELEASE) as old:
            # The phone's network reaches no package registry.
            for command in (old, COMMAND):
                cost_of([*command, "payload", "build", "--abi", "x86_64"])
            os.environ |= {"STUDIES_SCRATCH": scratch, "PHONE_PROFILE": "pixel"}
            subprocess.run(
                [WITH_PHONES, "1", sys.executable, "-m", "tests.benchmarks.studies", *sys.argv[1:]],
                check=True,
            )
        return
    with released(RELEASE) as old:
        for study in filter(STUDIES.__contains__, arguments.parts):
            against_the_release(old, study, arguments.paths)
    if "sharing" in arguments.parts:
        shared_against_fresh()


if __name__ == "__main__":
    main()
