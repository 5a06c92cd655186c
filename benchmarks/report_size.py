"""How the report's time, memory and size grow with the run. The figures in the stores are invented."""

import dataclasses
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.table import report
from cryptobench.study.load import load_study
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


def render(results_dir: Path) -> tuple[float, int]:
    """The seconds and the peak bytes of memory of `cryptobench report`, its start included."""
    program = "from cryptobench.cli import main; main()"
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-c", program, "report", "--results", str(results_dir)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"cryptobench report ended with {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        invent(small, 1)
        invent(large, GROWTH)
        before_s, _ = render(small)
        large_s, peak_bytes = render(large)
        small_s = (before_s + render(small)[0]) / 2
        html_mb = (small / "latest" / "index.html").stat().st_size / 1e6
    few, many, times = f"{RESULTS:,} results", f"{GROWTH * RESULTS:,} results", large_s / small_s
    report(f"report of {few}: time", f"{small_s:.1f} s", "20 s", small_s <= 20)
    report(f"report of {few}: HTML", f"{html_mb:.1f} MB", "under 10 MB", html_mb < 10)
    report(f"report of {many}: time", f"{times:.1f} times as long", f"{GROWTH} times", times <= GROWTH)
    report(f"report of {many}: memory", f"{peak_bytes / 1e6:.0f} MB", "under 1 GB", peak_bytes < 1e9)


if __name__ == "__main__":
    main()
