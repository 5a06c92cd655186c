"""Taking in the runs of other results folders."""

import contextlib
import heapq
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from cryptobench.errors import UnreadableStoreError, UsageError
from cryptobench.locations import store_file
from cryptobench.store.copying import Row, copy_run, delete_run
from cryptobench.store.database import Database
from cryptobench.store.holdings import Holdings, MeterRows
from cryptobench.store.records import Run
from cryptobench.store.relations import ROLES
from cryptobench.store.store import Store

_RUNS_CHECKED_FOR_ONE_COPIED = 10
"""Checking a store in full takes time for all its runs. Rows that are copied are checked on their way."""


@dataclass
class Merged:
    """What came of one folder. Each mapping gives a run's id here, by its id there."""

    folder: Path
    added: dict[str, str] = field(default_factory=dict)
    updated: dict[str, str] = field(default_factory=dict)
    known: dict[str, str] = field(default_factory=dict)
    still_running: list[str] = field(default_factory=list)


def merge(folders: Sequence[Path], results_dir: Path) -> list[Merged]:
    """All or nothing. The folders are only read."""
    with contextlib.ExitStack() as stack:
        sources = [stack.enter_context(_source(folder, results_dir)) for folder in folders]
        target = stack.enter_context(Store.open(results_dir, create=True))
        for source in sources:
            stack.enter_context(source.database.snapshot())
        theirs, ours = list(map(Holdings, sources)), Holdings(target)
        for it in theirs:
            new_runs = sum(ours.twin_of(run, it) is None for run in it.runs)
            if new_runs * _RUNS_CHECKED_FOR_ONE_COPIED >= len(it.runs):
                it.store.database.check_thoroughly()
        with target.write.together():
            return [_merge(folder, it, Holdings(target)) for folder, it in zip(folders, theirs, strict=True)]


def _source(folder: Path, results_dir: Path) -> Store:
    path = store_file(folder)
    if not path.is_file():
        raise UnreadableStoreError(f"{folder} is no results folder: it has no {path.name}.")
    if store_file(results_dir).exists() and path.samefile(store_file(results_dir)):
        raise UsageError(f"{folder} is the folder to merge into. Give another --results DIR.")
    return Store(Database(path, create=False, foreign=True))


def _merge(folder: Path, theirs: Holdings, ours: Holdings) -> Merged:
    merged, target = Merged(folder), ours.store
    taken = {run.id for run in ours.runs}
    in_place = set(taken)
    for run in theirs.runs:
        twin = ours.twin_of(run, theirs)
        if run.state == "running":
            merged.still_running.append(run.id)
        elif twin is None:
            ids = itertools.chain([run.id], (f"{run.id}-{number}" for number in itertools.count(2)))
            merged.added[run.id] = new_id = next(id for id in ids if id not in taken)
            taken.add(new_id)
            _copy(theirs.store, run, target, new_id)
        elif _supersedes(theirs, run, ours, twin):
            with target.database.transaction() as connection:
                delete_run(connection, twin.id, set(ROLES.values()) - {"shared"})
            _copy(theirs.store, run, target, twin.id)
            _add_joules(target, twin.id, ours.joules(twin), theirs.joules(run), overwrite=False)
            _mark_delivered(target, twin.id, ours.delivered(twin))
            in_place.discard(twin.id)
            merged.updated[run.id] = twin.id
        else:
            # A bundle is a copy from some earlier time, and must not undo what was corrected since.
            overwrite = ours.is_bundled(twin) or not theirs.is_bundled(run)
            has_news = _add_joules(
                target, twin.id, theirs.joules(run), ours.joules(twin), overwrite=overwrite
            )
            if theirs.delivered(run).keys() - ours.delivered(twin).keys():
                _mark_delivered(target, twin.id, theirs.delivered(run))
            (merged.updated if has_news else merged.known)[run.id] = twin.id
    if merged.added or merged.updated:
        _put_in_order(target, in_place)
    return merged


def _supersedes(theirs: Holdings, run: Run, ours: Holdings, twin: Run) -> bool:
    """Whether it is the original of our bundle, or was resumed there since it was last merged."""
    if theirs.is_bundled(run) != ours.is_bundled(twin):
        return ours.is_bundled(twin)
    return twin.state in ("incomplete", "interrupted") and theirs.progress(run) > ours.progress(twin)


def _copy(source: Store, run: Run, target: Store, new_id: str) -> None:
    changes = {"state": run.state, "first_id": run.first_id or (None if new_id == run.id else run.id)}

    def change(table: str, row: Row) -> Row:
        return row | changes if table == "runs" else row

    copy_run(source.database, target.database, run.id, new_id, change)


def _add_joules(target: Store, run_id: str, new: MeterRows, there: MeterRows, *, overwrite: bool) -> bool:
    """A meter's log is added after its run has ended. Whether any figure has changed."""
    news = {
        start: row
        for start, row in new.items()
        if start not in there or (overwrite and row["energy_j"] != there[start]["energy_j"])
    }
    query = """SELECT DISTINCT process_id, started_unix_s FROM results
        JOIN processes ON result_id = results.id JOIN energy ON process_id = processes.id WHERE run = ?"""
    windows = target.database.rows(query, [run_id]) if news else []
    changed = [news[it["started_unix_s"]] | it for it in windows if it["started_unix_s"] in news]
    for row in changed:
        target.database.insert("energy", row, on_conflict="REPLACE")
    return bool(changed)


def _mark_delivered(target: Store, run_id: str, moments: Mapping[tuple[str, str], str]) -> None:
    for (device_id, text), moment in moments.items():
        target.database.update("alerts", {"delivered_at": moment}, run=run_id, device_id=device_id, text=text)


def _put_in_order(target: Store, in_place: set[str]) -> None:
    """History and `latest` go by the order of the runs' rows."""
    runs = target.runs()
    own, new = [run for run in runs if run.id in in_place], [run for run in runs if run.id not in in_place]
    in_order = heapq.merge(own, new, key=lambda run: datetime.fromisoformat(run.started_at).timestamp())
    with target.database.transaction() as connection:
        connection.execute("UPDATE runs SET rowid = -rowid")
        places = [(place, run.id) for place, run in enumerate(in_order, start=1)]
        connection.executemany("UPDATE runs SET rowid = ? WHERE id = ?", places)
