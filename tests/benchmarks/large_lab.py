"""The lab's page and the export of samples, on large stores of INVENTED figures."""

import contextlib
import sqlite3
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from cryptobench.devices.device import DeviceInfo
from cryptobench.locations import store_file
from cryptobench.report.write import write_lab_page
from cryptobench.store.records import Run
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report

_COPY_FIRST_NIGHT = """
    INSERT INTO results (run, device_id, study, benchmark, cell_id, method_id)
    SELECT ?, device_id, study, benchmark, cell_id, method_id FROM results WHERE run = ?"""
_INVENT_FIGURES = """
    UPDATE results SET status = 'ok', reason = NULL, processes = 6,
        ns_per_op = cell_id * (1000 + abs(random() % 50)), flags = iif(random() % 20, NULL, 'hot');
    INSERT INTO steps SELECT id, 1.1, 'a system update', NULL FROM results WHERE id % 1009 = 0;
    INSERT INTO alerts (run, kind, device_id, device_name, result_id, text, delivered_at)
    SELECT run, 'regression', device_id, device_id, id, 'REGRESSION', run FROM results WHERE id % 1009 = 0;"""
_INVENT_SAMPLES = """
    WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 9)
    INSERT INTO processes (result_id, purpose, started_at, state)
    SELECT id, 'timing', run, 'verified' FROM results, counter;
    WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 99)
    INSERT INTO samples (process_id, position, phase, start_ns, ops, wall_ns, cpu_ns, checksum)
    SELECT id, n, 'measure', n * 20000000, 977, 20000000 + random() % 99999, 19999999, 0
    FROM processes CROSS JOIN counter;"""


def invent(folder: Path, *, phones: int, nights: int, cells: int, script: str = "") -> None:
    days = [str(date(2025, 1, 1) + timedelta(night)) for night in range(nights)]
    hashes = [Cell(library="openssl", algorithm="MD5", operation="hash", size_bytes=n) for n in range(cells)]
    planned = [PlannedCell("s", "b", cell, Method()) for cell in hashes]
    infos = [
        DeviceInfo(serial=f"{n}", device_id=f"{n}", kind="phone", model=f"Made up {n}", fingerprint="1")
        for n in range(phones)
    ]
    with Store.open(folder, create=True) as store, store.write.together():
        for day in days:
            run = Run(
                id=day, name="", started_at=f"{day}T03:00:00+00:00", state="complete", mode="default", seed=0,
                command="", config_digest="", config_sources="{}", presentation="{}", tool_version="",
            )  # fmt: skip
            store.write.run(run)
            for info in infos:
                store.write.device(day, info, info.model)
        for info in infos:
            store.write.pending(days[0], info.device_id, planned)
    with contextlib.closing(sqlite3.connect(store_file(folder))) as connection:
        connection.executemany(_COPY_FIRST_NIGHT, [(day, days[0]) for day in days[1:]])
        connection.executescript(_INVENT_FIGURES + script)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        invent(Path(folder), phones=16, nights=365, cells=200)
        cost = cost_of([sys.executable, "-m", "tests.benchmarks.large_lab", folder])
        size_mb = Path(folder, "index.html").stat().st_size / 1e6
    report(
        "the lab's page for 16 phones, 365 nights and 200 cells",
        f"{cost.wall_s:.1f} s, {cost.peak_mb:.0f} MB, a page of {size_mb:.1f} MB",
        "20 s, 500 MB, 10 MB",
        cost.wall_s < 20 and cost.peak_mb < 500 and size_mb < 10,
    )
    with tempfile.TemporaryDirectory() as folder:
        invent(Path(folder), phones=1, nights=1, cells=2000, script=_INVENT_SAMPLES)
        cost = cost_of([*COMMAND, "export", "--format", "samples", "--results", folder])
    figure, met = f"{cost.wall_s:.1f} s, {cost.peak_mb:.0f} MB", cost.wall_s < 30 and cost.peak_mb < 200
    report("exporting two million samples", figure, "30 s, 200 MB", met)


def render(folder: Path) -> None:
    with Store.open(folder) as store:
        write_lab_page(store, folder)


if __name__ == "__main__":
    render(Path(sys.argv[1])) if sys.argv[1:] else main()
