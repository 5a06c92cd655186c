"""How the report's time, memory and size grow with the run. The figures in the stores are invented."""

import dataclasses
import tempfile
from pathlib import Path

from cryptobench.config.load import load_study
from tests.benchmarks.product import COMMAND, Cost, cost_of
from tests.benchmarks.table import report
from tests.report.synthetic import PHONE, Invention

RESULTS = 2000
GROWTH = 10


def invent(results_dir: Path, copies: int) -> None:
    """All five studies with their tables and claims, on two devices for each copy."""
    study = load_study("paper.yaml")
    count = RESULTS // 2
    cells = tuple(study.cells[n * len(study.cells) // count] for n in range(count))
    devices = [
        dataclasses.replace(PHONE, serial=f"S{n}", device_id=f"S{n}", model=f"Synthetic {n}")
        for n in range(2 * copies)
    ]
    Invention(devices=devices).add(results_dir, dataclasses.replace(study, cells=cells))


def render(results_dir: Path) -> Cost:
    return cost_of([*COMMAND, "report", "--results", results_dir])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        Invention().add(Path(scratch, "quick"), load_study("quick.yaml"))
        quick_s = min(render(Path(scratch, "quick")).wall_s for _ in range(3))
        report("report of quick.yaml: time", f"{quick_s:.1f} s", "5 s", quick_s <= 5)
        invent(small, 1)
        invent(large, GROWTH)
        before, grown, after = render(small), render(large), render(small)
        small_s = (before.wall_s + after.wall_s) / 2
        html_mb = (small / "latest" / "index.html").stat().st_size / 1e6
    few, many, times = f"{RESULTS:,} results", f"{GROWTH * RESULTS:,} results", grown.wall_s / small_s
    report(f"report of {few}: time", f"{small_s:.1f} s", "60 s", small_s <= 60)
    report(f"report of {few}: HTML", f"{html_mb:.1f} MB", "under 15 MB", html_mb < 15)
    report(f"report of {many}: time", f"{times:.1f} times as long", f"{GROWTH} times", times <= GROWTH)
    report(f"report of {many}: memory", f"{grown.peak_mb:.0f} MB", "under 1 GB", grown.peak_mb < 1000)


if __name__ == "__main__":
    main()
