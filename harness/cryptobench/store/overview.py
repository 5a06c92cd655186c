"""The whole store at a glance, read in a way that bounds memory however many nights it holds."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from cryptobench.store.store import Store
from cryptobench.study.cell import AXES, Cell


class ResultRow(NamedTuple):
    study: str
    benchmark: str
    cell_id: int
    method_id: int
    jit_thresholds: str | None
    status: str
    ns_per_op: float | None
    flags: str | None
    result_id: int


def results_on_device(store: Store, device_id: str, run_ids: Sequence[str]) -> Iterator[list[ResultRow]]:
    """For each of the runs."""
    query = """SELECT study, benchmark, cell_id, method_id, jit_thresholds, status, ns_per_op, flags, id
        FROM results WHERE run = ? AND device_id = ?"""
    for run_id in run_ids:
        yield [
            ResultRow._make(row)
            for batch in store.database.stream(query, [run_id, device_id])
            for row in batch
        ]


def cells(store: Store) -> dict[int, Cell]:
    rows = store.database.rows("SELECT * FROM cells")
    return {row["id"]: Cell(**{axis: row[axis] for axis in AXES}) for row in rows}


def method_settings(store: Store) -> dict[int, str]:
    return {row["id"]: row["settings"] for row in store.database.rows("SELECT * FROM methods")}


def steps(store: Store) -> dict[int, tuple[float, str | None]]:
    """The ratio and the cause, by result id."""
    return {
        row["result_id"]: (row["ratio"], row["cause"]) for row in store.database.rows("SELECT * FROM steps")
    }


def rechecked(store: Store) -> Collection[int]:
    """The results whose first figure a second measurement did not bear out."""
    query = "SELECT result_id FROM rechecks WHERE result_id NOT IN (SELECT result_id FROM steps)"
    return {row["result_id"] for row in store.database.rows(query)}


def latest_devices(store: Store) -> dict[str, dict[str, Any]]:
    """Each device's row in its latest run, by its id."""
    query = "SELECT devices.* FROM devices JOIN runs ON runs.id = run ORDER BY runs.rowid, devices.rowid"
    return {row["device_id"]: row for row in store.database.rows(query)}
