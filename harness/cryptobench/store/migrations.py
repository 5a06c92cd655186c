"""Bringing an older store to today's format. Each step is frozen once its format is released."""

import json
import sqlite3
from collections.abc import Callable

_FORMAT_1_AXES = (
    "library", "algorithm", "mode", "padding", "key_bits", "iterations", "aad_bytes", "size_bytes",
    "operation", "accel", "core", "input",
)  # fmt: skip
_FORMAT_2_MEASUREMENTS = (
    "skin_start_c REAL",
    "cycles_per_op REAL",
    "instructions_per_op REAL",
    "counters_reason TEXT",
    "jit_thresholds TEXT",
)
_FORMAT_2_VERDICTS = (
    """CREATE TABLE rechecks (
        result_id INTEGER PRIMARY KEY REFERENCES results, ns_per_op REAL, no_verdict TEXT)""",
    """CREATE TABLE alerts (
        id INTEGER PRIMARY KEY, run TEXT NOT NULL REFERENCES runs, kind TEXT NOT NULL,
        device_id TEXT NOT NULL, device_name TEXT NOT NULL, result_id INTEGER REFERENCES results,
        text TEXT NOT NULL, delivered_at TEXT)""",
    "CREATE INDEX alerts_by_result ON alerts (result_id)",
)
_FORMAT_2_COLUMNS = {
    "runs": ("first_id TEXT", "pruned_at TEXT"),
    "devices": ("finished_at TEXT", "spent_s REAL"),
    "cells": ("memory_bytes INTEGER", "lanes INTEGER", "chunk_bytes INTEGER"),
    "results": (*_FORMAT_2_MEASUREMENTS, "input TEXT"),
    "processes": (*_FORMAT_2_MEASUREMENTS, "set_id INTEGER", "paired_ns_per_op REAL"),
    "libraries": ("base TEXT", "source_sha256 TEXT", "source_commit TEXT"),
    "energy": ("memory_j REAL", "started_unix_s REAL", "span_s REAL", "rest_unix_s REAL", "rest_s REAL"),
    "samples": ("ran_on INTEGER", "cycles INTEGER", "instructions INTEGER"),
}


def _from_format_1(connection: sqlite3.Connection) -> None:
    for table, columns in _FORMAT_2_COLUMNS.items():
        for column in columns:
            connection.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    for statement in _FORMAT_2_VERDICTS:
        connection.execute(statement)

    # Format 1 keyed a cell by the position of each axis.
    for cell_id, old_key in connection.execute("SELECT id, key FROM cells").fetchall():
        axes = zip(_FORMAT_1_AXES, json.loads(old_key), strict=True)
        key = json.dumps({axis: value for axis, value in axes if value is not None}, sort_keys=True)
        connection.execute("UPDATE cells SET key = ? WHERE id = ?", [key, cell_id])

    connection.execute(
        """UPDATE results SET input = (SELECT input FROM cells WHERE id = cell_id)
        WHERE cell_id IN (SELECT id FROM cells WHERE input IS NOT NULL)"""
    )

    # Format 1 kept tables and claims as the config wrote them. They stay so, under a key that says it.
    for run_id, text in connection.execute("SELECT id, presentation FROM runs").fetchall():
        presentation = json.loads(text)
        for entry in (*presentation.get("tables", ()), *presentation.get("claims", ())):
            entry["written"] = entry.pop("spec")
        connection.execute(
            "UPDATE runs SET presentation = ? WHERE id = ?", [json.dumps(presentation), run_id]
        )


_FORMAT_3 = (
    "ALTER TABLE devices ADD COLUMN checked_cells INTEGER",
    "ALTER TABLE devices ADD COLUMN art_module TEXT",
    "ALTER TABLE devices ADD COLUMN conscrypt_module TEXT",
    "ALTER TABLE rechecks ADD COLUMN ratio REAL",
    "ALTER TABLE steps ADD COLUMN remark TEXT",
    "ALTER TABLE results ADD COLUMN calls INTEGER",
    "ALTER TABLE results ADD COLUMN ns_per_op_p99 REAL",
    "ALTER TABLE cells ADD COLUMN function TEXT",
    "CREATE INDEX dumps_by_run ON dumps (run)",
    "CREATE INDEX alerts_by_run ON alerts (run)",
)


def _from_format_2(connection: sqlite3.Connection) -> None:
    for statement in _FORMAT_3:
        connection.execute(statement)


_STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1, 2: _from_format_2}
"""By the format that each starts from."""

FORMAT = max(_STEPS) + 1


def format_of(connection: sqlite3.Connection) -> int:
    (number,) = connection.execute("PRAGMA user_version").fetchone()
    return int(number)


def migrate(connection: sqlite3.Connection) -> None:
    """Call it inside a transaction."""
    for start in range(format_of(connection), FORMAT):
        _STEPS[start](connection)
    connection.execute(f"PRAGMA user_version = {FORMAT}")
