"""Dropping what is large and what history does not need."""

from collections.abc import Sequence

from cryptobench.store.copying import delete_run
from cryptobench.store.records import Run
from cryptobench.store.store import Store
from cryptobench.store.writer import now


def older_runs(store: Store, keep: int) -> list[Run]:
    """All but the latest `keep`, and but any that is running."""
    runs = store.runs()
    return [run for run in runs[: max(0, len(runs) - keep)] if run.state != "running"]


def prune(store: Store, runs: Sequence[Run]) -> None:
    """A run at a time, so that the log stays small and a run that shares the store is not held up."""
    for run in runs:
        with store.database.transaction() as connection:
            delete_run(connection, run.id, ("raw", "private"))
            store.database.update("runs", {"pruned_at": now()}, id=run.id)
    # Compacting locks the store for long. Without it, later runs fill the freed pages.
    if not any(run.state == "running" for run in store.runs()):
        store.database.compact()
