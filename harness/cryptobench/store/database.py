"""Statements and transactions on the store's one connection."""

import contextlib
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from cryptobench.errors import StoreError, UnreadableStoreError
from cryptobench.scratch import scratch_folder
from cryptobench.store import opening
from cryptobench.study.flags import flags_text

_BATCH_ROWS = 10_000
_MOST_PAGES_AT_A_TIME = 4096
_ROOM_FOR_A_PAGE = 32 << 10
_Values = Sequence[object] | Mapping[str, object]


class Database:
    """One connection, which threads take turns to use. Other processes may write the file too."""

    def __init__(self, path: Path, *, create: bool, foreign: bool = False) -> None:
        """A `foreign` store is never changed, not even by a migration."""
        self.path = path
        self._lock = threading.RLock()
        with contextlib.ExitStack() as resources, opening.naming_faults(path):
            if create:
                opening.create_if_absent(path)
            elif not path.is_file():
                raise UnreadableStoreError(f"{path}: no results yet. Start a run, or give --results DIR.")

            if opening.is_writable(path) and not foreign:
                self._connection = opening.open_in_place(path)
            elif foreign and (connection := opening.open_to_read(path)):
                self._connection = connection
            else:
                self._connection = opening.open_copy(path, resources.enter_context(scratch_folder()))
            resources.callback(self._connection.close)
            self._file = path.stat()
            self._resources = resources.pop_all()

    def close(self) -> None:
        with self._lock:
            self._resources.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another joins it."""
        with self._lock, opening.naming_faults(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._check_still_there()
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection

    @contextlib.contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads inside it see one state, whatever other processes write meanwhile."""
        with self._lock, opening.naming_faults(self.path):
            self._connection.execute("SAVEPOINT snapshot")
            try:
                yield
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("RELEASE snapshot")

    def check_thoroughly(self) -> None:
        with self._lock, opening.naming_faults(self.path):
            opening.check_thoroughly(self._connection, self.path)

    def has_free_pages(self) -> bool:
        return bool(self.rows("PRAGMA freelist_count")[0]["freelist_count"])

    def release_free_pages(self) -> None:
        """Give them back to the disk, in steps that need little room. An older store needs `compact`."""
        with self._lock, opening.naming_faults(self.path):
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            while self.has_free_pages() and self.rows("PRAGMA auto_vacuum")[0]["auto_vacuum"]:
                pages = min(_MOST_PAGES_AT_A_TIME, 1 + shutil.disk_usage(self.path).free // _ROOM_FOR_A_PAGE)
                self._connection.executescript(
                    f"PRAGMA incremental_vacuum({pages}); PRAGMA wal_checkpoint(PASSIVE)"
                )

    def compact(self) -> None:
        """Write the file anew, which needs room for a copy of what it holds."""
        with self._lock, opening.naming_faults(self.path):
            self._connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")

    def insert(self, table: str, row: Mapping[str, object], *, on_conflict: str = "ABORT") -> int:
        marks = ", ".join("?" * len(row))
        with self.transaction() as connection:
            statement = f"INSERT OR {on_conflict} INTO {table} ({', '.join(row)}) VALUES ({marks})"
            return connection.execute(statement, _values(row)).lastrowid or 0

    def update(self, table: str, row: Mapping[str, object], **where: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in row)
        match = " AND ".join(f"{column} = ?" for column in where)
        with self.transaction() as connection:
            connection.execute(f"UPDATE {table} SET {changes} WHERE {match}", _values(row) + _values(where))

    def rows(self, query: str, values: _Values = ()) -> list[dict[str, Any]]:
        columns, rows = self._fetch(query, values)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def frame(self, query: str, values: _Values = ()) -> pd.DataFrame:
        columns, rows = self._fetch(query, values)
        return pd.DataFrame.from_records(rows, columns=columns)

    def stream(self, query: str, values: _Values = ()) -> Iterator[list[tuple[Any, ...]]]:
        """The rows in batches, for more than memory should hold."""
        with self._lock, opening.naming_faults(self.path):
            cursor = self._connection.execute(query, values)
            while batch := cursor.fetchmany(_BATCH_ROWS):
                yield batch

    def _check_still_there(self) -> None:
        """SQLite goes on writing to a file that has been deleted."""
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        raise StoreError(
            f"{self.path} was deleted, moved or replaced while in use, so nothing more can be stored. "
            "If it was moved, `run --resume` with its new --results goes on."
        )

    def _fetch(self, query: str, values: _Values) -> tuple[list[str], list[tuple[Any, ...]]]:
        with self._lock, opening.naming_faults(self.path):
            cursor = self._connection.execute(query, values)
            return [column[0] for column in cursor.description], cursor.fetchall()


def _values(row: Mapping[str, object]) -> list[object]:
    return [_value(value) for value in row.values()]


def _value(value: object) -> object:
    if isinstance(value, frozenset):
        return flags_text(value) or None
    # File names and arguments that are not UTF-8 reach Python as lone surrogates.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
