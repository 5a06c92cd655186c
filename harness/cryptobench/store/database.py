"""The SQLite file: opening it safely, and turning its faults into messages."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock

from cryptobench import __version__
from cryptobench.errors import StoreError, UnreadableStoreError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"crbn")
_BUSY_TIMEOUT_S = 60
# Reading every page of a larger store would delay each command by seconds. Its damage shows on use.
_CHECK_UP_TO_BYTES = 64 << 20


class Database:
    """One connection, which threads take turns to use. Other processes may write the file too."""

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._faults():
            if create:
                self._create_if_absent()
            elif not path.is_file():
                raise UnreadableStoreError(f"{path}: no results yet. Start a run, or give --results DIR.")
            self._check()
            self._connection = self._connect("mode=rw")
            self._connection.execute("PRAGMA foreign_keys = ON")
            # In WAL mode this survives a kill; only a power cut can lose the last commits.
            self._connection.execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another joins it."""
        with self._lock, self._faults():
            if self._connection.in_transaction:
                yield self._connection
                return
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection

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

    def rows(self, query: str, values: Sequence[object] = ()) -> list[dict[str, Any]]:
        columns, rows = self._fetch(query, values)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def frame(self, query: str, values: Sequence[object] = ()) -> pd.DataFrame:
        columns, rows = self._fetch(query, values)
        return pd.DataFrame.from_records(rows, columns=columns)

    def _fetch(self, query: str, values: Sequence[object]) -> tuple[list[str], list[tuple[Any, ...]]]:
        with self._lock, self._faults():
            cursor = self._connection.execute(query, values)
            return [column[0] for column in cursor.description], cursor.fetchall()

    def _connect(self, options: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.path.resolve().as_uri()}?{options}",
            uri=True,
            timeout=_BUSY_TIMEOUT_S,
            isolation_level=None,
            check_same_thread=False,
        )

    def _create_if_absent(self) -> None:
        """The file appears whole or not at all, even if two runs start together."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_name(".results.lock")):
            if self.path.exists():
                return
            draft = self.path.with_name(".results.new")
            draft.unlink(missing_ok=True)
            with contextlib.closing(sqlite3.connect(draft)) as connection:
                connection.executescript(
                    f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; BEGIN;"
                    + Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
                    + "COMMIT; PRAGMA journal_mode = WAL;"
                )
            draft.replace(self.path)

    def _check(self) -> None:
        """Refuse what is not ours, is newer or is damaged, through a connection that cannot write."""
        with contextlib.closing(self._connect("mode=ro")) as connection:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (found,) = connection.execute("PRAGMA user_version").fetchone()
            if application != _APPLICATION_ID:
                raise self._damaged("it is not a cryptobench store")
            if found > FORMAT:
                raise UnreadableStoreError(
                    f"{self.path} has format {found}, from a newer version; cryptobench {__version__} reads "
                    f"up to format {FORMAT}. It was left untouched. Upgrade, or give another --results DIR."
                )
            if self.path.stat().st_size <= _CHECK_UP_TO_BYTES:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise self._damaged(" ".join(verdict.split()))

    def _damaged(self, cause: str) -> UnreadableStoreError:
        return UnreadableStoreError(
            f"{self.path} is damaged ({cause}). It was left untouched. "
            "Restore it from a backup, or give another --results DIR."
        )

    @contextlib.contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith("no such"):
                raise self._damaged(str(error)) from error
            if not isinstance(error, sqlite3.OperationalError):
                raise
            raise StoreError(
                f"{self.path}: {error}. What was stored is safe. "
                "Check that the disk has room and the folder is writable; `run --resume` then goes on."
            ) from error


def _values(row: Mapping[str, object]) -> list[object]:
    return [_value(value) for value in row.values()]


def _value(value: object) -> object:
    if isinstance(value, frozenset):
        return " ".join(sorted(value)) or None
    # File names and arguments that are not UTF-8 reach Python as lone surrogates.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
