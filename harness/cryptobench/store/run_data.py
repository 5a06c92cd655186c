"""One run, as DataFrames."""

import functools

import pandas as pd

from cryptobench.store.database import Database
from cryptobench.store.records import Run
from cryptobench.study.cell import AXES

CELL_COLUMNS = ", ".join(f"cells.{axis}" for axis in AXES)

_INTEGERS = (
    "key_bits", "iterations", "aad_bytes", "size_bytes", "processes", "peak_rss_bytes", "sdk", "cpu_ns",
    "allocated_bytes",
)  # fmt: skip
_REALS = (
    "ns_per_op", "ns_per_op_low", "ns_per_op_high", "log_sd", "cpu_ns_per_op", "cpu_percent", "first_op_ns",
    "allocated_bytes_per_op", "cpu_start_c", "cpu_end_c", "bytes_per_s", "duration_s", "window_s",
    "charge_mah", "energy_j", "value", "ratio", "step_ratio",
)  # fmt: skip


def typed(frame: pd.DataFrame) -> pd.DataFrame:
    """Give each numeric column its type, even where it is all empty. No flags is the empty string."""
    types = dict.fromkeys(_INTEGERS, "Int64") | dict.fromkeys(_REALS, "float64")
    frame = frame.astype({column: kind for column, kind in types.items() if column in frame})
    if "flags" in frame:
        frame["flags"] = frame["flags"].fillna("").astype(str)
    return frame


class RunData:
    """Each frame has the columns of its table in schema.sql, and is read on first use.

    `processes`, `samples`, `readings`, `energy` and `steps` join `results` by `result_id`.
    Only processes whose `state` is `verified` may stand behind a figure.
    """

    def __init__(self, database: Database, run: Run) -> None:
        self._database = database
        self.run = run

    @functools.cached_property
    def results(self) -> pd.DataFrame:
        """One row a device and cell, in the config's order.

        Adds the cell's axes, `result_id`, `device` (the serial), `device_name`, `kind`, `model`,
        `method` (JSON) and `bytes_per_s`.
        """
        return self._frame(f"""
            SELECT results.*, devices.serial AS device, devices.name AS device_name, devices.kind,
                devices.model, {CELL_COLUMNS}, methods.settings AS method,
                NULLIF(cells.size_bytes, 0) * 1e9 / results.ns_per_op AS bytes_per_s
            FROM results JOIN devices USING (run, device_id)
            JOIN cells ON cells.id = cell_id JOIN methods ON methods.id = method_id
            WHERE run = ? ORDER BY results.id""").rename(columns={"id": "result_id"})

    @functools.cached_property
    def devices(self) -> pd.DataFrame:
        return self._frame("SELECT * FROM devices WHERE run = ? ORDER BY rowid")

    @functools.cached_property
    def libraries(self) -> pd.DataFrame:
        return self._frame("SELECT * FROM libraries WHERE run = ? ORDER BY device_id, library")

    @functools.cached_property
    def processes(self) -> pd.DataFrame:
        """With `process_id`, and without the proofs."""
        return self._frame("""
            SELECT p.id AS process_id, result_id, purpose, started_at, state, p.reason, duration_s,
                p.provider, cpus, p.flags, p.ns_per_op, p.cpu_ns_per_op, p.cpu_percent, p.first_op_ns,
                p.peak_rss_bytes, p.allocated_bytes_per_op, p.cpu_start_c, p.cpu_end_c, p.temperature_source
            FROM results JOIN processes p ON result_id = results.id WHERE run = ? ORDER BY p.id""")

    @functools.cached_property
    def samples(self) -> pd.DataFrame:
        """With its process's `result_id`, `purpose` and `state`, as have `readings` and `energy`."""
        return self._of_processes("samples", "position")

    @functools.cached_property
    def sustained_samples(self) -> pd.DataFrame:
        """The samples of sustained runs alone, which spares reading all the others."""
        return self._of_processes("samples", "position", "purpose = 'sustained'")

    @functools.cached_property
    def readings(self) -> pd.DataFrame:
        return self._of_processes("readings", "at_ns")

    @functools.cached_property
    def energy(self) -> pd.DataFrame:
        return self._of_processes("energy", "source")

    @functools.cached_property
    def steps(self) -> pd.DataFrame:
        return self._frame("SELECT steps.* FROM results JOIN steps ON result_id = results.id WHERE run = ?")

    def _of_processes(self, table: str, order: str, condition: str = "1") -> pd.DataFrame:
        return self._frame(f"""
            SELECT {table}.*, result_id, purpose, state
            FROM results JOIN processes ON result_id = results.id JOIN {table} ON process_id = processes.id
            WHERE run = ? AND {condition} ORDER BY process_id, {order}""")

    def _frame(self, query: str) -> pd.DataFrame:
        return typed(self._database.frame(query, [self.run.id]))
