"""The whole store at a glance, read in a way that bounds memory however many nights it holds."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cryptobench.store.store import Store
from cryptobench.study.cell import AXES, Cell

_VERDICTS = "LEFT JOIN steps ON steps.result_id = id LEFT JOIN rechecks ON rechecks.result_id = id"


class ResultRow(NamedTuple):
    result_id: int
    study: str
    benchmark: str
    cell_id: int
    method_id: int
    jit_thresholds: str | None
    status: str
    flags: str | None
    ns_per_op: float | None
    processes: int | None
    log_sd: float | None
    again_ns: float | None
    no_verdict: str | None
    step_ratio: float | None


class FindingRow(NamedTuple):
    """A result of which --check had something to say."""

    result_id: int
    run: str
    device_id: str
    study: str
    benchmark: str
    cell_id: int
    method_id: int
    jit_thresholds: str | None
    status: str
    reason: str | None
    ns_per_op: float | None
    again_ns: float | None
    first_ratio: float | None
    no_verdict: str | None
    step_ratio: float | None
    cause: str | None
    remark: str | None


def results_on_device(store: Store, device_id: str, run_ids: Sequence[str]) -> Iterator[list[ResultRow]]:
    """For each of the runs."""
    query = f"""SELECT id, study, benchmark, cell_id, method_id, jit_thresholds, status, flags,
            results.ns_per_op, processes, log_sd, rechecks.ns_per_op, no_verdict, steps.ratio
        FROM results {_VERDICTS} WHERE run = ? AND device_id = ?"""
    for run_id in run_ids:
        batches = store.database.stream(query, [run_id, device_id])
        yield [ResultRow._make(row) for batch in batches for row in batch]


def findings(store: Store, run_id: str | None = None) -> list[FindingRow]:
    """Of one run, or of all. A cell that has lost its figure has the JIT thresholds of its last one."""
    query = f"""SELECT id, run, device_id, study, benchmark, cell_id, method_id,
            iif(status = 'ok', jit_thresholds, (SELECT jit_thresholds FROM results past
                WHERE past.device_id = results.device_id AND past.cell_id = results.cell_id
                    AND past.status = 'ok' AND past.id < results.id ORDER BY past.id DESC LIMIT 1)),
            status, reason, results.ns_per_op, rechecks.ns_per_op, rechecks.ratio, no_verdict,
            steps.ratio, cause, remark
        FROM results {_VERDICTS}
        WHERE id IN (SELECT result_id FROM alerts UNION SELECT result_id FROM steps
            UNION SELECT result_id FROM rechecks WHERE no_verdict IS NOT NULL) AND coalesce(run = ?, TRUE)
        ORDER BY id"""
    return [FindingRow._make(row) for batch in store.database.stream(query, [run_id]) for row in batch]


def cells(store: Store) -> dict[int, Cell]:
    rows = store.database.rows("SELECT * FROM cells")
    return {row["id"]: Cell(**{axis: row[axis] for axis in AXES}) for row in rows}


def method_settings(store: Store) -> dict[int, str]:
    return {row["id"]: row["settings"] for row in store.database.rows("SELECT * FROM methods")}


def latest_devices(store: Store) -> dict[str, dict[str, Any]]:
    """Each device's row in its latest run, by its id."""
    query = "SELECT devices.* FROM devices JOIN runs ON runs.id = run ORDER BY runs.rowid, devices.rowid"
    return {row["device_id"]: row for row in store.database.rows(query)}
