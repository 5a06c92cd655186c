"""The store's rows as DataFrames."""

import dataclasses
import json
import typing

import pandas as pd

from cryptobench.store.database import Database
from cryptobench.store.records import Energy, Process, Result, Run
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import AXES

# A cell follows its input's content, so the file's path belongs to each result.
_CELL_COLUMNS = ", ".join(f"cells.{axis}" for axis in AXES if axis != "input")
_PROCESS_COLUMNS = ", ".join(f"processes.{name}" for name in typing.get_type_hints(Process))
_OPTIONAL_TYPES: dict[object, str] = {int | None: "Int64", float | None: "float64", float: "float64"}
_TYPES = {
    name: _OPTIONAL_TYPES[hint]
    for record in (Result, Process, Energy)
    for name, hint in typing.get_type_hints(record).items()
    if hint in _OPTIONAL_TYPES
}
_TYPES |= dict.fromkeys(("sdk", "cpu_ns", "allocated_bytes", "cycles", "instructions", "ran_on"), "Int64")
_TYPES |= dict.fromkeys(("value", "ratio", "step_ratio", "again_ns_per_op", "spent_s"), "float64")


def typed(frame: pd.DataFrame) -> pd.DataFrame:
    """Give each numeric column its type, even where it is all empty. No flags is the empty string."""
    frame = frame.astype({column: kind for column, kind in _TYPES.items() if column in frame})
    if "flags" in frame:
        frame["flags"] = frame["flags"].fillna("").astype(str)
    return frame


def _with_settled_presentation(run: Run) -> Run:
    stored = json.loads(run.presentation)
    if not any("written" in entry for key in ("tables", "claims") for entry in stored.get(key, ())):
        return run
    # The import brings pydantic, which is slow.
    from cryptobench.config.format_1 import settled_presentation

    return dataclasses.replace(run, presentation=settled_presentation(run.presentation))


def read_run(database: Database, run: Run) -> RunData:
    def frame(query: str) -> pd.DataFrame:
        return typed(database.frame(query, [run.id]))

    table = frame(f"""
        SELECT results.*, devices.serial AS device, devices.name AS device_name, devices.kind,
            devices.model, {_CELL_COLUMNS}, methods.settings AS method,
            NULLIF(cells.size_bytes, 0) * 1e9 / results.ns_per_op AS bytes_per_s
        FROM results JOIN devices USING (run, device_id)
        JOIN cells ON cells.id = cell_id JOIN methods ON methods.id = method_id
        WHERE run = ? ORDER BY results.id""")
    sustained = "purpose = 'sustained'"
    return RunData(
        run=_with_settled_presentation(run),
        table=table.rename(columns={"id": "result_id"}),
        devices=frame("SELECT * FROM devices WHERE run = ? ORDER BY rowid"),
        libraries=frame("SELECT * FROM libraries WHERE run = ? ORDER BY device_id, library"),
        processes=frame(f"""
            SELECT processes.id AS process_id, result_id, purpose, started_at, {_PROCESS_COLUMNS}
            FROM results JOIN processes ON result_id = results.id WHERE run = ? ORDER BY processes.id"""),
        energy=of_processes(database, run.id, "energy", order="source"),
        sustained_samples=of_processes(database, run.id, "samples", order="position", where=sustained),
        sustained_readings=of_processes(database, run.id, "readings", order="at_ns", where=sustained),
        steps=frame("SELECT steps.* FROM results JOIN steps ON result_id = results.id WHERE run = ?"),
        rails=frame("""
            SELECT DISTINCT result_id, substr(sensor, length('rail_w ') + 1) AS name
            FROM results JOIN processes ON result_id = results.id JOIN readings ON process_id = processes.id
            WHERE run = ? AND purpose = 'energy' AND sensor GLOB 'rail_w *'"""),
    )


def of_processes(
    database: Database, run_id: str, table: str, *, order: str, where: str = "TRUE"
) -> pd.DataFrame:
    """A run's rows of a table that belongs to processes, with their `result_id`, `purpose` and `state`."""
    query = f"""
        SELECT {table}.*, result_id, purpose, state
        FROM results JOIN processes ON result_id = results.id JOIN {table} ON process_id = processes.id
        WHERE run = ? AND {where} ORDER BY process_id, {order}"""
    return typed(database.frame(query, [run_id]))
