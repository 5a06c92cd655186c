"""Taking in the runs of other results folders."""

import contextlib
import heapq
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from cryptobench.errors import UnreadableStoreError, UsageError
from cryptobench.locations import store_file
from cryptobench.store.copying import Row, copy_run, delete_run
from cryptobench.store.database import Database
from cryptobench.store.records import Run
from cryptobench.store.relations import ROLES
from cryptobench.store.store import Store

_Identity = tuple[object, ...]


@dataclass
class Merged:
    """What came of one folder."""

    folder: Path
    added: dict[str, str] = field(default_factory=dict)
    """The new id, by the old."""
    known: dict[str, str] = field(default_factory=dict)
    still_running: list[str] = field(default_factory=list)


def merge(folders: Sequence[Path], results_dir: Path) -> list[Merged]:
    """All or nothing. The folders are only read, and all are checked before anything is written."""
    with contextlib.ExitStack() as stack:
        sources = [stack.enter_context(_source(folder, results_dir)) for folder in folders]
        target = stack.enter_context(Store.open(results_dir, create=True))
        with target.write.together():
            return [_merge(folder, it, target) for folder, it in zip(folders, sources, strict=True)]


def _source(folder: Path, results_dir: Path) -> Store:
    path = store_file(folder)
    if not path.is_file():
        raise UnreadableStoreError(f"{folder} is no results folder: it has no {path.name}.")
    if store_file(results_dir).exists() and path.samefile(store_file(results_dir)):
        raise UsageError(f"{folder} is the folder to merge into. Give another --results DIR.")
    return Store(Database(path, create=False, foreign=True))


def _merge(folder: Path, source: Store, target: Store) -> Merged:
    merged, ours, theirs = Merged(folder), _by_identity(target), _by_identity(source)
    own_ids = {run.id for run in target.runs()}
    for identity, run in theirs.items():
        known = ours.get(identity)
        if run.state == "running":
            merged.still_running.append(run.id)
        elif known and not _has_gone_further(source, run, target, known):
            merged.known[run.id] = known.id
        else:
            if known:
                own_ids.remove(known.id)
                with target.database.transaction() as connection:
                    delete_run(connection, known.id, set(ROLES.values()) - {"shared"})
            merged.added[run.id] = _add(source, run, target, known.id if known else run.id)
    if merged.added:
        _put_in_order(target, own_ids)
    return merged


def _by_identity(store: Store) -> dict[_Identity, Run]:
    """Two workstations can start one study in the same second, and so give their runs one id."""
    devices: dict[str, set[str]] = {}
    for it in store.attendances():
        devices.setdefault(it.run, set()).add(it.device_id)
    return {
        (run.first_id or run.id, run.started_at, run.seed, frozenset(devices.get(run.id, ()))): run
        for run in store.runs()
    }


def _has_gone_further(source: Store, theirs: Run, target: Store, ours: Run) -> bool:
    """Whether it was resumed there since it was last merged."""

    def progress(store: Store, run: Run) -> tuple[bool, int]:
        query = "SELECT count(*) AS n FROM results JOIN processes ON result_id = results.id WHERE run = ?"
        return run.state == "complete", store.database.rows(query, [run.id])[0]["n"]

    return ours.state in ("incomplete", "interrupted") and progress(source, theirs) > progress(target, ours)


def _add(source: Store, run: Run, target: Store, wanted_id: str) -> str:
    taken = {row["id"] for row in target.database.rows("SELECT id FROM runs")}
    ids = itertools.chain([wanted_id], (f"{wanted_id}-{number}" for number in itertools.count(2)))
    new_id = next(id for id in ids if id not in taken)
    changes = {"state": run.state, "first_id": run.first_id or (None if new_id == run.id else run.id)}

    def change(table: str, row: Row) -> Row:
        return row | changes if table == "runs" else row

    copy_run(source.database, target.database, run.id, new_id, change)
    return new_id


def _put_in_order(target: Store, own_ids: set[str]) -> None:
    """History and `latest` go by the order of the runs' rows."""
    runs = target.runs()
    own, new = [run for run in runs if run.id in own_ids], [run for run in runs if run.id not in own_ids]
    in_order = heapq.merge(own, new, key=lambda run: datetime.fromisoformat(run.started_at).timestamp())
    with target.database.transaction() as connection:
        connection.execute("UPDATE runs SET rowid = -rowid")
        places = [(place, run.id) for place, run in enumerate(in_order, start=1)]
        connection.executemany("UPDATE runs SET rowid = ? WHERE id = ?", places)
