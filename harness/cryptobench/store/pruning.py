"""Dropping what is large and what history does not need."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import DiskFullError
from cryptobench.locations import store_file
from cryptobench.store import opening
from cryptobench.store.copying import delete_run
from cryptobench.store.database import Database
from cryptobench.store.records import Run
from cryptobench.store.relations import Role, tables
from cryptobench.store.store import Store
from cryptobench.store.writer import now

_DROPPED: tuple[Role, ...] = ("raw", "private")
_ROWS_IN_A_PIECE = 200


def older_runs(runs: Sequence[Run], keep: int) -> list[Run]:
    """All but the latest `keep`, and but any that is running. Trials are counted apart."""
    kinds = ([run.id for run in reversed(runs) if run.is_trial == trials] for trials in (False, True))
    kept = {run_id for newest_first in kinds for run_id in newest_first[:keep]}
    return [run for run in runs if run.id not in kept and run.state != "running"]


def runs_in(results_dir: Path) -> list[Run]:
    """Also on a disk that is too full to open the store."""
    try:
        with Store.open(results_dir) as store:
            return store.runs()
    except DiskFullError:
        return [Run(**row) for row in opening.stored_runs(store_file(results_dir))]


def prune(store: Store, runs: Sequence[Run]) -> bool:
    """A run at a time, so that a full disk soon has room and a run that shares the store is not held up.

    Whether the file has shrunk. If not, later runs fill its free pages.
    """
    database = store.database
    # A kill may have stopped `_prune_in_pieces` in the run that was pruned last.
    last = database.rows(
        "SELECT id FROM runs WHERE pruned_at NOT NULL ORDER BY pruned_at DESC, rowid DESC LIMIT 1"
    )
    for run_id in dict.fromkeys([*(row["id"] for row in last), *(run.id for run in runs)]):
        try:
            with database.transaction() as connection:
                delete_run(connection, run_id, _DROPPED)
                database.update("runs", {"pruned_at": now()}, id=run_id)
        except DiskFullError:
            _prune_in_pieces(database, run_id)
        database.release_free_pages()
    # A store that an earlier version made must be written anew, which locks it for long.
    if database.has_free_pages() and not any(run.state == "running" for run in store.runs()):
        with contextlib.suppress(DiskFullError):
            database.compact()
    return not database.has_free_pages()


def _prune_in_pieces(database: Database, run_id: str) -> None:
    """What is deleted in one transaction passes through the log, which a full disk cannot hold."""
    database.release_free_pages()
    database.update("runs", {"pruned_at": now()}, id=run_id)
    for table in (it for it in tables().values() if it.role in _DROPPED):
        key = "rowid" if table.has_rowid else "process_id, position"
        some = f"SELECT {key} FROM {table.name} WHERE {table.of_run} LIMIT {_ROWS_IN_A_PIECE}"
        while database.rows(some, {"run": run_id}):
            with database.transaction() as connection:
                connection.execute(f"DELETE FROM {table.name} WHERE ({key}) IN ({some})", {"run": run_id})
            database.release_free_pages()
