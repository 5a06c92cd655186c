"""Judging a night against 365 nights of 2,000 cells."""

import contextlib
import sqlite3
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from cryptobench.analysis import check
from cryptobench.analysis.nights import LOOK_BACK
from cryptobench.devices.device import DeviceInfo
from cryptobench.locations import store_file
from cryptobench.store.records import Run
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.benchmarks.product import cost_of
from tests.benchmarks.table import report

NIGHTS, CELLS = 366, 2000
PHONE = DeviceInfo(serial="1", device_id="1", kind="phone", model="made up", fingerprint="1")
_COPY_FIRST_NIGHT = f"""
    INSERT INTO results (run, device_id, study, benchmark, cell_id, method_id)
    SELECT ?, device_id, study, benchmark, cell_id, method_id FROM results WHERE id <= {CELLS}"""
_INVENT_FIGURES = """
    UPDATE results SET status = 'ok', reason = NULL, processes = 6, ns_per_op = 1000 + abs(random() % 50);
    INSERT INTO processes (result_id, purpose, started_at, state)
    SELECT results.id, 'timing', started_at, 'verified' FROM results JOIN runs ON runs.id = run;"""


def invent(folder: Path) -> None:
    days = [str(date(2025, 1, 1) + timedelta(night)) for night in range(NIGHTS)]
    cells = [Cell(library="openssl", algorithm="MD5", operation="hash", size_bytes=n) for n in range(CELLS)]
    with Store.open(folder, create=True) as store:
        for day in days:
            texts = dict.fromkeys(("name", "command", "config_digest", "config_sources", "presentation"), "")
            at = f"{day}T03:00:00+00:00"
            store.write.run(Run(id=day, started_at=at, mode="default", seed=0, tool_version="", **texts))  # type: ignore[arg-type]
            store.write.device(day, PHONE, PHONE.model)
        store.write.pending(
            days[0], PHONE.device_id, [PlannedCell("s", "b", cell, Method()) for cell in cells]
        )
    with contextlib.closing(sqlite3.connect(store_file(folder))) as connection:
        connection.executemany(_COPY_FIRST_NIGHT, [(day,) for day in days[1:]])
        connection.executescript(_INVENT_FIGURES)


def judge(folder: Path) -> None:
    with Store.open(folder) as store:
        run_id = store.load().run.id
        screening = check.screen(store.history(run_id, limit=LOOK_BACK + 1), run_id)
    check.confirm(screening, dict.fromkeys(screening.suspects, 1000.0))
    if screening.judged != CELLS:
        raise SystemExit(f"judged {screening.judged} of {CELLS} cells")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        invent(Path(folder))
        cost = cost_of([sys.executable, "-m", "tests.benchmarks.long_history", folder])
    figure, met = f"{cost.wall_s:.1f} s, {cost.peak_mb:.0f} MB", cost.wall_s < 10 and cost.peak_mb < 1000
    report("judging a night against 365 nights of 2,000 cells", figure, "10 s, 1 GB", met)


if __name__ == "__main__":
    judge(Path(sys.argv[1])) if sys.argv[1:] else main()
