"""Copying one run from store to store, with new ids for its rows."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from typing import Any

from cryptobench.store.database import Database
from cryptobench.store.opening import damaged
from cryptobench.store.relations import Role, Table, tables

Row = dict[str, Any]
Change = Callable[[str, Row], Row]
"""Gets a table's name and one of its rows."""


def copy_run(
    source: Database,
    target: Database,
    run_id: str,
    new_id: str,
    change: Change,
    without: Collection[Role] = (),
) -> None:
    """In one transaction of the target."""
    new_ids: dict[str, dict[Any, Any]] = {"runs": {run_id: new_id}}
    # The inner one names the faults of writing. Each read names its own.
    with source.snapshot(), target.transaction() as connection:
        for table in tables().values():
            if table.role in without:
                continue
            columns = [
                it["name"] for it in target.rows("SELECT name FROM pragma_table_info(?)", [table.name])
            ]
            query = f"SELECT {', '.join(columns)} FROM {table.name} WHERE {table.of_run}"
            if table.numbered:
                query += " ORDER BY id"
                new_ids[table.name] = _fresh_ids(source, connection, table, run_id)
            elif table.has_rowid:
                query += " ORDER BY rowid"
            rows = (
                change(table.name, dict(zip(columns, values, strict=True)))
                for batch in source.stream(query, {"run": run_id})
                for values in batch
            )
            statement = f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
            connection.executemany(statement, _renumbered(rows, table, new_ids, source, target))


def delete_run(connection: sqlite3.Connection, run_id: str, roles: Collection[Role]) -> None:
    """Its rows of the tables with these roles."""
    for table in reversed(tables().values()):
        if table.role in roles:
            connection.execute(f"DELETE FROM {table.name} WHERE {table.of_run}", {"run": run_id})


def _fresh_ids(source: Database, target: sqlite3.Connection, table: Table, run_id: str) -> dict[int, int]:
    """In the old order, which the processes of a set rely on."""
    (highest,) = target.execute(f"SELECT coalesce(max(id), 0) FROM {table.name}").fetchone()
    old = source.rows(f"SELECT id FROM {table.name} WHERE {table.of_run} ORDER BY id", {"run": run_id})
    return {row["id"]: highest + number for number, row in enumerate(old, start=1)}


def _renumbered(
    rows: Iterator[Row], table: Table, new_ids: dict[str, dict[Any, Any]], source: Database, target: Database
) -> Iterator[Row]:
    for row in rows:
        if table.role == "shared":
            query = f"SELECT id FROM {table.name} WHERE {table.unique_column} = :{table.unique_column}"
            if known := target.rows(query, row):
                new_ids[table.name][row["id"]] = known[0]["id"]
                continue
        if table.name in new_ids:
            row["id"] = new_ids[table.name][row["id"]]
        for column, pointed_to in table.references.items():
            if row[column] is None:
                continue
            if row[column] not in new_ids[pointed_to]:
                raise damaged(source.path, f"a row of {table.name} belongs to no row of {pointed_to}")
            row[column] = new_ids[pointed_to][row[column]]
        yield row
