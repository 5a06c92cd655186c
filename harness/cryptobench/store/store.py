"""Reading the store of a results folder."""

import dataclasses
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd

from cryptobench.errors import UsageError
from cryptobench.locations import store_file
from cryptobench.store import liveness
from cryptobench.store.database import Database
from cryptobench.store.frames import of_processes, read_run, typed
from cryptobench.store.records import Attendance, Process, Role, Run, latest_first
from cryptobench.store.run_data import RunData
from cryptobench.store.verdicts import Verdicts
from cryptobench.store.writer import Writer
from cryptobench.study.flags import Flag, parse_flags

_PROCESS_COLUMNS = ", ".join(field.name for field in dataclasses.fields(Process))


class Store:
    """Use it as a context manager. `write` holds what a run stores, and `verdicts` what --check does."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.folder = database.path.parent
        self.write = Writer(database)
        self.verdicts = Verdicts(database)

    @classmethod
    def open(cls, results_dir: Path, *, create: bool = False) -> Self:
        return cls(Database(store_file(results_dir), create=create))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def runs(self) -> list[Run]:
        """Oldest first. One whose process was killed is `interrupted`."""
        return [self._as_it_is(Run(**row)) for row in self.database.rows("SELECT * FROM runs ORDER BY rowid")]

    def finished_runs(self) -> list[Run]:
        """Those that a command takes by default: not cut short, and no trials."""
        return [run for run in self.runs() if run.state in ("complete", "incomplete") and not run.is_trial]

    def latest_first(self) -> list[str]:
        return latest_first(self.runs())

    def _as_it_is(self, run: Run) -> Run:
        was_killed = run.state == "running" and not liveness.is_running(self.folder, run.id)
        return dataclasses.replace(run, state="interrupted") if was_killed else run

    def attendances(self) -> list[Attendance]:
        """Every device of every run, oldest first."""
        columns = ", ".join(f"devices.{field.name}" for field in dataclasses.fields(Attendance))
        query = f"SELECT {columns} FROM devices JOIN runs ON runs.id = run ORDER BY runs.rowid, devices.rowid"
        return [Attendance(**row) for row in self.database.rows(query)]

    def load(self, run_id: str | None = None) -> RunData:
        return read_run(self.database, self.find(run_id))

    def find(self, run_id: str | None = None) -> Run:
        """The run with that id, or the only one whose id starts so. None and `latest` are the latest."""
        ids = [row["id"] for row in self.database.rows("SELECT id FROM runs ORDER BY rowid")]
        if not ids:
            raise UsageError(f"{self.database.path} holds no run yet.")
        if run_id is None or run_id == "latest":
            run_id = self.latest_first()[0]
        matches = [run_id] if run_id in ids else [known for known in ids if known.startswith(run_id)]
        if len(matches) != 1:
            count = "several runs match" if matches else "no run matches"
            raise UsageError(f"{self.database.path}: {count} {run_id!r}. `cryptobench runs` lists them.")
        (row,) = self.database.rows("SELECT * FROM runs WHERE id = ?", matches)
        return self._as_it_is(Run(**row))

    def samples(self, run_id: str) -> pd.DataFrame:
        return of_processes(self.database, run_id, "samples", order="position")

    def samples_of_process(self, process_id: int, columns: Sequence[str]) -> Iterator[list[tuple[Any, ...]]]:
        """In batches. The columns are those of `samples`, and `ns_per_op`."""
        query = f"""SELECT {", ".join(columns)} FROM (SELECT *, 1.0 * wall_ns / ops AS ns_per_op FROM samples)
            WHERE process_id = ? ORDER BY position"""
        return self.database.stream(query, [process_id])

    def readings(self, run_id: str) -> pd.DataFrame:
        return of_processes(self.database, run_id, "readings", order="at_ns")

    def has_unfinished(self, run_id: str) -> bool:
        """Whether a cell of the run still lacks processes, or a device its energy pass or its check."""
        query = """SELECT 1 FROM results WHERE run = ?1 AND (status = 'pending' OR instr(flags, ?2))
            UNION ALL SELECT 1 FROM devices WHERE run = ?1 AND finished_at IS NULL LIMIT 1"""
        return bool(self.database.rows(query, [run_id, Flag.UNFINISHED.value]))

    def spent_s(self, run_id: str, device_id: str) -> float:
        """How long the device has measured in that run, before it was resumed."""
        query = "SELECT spent_s FROM devices WHERE run = ? AND device_id = ?"
        return sum(row["spent_s"] or 0.0 for row in self.database.rows(query, [run_id, device_id]))

    def status_counts(self) -> dict[str, dict[str, int]]:
        """For each run, how many results have each status."""
        counts: dict[str, dict[str, int]] = {}
        for row in self.database.rows("SELECT run, status, count(*) AS n FROM results GROUP BY run, status"):
            counts.setdefault(row["run"], {})[row["status"]] = row["n"]
        return counts

    def device_names(self) -> dict[str, list[str]]:
        """For each run, its devices."""
        names: dict[str, list[str]] = {}
        for row in self.database.rows("SELECT run, name FROM devices ORDER BY rowid"):
            names.setdefault(row["run"], []).append(row["name"])
        return names

    def history(self, run_id: str, *, limit: int = 90, device_id: str | None = None) -> pd.DataFrame:
        """For each result of a run: itself and the same cell's earlier values on that device, oldest first.

        At most `limit` rows a result, all `ok`, finished, and from runs of the same mode. Columns:
        `result_id` (in this run), `run`, `started_at`, `ns_per_op`, `measured_at` (its first process),
        `step_ratio` (set where a step was confirmed), the device's `fingerprint` and the library's
        `version` and `payload_sha256` at that time, the result's `flags`, `cpu_percent`, `method` and
        `jit_thresholds`, and for one that --check measured again `again_ns_per_op` or `no_verdict`. Then
        the rest of `causes.Software`, and whether the night's value was timed `in_turns`.
        """
        return typed(
            self.database.frame(
                """
                SELECT now.id AS result_id, past.run, runs.started_at, past.ns_per_op,
                    coalesce((SELECT started_at FROM processes WHERE result_id = past.id ORDER BY id LIMIT 1),
                        runs.started_at) AS measured_at,
                    steps.ratio AS step_ratio, fingerprint, libraries.version, payload_sha256,
                    past.flags, past.cpu_percent, methods.settings AS method, past.jit_thresholds,
                    rechecks.ns_per_op AS again_ns_per_op, rechecks.no_verdict,
                    model, runtime, source_commit, build_flags, runs.tool_version,
                    CASE WHEN runtime LIKE 'ART%' THEN art_module END AS art_module,
                    CASE WHEN runtime LIKE 'ART%' AND cells.library != 'bouncycastle'
                        THEN conscrypt_module END AS conscrypt_module,
                    (SELECT coalesce(avg(set_id IS NOT NULL) > 0.5, FALSE) FROM processes
                        WHERE result_id = past.id AND processes.state = 'verified'
                            AND purpose = iif(rechecks.ns_per_op IS NULL, 'timing', 'recheck')) AS in_turns
                FROM results now
                JOIN cells ON cells.id = now.cell_id
                JOIN results past ON past.id IN (
                    SELECT r.id FROM results r INDEXED BY results_by_cell JOIN runs ON runs.id = r.run
                    WHERE r.device_id = now.device_id AND r.cell_id = now.cell_id
                        AND runs.rowid <= (SELECT rowid FROM runs WHERE id = ?1)
                        AND r.study = now.study AND r.benchmark = now.benchmark AND r.status = 'ok'
                        AND instr(coalesce(r.flags, ''), 'unfinished') = 0
                        AND runs.mode = (SELECT mode FROM runs WHERE id = ?1)
                    ORDER BY runs.rowid DESC LIMIT ?2)
                JOIN runs ON runs.id = past.run
                JOIN devices ON devices.run = past.run AND devices.device_id = past.device_id
                LEFT JOIN libraries ON libraries.run = past.run AND libraries.device_id = past.device_id
                    AND libraries.library = cells.library
                JOIN methods ON methods.id = past.method_id
                LEFT JOIN rechecks ON rechecks.result_id = past.id
                LEFT JOIN steps ON steps.result_id = past.id
                WHERE now.run = ?1 AND (?3 IS NULL OR now.device_id = ?3)
                ORDER BY now.id, runs.rowid""",
                [run_id, limit, device_id],
            )
        )

    def result_keys(self, run_id: str, device_id: str) -> dict[int, tuple[str, str, str]]:
        """The study, benchmark and cell key of each of a device's results, by result id."""
        rows = self.database.rows(
            """SELECT results.id, study, benchmark, key FROM results JOIN cells ON cells.id = cell_id
            WHERE run = ? AND device_id = ? ORDER BY results.id""",
            [run_id, device_id],
        )
        return {row["id"]: (row["study"], row["benchmark"], row["key"]) for row in rows}

    def processes(self, result_id: int, role: Role) -> list[Process]:
        rows = self.database.rows(
            f"SELECT {_PROCESS_COLUMNS} FROM processes WHERE result_id = ? AND purpose = ? ORDER BY id",
            [result_id, role],
        )
        for row in rows:
            row.update(flags=parse_flags(row["flags"]), duration_s=row["duration_s"] or 0.0)
        return [Process(**row) for row in rows]

    def single_calls_ns(self, result_id: int) -> list[int]:
        """The measured operations of those verified processes that timed each by itself."""
        rows = self.database.rows(
            """SELECT wall_ns FROM processes JOIN samples ON process_id = id
            WHERE result_id = ? AND purpose = 'timing' AND state = 'verified' AND phase = 'measure'
                AND (SELECT max(ops) FROM samples WHERE process_id = id AND phase = 'measure') = 1""",
            [result_id],
        )
        return [row["wall_ns"] for row in rows]

    def dumps(self, run_id: str) -> pd.DataFrame:
        """What the devices printed: `device_id`, `name`, `taken_at` and `text`."""
        dumps = self.database.frame(
            "SELECT device_id, name, taken_at, content FROM dumps WHERE run = ? ORDER BY rowid", [run_id]
        )
        dumps["text"] = [zlib.decompress(content).decode() for content in dumps.pop("content")]
        return dumps
