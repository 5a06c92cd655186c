"""A small study, and looks into the store that do not go through cryptobench."""

import contextlib
import sqlite3

TWO_CELLS = """
name: small
method: {max_time: 0.1s}
benchmarks:
  - {name: gcm, library: boringssl, algorithm: AES-128-GCM, size: [64, 1 KiB]}
"""


def write_config(folder, text=TWO_CELLS):
    path = folder / "study.yaml"
    path.write_text(text, encoding="utf-8")
    return path


def query(folder, sql):
    path = folder / "reports/results.db"
    if not path.exists():
        return []
    with contextlib.closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def samples(folder):
    return set(query(folder, "SELECT process_id, position, start_ns, ops, wall_ns FROM samples"))


def verified_processes(folder):
    return len(query(folder, "SELECT 1 FROM processes WHERE state = 'verified'"))


def assert_complete(folder, stored_before=frozenset(), *, cells=2):
    """One finished run of TWO_CELLS, with no sample lost or stored twice."""
    assert query(folder, "SELECT state FROM runs") == [("complete",)]
    assert query(folder, "SELECT status, processes FROM results") == [("ok", 3)] * cells
    assert verified_processes(folder) == 3 * cells
    assert not query(folder, "SELECT 1 FROM processes WHERE state = 'running'")
    stored = samples(folder)
    assert stored_before <= stored
    assert len({row[2:] for row in stored}) == len(stored)
