"""How much sooner `until: decided` answers, on the workstation.

Ten native rivals run against `precision: 2%`. Bundled cells run against the default method of release 0.1,
which takes over an hour; `--share` takes a seeded part of each.
"""

import argparse
import itertools
import json
import random
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.ranking import Rivalry
from cryptobench.config.load import load_study
from cryptobench.payload.commands import run_tool
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.work import work_of
from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report

FIRST_RELEASE = "86e78ae"
NATIVE = ["openssl", "boringssl", "mbedtls", "wolfcrypt", "cryptopp"]
TEN_RIVALS = {"name": "b", "library": NATIVE, "algorithm": ["AES-128-GCM", "ChaCha20-Poly1305"], "size": 1350}


@dataclass(frozen=True)
class Outcome:
    wall_s: float
    apart: set[tuple[Cell, Cell]]
    """The pairs that were told apart, the faster first."""
    pairs: int
    processes: int


def run(command: Sequence[str], config: dict[str, object]) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "study.yaml")
        path.write_text(json.dumps({"name": "study", **config}), encoding="utf-8")
        arguments = ["run", "--config", str(path), "--device", "host", "--quiet"]
        cost_of([*command, *arguments, "--quick", "--results", Path(folder, "to-build")])
        cost = cost_of([*command, *arguments, "--results", folder])
        with Store.open(Path(folder)) as store:
            data = store.load()

    rivalry = Rivalry(data)
    groups = grouped(data.measured, work_of).values()
    pairs = [pair for group in groups for pair in itertools.permutations(group, 2)]
    apart = {(one.cell, other.cell) for one, other in pairs if (rivalry.ratio(one, other).high or 1) < 1}
    return Outcome(cost.wall_s, apart, len(pairs) // 2, len(data.processes))


def compared(ours: Outcome, theirs: Outcome) -> str:
    return (
        f"{theirs.wall_s / ours.wall_s:.1f} times sooner ({ours.wall_s:.0f} s against {theirs.wall_s:.0f} s, "
        f"{ours.processes} processes against {theirs.processes}); of {ours.pairs} pairs, {len(ours.apart)} "
        f"told apart against {len(theirs.apart)}, {len(reversed_pairs(ours, theirs))} in the other order"
    )


def reversed_pairs(ours: Outcome, theirs: Outcome) -> set[tuple[Cell, Cell]]:
    return {(faster, slower) for faster, slower in ours.apart if (slower, faster) in theirs.apart}


def ten_rivals() -> None:
    ours = run(COMMAND, {"benchmarks": [TEN_RIVALS]})
    precise = run(COMMAND, {"benchmarks": [TEN_RIVALS], "method": {"precision": "2%"}})
    is_met = precise.wall_s >= 5 * ours.wall_s and not reversed_pairs(ours, precise)
    report("ten native rivals", compared(ours, precise), "5 times, none in the other order", is_met)


def benchmark_of(number: int, cell: Cell) -> dict[str, object]:
    names = ("library", "algorithm", "mode", "padding", "key_bits", "iterations", "operation", "accel")
    axes = {name: getattr(cell, name) for name in (*names, "aad_bytes")} | {"size": cell.size_bytes}
    return {"name": f"b{number}"} | {name: value for name, value in axes.items() if value is not None}


def against_first_release(release: Path, cells: Sequence[Cell], share: float) -> tuple[Outcome, Outcome]:
    chosen = random.Random(1).sample(list(cells), round(share * len(cells)))
    config: dict[str, object] = {"benchmarks": [benchmark_of(*each) for each in enumerate(chosen)]}
    released = ["env", f"PYTHONPATH={release / 'harness'}", sys.executable, "-m", "cryptobench"]
    return run(COMMAND, config), run(released, config)


def cells_of(config: Path) -> list[Cell]:
    return list(dict.fromkeys(planned.cell for planned in load_study(str(config)).cells))


def modern(release: Path, share: float) -> None:
    cells = [cell for cell in cells_of(release / "configs/modern.yaml") if cell.size_bytes == 1350]
    ours, theirs = against_first_release(release, cells, share)
    is_met = theirs.wall_s >= 3 * ours.wall_s and len(ours.apart) >= len(theirs.apart)
    report(
        f"{share:.0%} of modern.yaml at 1350 bytes", compared(ours, theirs), "3 times, as many pairs", is_met
    )


def paper(release: Path, share: float) -> None:
    cells = [cell for cell in cells_of(release / "configs/paper.yaml") if (cell.size_bytes or 0) <= 10**7]
    ours, theirs = against_first_release(release, cells, share / 10)
    what = f"{share / 10:.1%} of paper.yaml up to 10 MB"
    report(what, compared(ours, theirs), "2 times", theirs.wall_s >= 2 * ours.wall_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("parts", nargs="*", default=["ten", "modern", "paper"])
    arguments = parser.parse_args()
    if "ten" in arguments.parts:
        ten_rivals()
    with tempfile.TemporaryDirectory() as folder:
        run_tool(["git", "archive", "--output", f"{folder}/release.tar", FIRST_RELEASE])
        run_tool(["tar", "-xf", f"{folder}/release.tar", "-C", folder])
        for part in (modern, paper):
            if part.__name__ in arguments.parts:
                part(Path(folder), arguments.share)


if __name__ == "__main__":
    main()
