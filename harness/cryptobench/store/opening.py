"""The SQLite file: making it, checking it, migrating it, and naming its faults."""

import contextlib
import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock

from cryptobench import __version__
from cryptobench.errors import DiskFullError, StoreError, UnreadableStoreError
from cryptobench.store.migrations import FORMAT, format_of, migrate

_APPLICATION_ID = int.from_bytes(b"crbn")
_BUSY_TIMEOUT_S = 60
# Reading every page of a larger store would delay each command by seconds. Its damage shows on use.
_CHECK_UP_TO_BYTES = 64 << 20
_FULL_UNDER_BYTES = 1 << 20
SCHEMA = Path(__file__).with_name("schema.sql")


def create_if_absent(path: Path) -> None:
    """The file appears whole or not at all, even if two runs start together."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".results.lock")):
        if path.exists():
            return
        draft = path.with_name(".results.new")
        draft.unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(draft)) as connection:
            connection.executescript(
                "PRAGMA auto_vacuum = INCREMENTAL;"
                f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; BEGIN;"
                + SCHEMA.read_text(encoding="utf-8")
                + "COMMIT; PRAGMA journal_mode = WAL;"
            )
        draft.replace(path)


def is_writable(path: Path) -> bool:
    """SQLite keeps its log beside the file, so the folder counts too."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def open_in_place(path: Path) -> sqlite3.Connection:
    """An older store is copied beside itself, and then migrated."""
    found = _check(path, shown=path)
    backup = path.with_name(f"{path.stem}.format-{found}{path.suffix}")
    return _open(path, shown=path, backup=backup)


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """Without changing it. None if that takes a copy: it needs a migration, or its folder is read-only."""
    try:
        if _check(path, shown=path) < FORMAT:
            return None
    except sqlite3.OperationalError:
        return None
    connection = _connect(path, "ro")
    try:
        _check_tables(connection, path)
        if path.stat().st_size <= _CHECK_UP_TO_BYTES:
            check_thoroughly(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def open_copy(path: Path, scratch: Path) -> sqlite3.Connection:
    """For a store that cannot be written: SQLite could neither migrate it nor make the log that it reads."""
    copy = scratch / path.name
    if shutil.disk_usage(scratch).free < path.stat().st_size:
        raise DiskFullError(
            f"{scratch.parents[1]} has no room for a temporary copy of {path}. "
            "Make room there, or name another folder in TMPDIR."
        )
    try:
        _copy(path, copy)
    except sqlite3.OperationalError:
        # Nobody has it open, or its log would be there to share. So its files are at rest.
        copy.unlink(missing_ok=True)
        for ending in ("", "-wal"):
            if (part := Path(f"{path.resolve()}{ending}")).exists():
                shutil.copyfile(part, f"{copy}{ending}")
    _check(copy, shown=path)
    connection = _open(copy, shown=path, backup=None)
    connection.execute("PRAGMA query_only = ON")
    return connection


def check_thoroughly(connection: sqlite3.Connection, shown: Path) -> None:
    """Every page and every reference, for a store whose rows are about to join another's."""
    (outcome,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if outcome != "ok":
        raise damaged(shown, " ".join(outcome.split()))
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        raise damaged(shown, f"a row of {orphan[0]} belongs to no row of {orphan[2]}")


@contextlib.contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path, str(error)) from error
        # SQLITE_ERROR is a fault in a statement of ours, since the tables were checked on opening.
        if code == sqlite3.SQLITE_ERROR or not isinstance(error, sqlite3.OperationalError):
            raise
        if code == sqlite3.SQLITE_FULL or (code == sqlite3.SQLITE_IOERR and _has_no_room(path)):
            raise DiskFullError(
                f"{path}: the disk is full. What was stored is safe. Make room, as `cryptobench prune` does, "
                "and repeat the command; a run goes on with --resume."
            ) from error
        raise StoreError(
            f"{path}: {error}. What was stored is safe. "
            "Check that the disk has room and the folder is writable; `run --resume` then goes on."
        ) from error


def _has_no_room(path: Path) -> bool:
    return path.parent.is_dir() and shutil.disk_usage(path.parent).free < _FULL_UNDER_BYTES


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={mode}",
        uri=True,
        timeout=_BUSY_TIMEOUT_S,
        isolation_level=None,
        check_same_thread=False,
    )


def stored_runs(path: Path) -> list[dict[str, Any]]:
    """The table of runs, read without making a file beside the store, as a full disk demands."""
    with naming_faults(path), contextlib.closing(_connect(path, "rw")) as connection:
        # The log's index is then kept in memory.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute("SELECT * FROM runs ORDER BY rowid")]


def _check(path: Path, *, shown: Path) -> int:
    """Gives the format. Refuses what is not ours, is newer or is damaged, without writing to it."""
    with contextlib.closing(_connect(path, "ro")) as connection:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        found = format_of(connection)
        if application != _APPLICATION_ID or found < 1:
            raise UnreadableStoreError(
                f"{shown} is not a cryptobench store. It was left untouched. Give another --results DIR."
            )
        if found > FORMAT:
            raise UnreadableStoreError(
                f"{shown} has format {found}, from a newer version; cryptobench {__version__} reads "
                f"up to format {FORMAT}. It was left untouched. Upgrade, or give another --results DIR."
            )
        if path.stat().st_size <= _CHECK_UP_TO_BYTES:
            (outcome,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if outcome != "ok":
                raise damaged(shown, " ".join(outcome.split()))
    return found


def _open(path: Path, *, shown: Path, backup: Path | None) -> sqlite3.Connection:
    connection = _connect(path, "rw")
    try:
        if format_of(connection) < FORMAT:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Another process may have migrated it while this one waited for the lock.
                if backup and format_of(connection) < FORMAT:
                    _back_up(path, backup)
                _migrate(connection, shown)
                _check_tables(connection, shown)
        else:
            _check_tables(connection, shown)
        connection.execute("PRAGMA foreign_keys = ON")
        # Some builds of SQLite would write zeros over all that is deleted, which takes room in the log.
        connection.execute("PRAGMA secure_delete = FAST")
        # In WAL mode this survives a kill; only a power cut can lose the last commits.
        connection.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        connection.close()
        raise
    return connection


def _migrate(connection: sqlite3.Connection, shown: Path) -> None:
    try:
        migrate(connection)
    except sqlite3.OperationalError as error:
        if str(error).startswith("no such"):
            raise damaged(shown, str(error)) from error
        raise


def _back_up(path: Path, backup: Path) -> None:
    draft = backup.with_name(f".{backup.name}.new")
    try:
        draft.unlink(missing_ok=True)
        _copy(path, draft)
        draft.replace(backup)
    finally:
        draft.unlink(missing_ok=True)


def _copy(path: Path, copy: Path) -> None:
    with contextlib.closing(_connect(path, "ro")) as old, contextlib.closing(sqlite3.connect(copy)) as new:
        old.backup(new)


def _check_tables(connection: sqlite3.Connection, shown: Path) -> None:
    with contextlib.closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA.read_text(encoding="utf-8"))
        missing = columns_of(model) - columns_of(connection)
    if missing:
        raise damaged(shown, f"it lacks the column {min(missing)}")


def columns_of(connection: sqlite3.Connection) -> set[str]:
    """Each as `table.column`."""
    rows = connection.execute(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    )
    return {f"{table}.{column}" for table, column in rows}


def damaged(path: Path, cause: str) -> UnreadableStoreError:
    return UnreadableStoreError(
        f"{path} is damaged ({cause}). It was left untouched. "
        "Restore it from a backup, or give another --results DIR."
    )
