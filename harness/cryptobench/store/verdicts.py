"""What `run --check` keeps in the store: second measurements, and alerts until they are delivered."""

from collections.abc import Iterable

from cryptobench.store.database import Database
from cryptobench.store.records import Alert, AlertKind
from cryptobench.store.writer import now


class Verdicts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_recheck(
        self, result_id: int, ns_per_op: float | None, no_verdict: str | None, ratio: float
    ) -> None:
        row = {"result_id": result_id, "ns_per_op": ns_per_op, "no_verdict": no_verdict, "ratio": ratio}
        self._database.insert("rechecks", row, on_conflict="REPLACE")

    def note_checked(self, run_id: str, device_id: str, cells: int) -> None:
        self._database.update("devices", {"checked_cells": cells}, run=run_id, device_id=device_id)

    def add_alert(
        self, run_id: str, kind: AlertKind, device_id: str, device_name: str, text: str, result_id: int | None
    ) -> None:
        """A resumed run checks again. What it has raised before is not raised twice."""
        same = {"run": run_id, "kind": kind, "device_id": device_id, "result_id": result_id}
        query = f"SELECT 1 FROM alerts WHERE {' AND '.join(f'{column} IS ?' for column in same)}"
        with self._database.transaction():
            if not self._database.rows(query, list(same.values())):
                self._database.insert("alerts", same | {"device_name": device_name, "text": text})

    def alerts(self) -> list[Alert]:
        """Oldest first."""
        query = "SELECT alerts.* FROM alerts JOIN runs ON runs.id = run ORDER BY runs.rowid, alerts.id"
        return [Alert(**row) for row in self._database.rows(query)]

    def mark_delivered(self, alerts: Iterable[Alert]) -> None:
        with self._database.transaction():
            for alert in alerts:
                self._database.update("alerts", {"delivered_at": now()}, id=alert.id)

    def lost_figures(self, run_id: str, device_id: str) -> list[int]:
        """The results with no figure whose cell has had one, with no alert about it in the runs between."""
        rows = self._database.rows(
            """SELECT now.id FROM results now JOIN runs tonight ON tonight.id = now.run
            WHERE now.run = ? AND now.device_id = ? AND now.status IN ('unsupported', 'failed') AND (
                SELECT past.status = 'ok' FROM results past JOIN runs ON runs.id = past.run
                WHERE past.device_id = now.device_id AND past.cell_id = now.cell_id
                    AND past.study = now.study AND past.benchmark = now.benchmark
                    AND runs.mode = tonight.mode AND runs.rowid < tonight.rowid
                    AND (past.status = 'ok' OR past.id IN (SELECT result_id FROM alerts WHERE kind = 'lost'))
                ORDER BY runs.rowid DESC LIMIT 1)
            ORDER BY now.id""",
            [run_id, device_id],
        )
        return [row["id"] for row in rows]
