"""How the tables hang together, read from the schema, so that merge, bundle and prune miss none."""

import contextlib
import functools
import graphlib
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from cryptobench.store.opening import SCHEMA

Role = Literal["shared", "history", "raw", "private", "lab"]
ROLES: Mapping[str, Role] = {
    # Used by many runs, and found by their one unique column.
    "cells": "shared",
    "methods": "shared",
    # Kept by prune, and published by bundle.
    "runs": "history",
    "devices": "history",
    "libraries": "history",
    "results": "history",
    "processes": "history",
    "energy": "history",
    "steps": "history",
    "rechecks": "history",
    # Dropped by prune.
    "samples": "raw",
    "readings": "raw",
    # Dropped by prune, and left out by bundle.
    "dumps": "private",
    # Kept by prune, and left out by bundle.
    "alerts": "lab",
}
"""Every table needs one."""

UNDECLARED_REFERENCES = {"processes": {"set_id": "processes"}}
"""Columns that hold a row's id without a foreign key."""


@dataclass(frozen=True)
class Table:
    name: str
    role: Role
    numbered: bool
    """Whether it has an `id` that the store hands out."""
    has_rowid: bool
    references: Mapping[str, str]
    """The table that each column points to."""
    unique_column: str | None

    @property
    def of_run(self) -> str:
        """An SQL condition for its rows that belong to, or are used by, the run `:run`."""
        if self.name == "runs":
            return "id = :run"
        if self.role == "shared":
            users = [
                f"SELECT {column} FROM {table.name} WHERE {table.of_run}"
                for table in tables().values()
                for column, target in table.references.items()
                if target == self.name
            ]
            return f"id IN ({' UNION '.join(users)})"
        for column, target in sorted(self.references.items(), key=lambda it: it[1] != "runs"):
            if target != self.name and (owner := tables()[target]).role != "shared":
                return f"{column} IN (SELECT id FROM {target} WHERE {owner.of_run})"
        raise AssertionError(f"no foreign key leads from {self.name} to a run")


@functools.cache
def tables() -> dict[str, Table]:
    """Each after those that it points to."""
    with contextlib.closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA.read_text(encoding="utf-8"))
        names = [name for (name,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = {name: _table(model, name) for name in names}
    graph = {name: set(table.references.values()) - {name} for name, table in found.items()}
    return {name: found[name] for name in graphlib.TopologicalSorter(graph).static_order()}


def _table(model: sqlite3.Connection, name: str) -> Table:
    assert name in ROLES, f"the table {name} has no role in store/relations.py"
    references = dict(model.execute('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [name]))
    keys = model.execute("SELECT name, type FROM pragma_table_info(?) WHERE pk", [name]).fetchall()
    unique = model.execute(
        "SELECT c.name FROM pragma_index_list(?) i, pragma_index_info(i.name) c WHERE origin = 'u'", [name]
    ).fetchall()
    (definition,) = model.execute("SELECT sql FROM sqlite_master WHERE name = ?", [name]).fetchone()
    return Table(
        name,
        ROLES[name],
        numbered=keys == [("id", "INTEGER")],
        has_rowid="WITHOUT ROWID" not in definition,
        references=references | UNDECLARED_REFERENCES.get(name, {}),
        unique_column=unique[0][0] if len(unique) == 1 else None,
    )
