"""Everything that changes the store. Each call is committed when it returns."""

import dataclasses
import itertools
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime

from cryptobench.devices.device import DeviceInfo
from cryptobench.payload.artifact import Artifact
from cryptobench.payload.protocol import Hello, Proof, Sample
from cryptobench.store.database import Database
from cryptobench.store.records import Energy, Process, Role, Run, RunState, Summary
from cryptobench.study.cell import AXES, Cell
from cryptobench.study.study import PlannedCell

_KEPT_TAIL_BYTES = 32


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database

    def together(self) -> AbstractContextManager[object]:
        """Make the calls inside one commit."""
        return self._database.transaction()

    def run(self, run: Run) -> Run:
        """Add a run. If its id is taken, it gets a number after it."""
        with self.together():
            ids = itertools.chain([run.id], (f"{run.id}-{number}" for number in itertools.count(2)))
            free = next(id for id in ids if not self._database.rows("SELECT 1 FROM runs WHERE id = ?", [id]))
            run = dataclasses.replace(run, id=free)
            self._database.insert("runs", vars(run))
        return run

    def run_state(self, run_id: str, state: RunState) -> None:
        finished_at = None if state == "running" else now()
        self._database.update("runs", {"state": state, "finished_at": finished_at}, id=run_id)

    def device(self, run_id: str, info: DeviceInfo, name: str) -> None:
        columns = ("device_id", "serial", "kind", "model", "manufacturer", "sdk", "release", "fingerprint")
        with self.together():
            self._database.insert(
                "devices", {"run": run_id, "name": name} | {c: getattr(info, c) for c in columns}
            )
            for dump, text in info.dumps.items():
                self.dump(run_id, info.device_id, dump, text)

    def hardware(self, run_id: str, device_id: str, *, abi: str | None, cpu: str | None) -> None:
        self._database.update("devices", {"abi": abi, "cpu": cpu}, run=run_id, device_id=device_id)

    def modules(self, run_id: str, device_id: str, versions: Mapping[str, str]) -> None:
        row = {f"{name}_module": versions.get(name) for name in ("art", "conscrypt")}
        self._database.update("devices", row, run=run_id, device_id=device_id)

    def spent(self, run_id: str, device_id: str, spent_s: float) -> None:
        self._database.update("devices", {"spent_s": spent_s}, run=run_id, device_id=device_id)

    def device_finished(self, run_id: str, device_id: str) -> None:
        self._database.update("devices", {"finished_at": now()}, run=run_id, device_id=device_id)

    def library(self, run_id: str, device_id: str, library: str, artifact: Artifact) -> None:
        row = {"run": run_id, "device_id": device_id, "library": library, "version": artifact.version}
        build = {"build_flags": artifact.build_flags, "size_bytes": artifact.size_bytes}
        own = {
            "base": artifact.base,
            "source_sha256": artifact.source_sha256,
            "source_commit": artifact.source_commit,
        }
        self._database.insert(
            "libraries", row | build | own | {"payload_sha256": artifact.sha256}, on_conflict="IGNORE"
        )

    def library_as_run(self, run_id: str, device_id: str, library: str, hello: Hello) -> None:
        """The payload knows better than its build which version serves a library of the system."""
        row = {"runtime": hello.runtime} | ({"version": hello.version} if hello.version else {})
        self._database.update("libraries", row, run=run_id, device_id=device_id, library=library)

    def pending(self, run_id: str, device_id: str, cells: Iterable[PlannedCell]) -> list[int]:
        """Add a result for each cell, and give their ids."""
        ids = []
        with self.together():
            for planned in cells:
                method = json.dumps(dataclasses.asdict(planned.method))
                row = {
                    "run": run_id,
                    "device_id": device_id,
                    "study": planned.study,
                    "benchmark": planned.benchmark,
                    "cell_id": self._cell_id(planned.cell),
                    "input": planned.cell.input,
                    "method_id": self._id_of("methods", "settings", method, {}),
                    "reason": "not measured yet",
                }
                ids.append(self._database.insert("results", row))
        return ids

    def result(self, result_id: int, result: Summary) -> None:
        self._database.update("results", vars(result), id=result_id)

    def process_started(self, result_id: int, role: Role) -> int:
        row = {"result_id": result_id, "purpose": role, "started_at": now(), "state": "running"}
        return self._database.insert("processes", row)

    def sample(self, process_id: int, position: int, sample: Sample) -> None:
        # The affinity is stored with the process, and the clock among the readings.
        row = {name: value for name, value in vars(sample).items() if name not in ("cpus", "clock_khz")}
        self._database.insert("samples", {"process_id": process_id, "position": position} | row)

    def process_ended(
        self, process_id: int, process: Process, proofs: Sequence[Proof] = (), outliers: Iterable[int] = ()
    ) -> None:
        kept = [vars(proof) | {"tail": proof.tail[-_KEPT_TAIL_BYTES:].hex()} for proof in proofs]
        with self.together():
            self._database.update("processes", vars(process) | {"proofs": json.dumps(kept)}, id=process_id)
            for position in outliers:
                self._database.update("samples", {"outlier": 1}, process_id=process_id, position=position)

    def abandon_processes(self, run_id: str) -> None:
        """Mark what a killed run left running. Its samples stay, and count for nothing."""
        with self._database.transaction() as connection:
            connection.execute(
                """UPDATE processes SET state = 'lost', reason = 'cryptobench ended while it ran'
                WHERE state = 'running' AND result_id IN (SELECT id FROM results WHERE run = ?)""",
                [run_id],
            )

    def readings(self, process_id: int, readings: Iterable[tuple[int, str, float]]) -> None:
        """Each is `at_ns`, `sensor` and `value`."""
        with self._database.transaction() as connection:
            connection.executemany(
                "INSERT INTO readings VALUES (?, ?, ?, ?)", [(process_id, *r) for r in readings]
            )

    def energy(self, process_id: int, energy: Energy) -> None:
        self._database.insert("energy", {"process_id": process_id} | vars(energy), on_conflict="REPLACE")

    def dump(self, run_id: str, device_id: str, name: str, text: str) -> None:
        content = zlib.compress(text.encode(errors="replace"))
        row = {"run": run_id, "device_id": device_id, "name": name, "taken_at": now(), "content": content}
        self._database.insert("dumps", row)

    def step(self, result_id: int, ratio: float, cause: str | None, remark: str | None = None) -> None:
        row = {"result_id": result_id, "ratio": ratio, "cause": cause, "remark": remark}
        self._database.insert("steps", row, on_conflict="REPLACE")

    def _cell_id(self, cell: Cell) -> int:
        if cell.input_id and not self._database.rows("SELECT 1 FROM cells WHERE key = ?", [cell.key]):
            # Format 1 knew a file by its path and size. That history passes to the content that lies there.
            by_path = dataclasses.replace(cell, input_id=None)
            with self._database.transaction() as connection:
                connection.execute("UPDATE cells SET key = ? WHERE key = ?", [cell.key, by_path.key])
        return self._id_of("cells", "key", cell.key, {axis: getattr(cell, axis) for axis in AXES})

    def _id_of(self, table: str, column: str, value: str, rest: dict[str, object]) -> int:
        found = self._database.rows(f"SELECT id FROM {table} WHERE {column} = ?", [value])
        return int(found[0]["id"]) if found else self._database.insert(table, {column: value} | rest)
