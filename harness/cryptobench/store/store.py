"""Reading the store of a results folder."""

import dataclasses
import zlib
from pathlib import Path
from typing import Self

import pandas as pd

from cryptobench.errors import UsageError
from cryptobench.locations import store_file
from cryptobench.store.database import Database
from cryptobench.store.frames import of_processes, read_run, typed
from cryptobench.store.records import PastTiming, Process, Purpose, Run
from cryptobench.store.run_data import RunData
from cryptobench.store.writer import Writer
from cryptobench.study.flags import Flag, parse_flags

_PROCESS_COLUMNS = ", ".join(field.name for field in dataclasses.fields(Process))


class Store:
    """Use it as a context manager. `write` holds everything that changes it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.write = Writer(database)

    @classmethod
    def open(cls, results_dir: Path, *, create: bool = False) -> Self:
        return cls(Database(store_file(results_dir), create=create))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def runs(self) -> list[Run]:
        """Oldest first."""
        return [Run(**row) for row in self._database.rows("SELECT * FROM runs ORDER BY rowid")]

    def load(self, run_id: str | None = None) -> RunData:
        """The run with that id, or the only one whose id starts so. None and `latest` are the newest."""
        ids = [row["id"] for row in self._database.rows("SELECT id FROM runs ORDER BY rowid")]
        if not ids:
            raise UsageError(f"{self._database.path} holds no run yet.")
        if run_id is None or run_id == "latest":
            run_id = ids[-1]
        matches = [run_id] if run_id in ids else [known for known in ids if known.startswith(run_id)]
        if len(matches) != 1:
            count = "several runs match" if matches else "no run matches"
            raise UsageError(f"{self._database.path}: {count} {run_id!r}. `cryptobench runs` lists them.")
        (row,) = self._database.rows("SELECT * FROM runs WHERE id = ?", matches)
        return read_run(self._database, Run(**row))

    def samples(self, run_id: str) -> pd.DataFrame:
        return of_processes(self._database, run_id, "samples", order="position")

    def readings(self, run_id: str) -> pd.DataFrame:
        return of_processes(self._database, run_id, "readings", order="at_ns")

    def has_unfinished(self, run_id: str) -> bool:
        """Whether a cell of the run still lacks processes."""
        query = "SELECT 1 FROM results WHERE run = ? AND (status = 'pending' OR instr(flags, ?)) LIMIT 1"
        return bool(self._database.rows(query, [run_id, Flag.UNFINISHED.value]))

    def status_counts(self) -> dict[str, dict[str, int]]:
        """For each run, how many results have each status."""
        counts: dict[str, dict[str, int]] = {}
        for row in self._database.rows("SELECT run, status, count(*) AS n FROM results GROUP BY run, status"):
            counts.setdefault(row["run"], {})[row["status"]] = row["n"]
        return counts

    def device_names(self) -> dict[str, list[str]]:
        """For each run, its devices."""
        names: dict[str, list[str]] = {}
        for row in self._database.rows("SELECT run, name FROM devices ORDER BY rowid"):
            names.setdefault(row["run"], []).append(row["name"])
        return names

    def history(self, run_id: str, *, limit: int = 90, device_id: str | None = None) -> pd.DataFrame:
        """For each result of a run: itself and the same cell's earlier values on that device, oldest first.

        At most `limit` rows a result, all `ok`, finished, and from runs of the same mode. Columns:
        `result_id` (in this run), `run`, `started_at`, `ns_per_op`, `measured_at` (its first process),
        `step_ratio` (set where a step was confirmed), and the device's `fingerprint` and the library's
        `version` and `payload_sha256` at that time.
        """
        return typed(
            self._database.frame(
                """
                SELECT now.id AS result_id, past.run, runs.started_at, past.ns_per_op,
                    coalesce((SELECT started_at FROM processes WHERE result_id = past.id ORDER BY id LIMIT 1),
                        runs.started_at) AS measured_at,
                    steps.ratio AS step_ratio, fingerprint, libraries.version, payload_sha256
                FROM results now
                JOIN cells ON cells.id = now.cell_id
                JOIN results past ON past.id IN (
                    SELECT r.id FROM results r INDEXED BY results_by_cell JOIN runs ON runs.id = r.run
                    WHERE r.device_id = now.device_id AND r.cell_id = now.cell_id AND r.id <= now.id
                        AND r.study = now.study AND r.benchmark = now.benchmark AND r.status = 'ok'
                        AND instr(coalesce(r.flags, ''), 'unfinished') = 0
                        AND runs.mode = (SELECT mode FROM runs WHERE id = ?1)
                    ORDER BY r.id DESC LIMIT ?2)
                JOIN runs ON runs.id = past.run
                JOIN devices ON devices.run = past.run AND devices.device_id = past.device_id
                LEFT JOIN libraries ON libraries.run = past.run AND libraries.device_id = past.device_id
                    AND libraries.library = cells.library
                LEFT JOIN steps ON steps.result_id = past.id
                WHERE now.run = ?1 AND (?3 IS NULL OR now.device_id = ?3)
                ORDER BY now.id, past.id""",
                [run_id, limit, device_id],
            )
        )

    def result_keys(self, run_id: str, device_id: str) -> dict[int, tuple[str, str, str]]:
        """The study, benchmark and cell key of each of a device's results, by result id."""
        rows = self._database.rows(
            """SELECT results.id, study, benchmark, key FROM results JOIN cells ON cells.id = cell_id
            WHERE run = ? AND device_id = ? ORDER BY results.id""",
            [run_id, device_id],
        )
        return {row["id"]: (row["study"], row["benchmark"], row["key"]) for row in rows}

    def processes(self, result_id: int, purpose: Purpose) -> list[Process]:
        rows = self._database.rows(
            f"SELECT {_PROCESS_COLUMNS} FROM processes WHERE result_id = ? AND purpose = ? ORDER BY id",
            [result_id, purpose],
        )
        for row in rows:
            row.update(flags=parse_flags(row["flags"]), duration_s=row["duration_s"] or 0.0)
        return [Process(**row) for row in rows]

    def last_timings(self) -> dict[str, PastTiming]:
        """Of each cell's newest `ok` result, by the cell's key."""
        rows = self._database.rows("""
            SELECT key, results.ns_per_op, results.processes, runs.mode,
                (SELECT sum(duration_s) FROM processes WHERE result_id = results.id AND purpose = 'timing'
                    AND state = 'verified') AS duration_s
            FROM results JOIN cells ON cells.id = cell_id JOIN runs ON runs.id = run
            WHERE results.id IN (SELECT max(id) FROM results WHERE status = 'ok' GROUP BY cell_id)""")
        return {
            row["key"]: PastTiming(
                row["ns_per_op"] / 1e9,
                None if row["duration_s"] is None else row["duration_s"] / row["processes"],
                row["processes"],
                row["mode"],
            )
            for row in rows
        }

    def dumps(self, run_id: str) -> pd.DataFrame:
        """What the devices printed: `device_id`, `name`, `taken_at` and `text`."""
        dumps = self._database.frame(
            "SELECT device_id, name, taken_at, content FROM dumps WHERE run = ? ORDER BY rowid", [run_id]
        )
        dumps["text"] = [zlib.decompress(content).decode() for content in dumps.pop("content")]
        return dumps
