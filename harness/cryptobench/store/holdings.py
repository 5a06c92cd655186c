"""What a store holds, as far as a merge must know it. A few queries read it for all its runs."""

from collections import defaultdict

from cryptobench.store.copying import Row
from cryptobench.store.publishing.scrubbing import is_published_id
from cryptobench.store.records import Run
from cryptobench.store.store import Store

MeterRows = dict[float, Row]
"""A meter's figures, by the start of their window."""

_METER_ROWS = """SELECT run, energy.* FROM energy CROSS JOIN processes ON processes.id = process_id
    CROSS JOIN results ON results.id = result_id WHERE source = 'meter' AND energy_j IS NOT NULL"""
_FIRST_FIGURES = (
    """SELECT processes.ns_per_op FROM results JOIN processes ON result_id = results.id
    WHERE run = ? AND processes.ns_per_op IS NOT NULL ORDER BY processes.id LIMIT 1""",
    "SELECT status, ns_per_op FROM results WHERE run = ? ORDER BY id",
)


class Holdings:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.runs = store.runs()
        self._by_start: dict[tuple[str, int], list[Run]] = defaultdict(list)
        for run in self.runs:
            self._by_start[run.started_at, run.seed].append(run)
        self._devices: dict[str, set[str]] = defaultdict(set)
        for visit in store.attendances():
            self._devices[visit.run].add(visit.device_id)
        self._joules: dict[str, MeterRows] = defaultdict(dict)
        for row in store.database.rows(_METER_ROWS):
            self._joules[row.pop("run")][row["started_unix_s"]] = row
        self._delivered: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        for alert in store.verdicts.alerts():
            if alert.delivered_at:
                self._delivered[alert.run][alert.device_id, alert.text] = alert.delivered_at

    def twin_of(self, run: Run, theirs: "Holdings") -> Run | None:
        """Our copy of their run. Two workstations can start one study in one second, with one seed."""
        for own in self._by_start[run.started_at, run.seed]:
            has_its_id = (own.first_id or own.id) == (run.first_id or run.id)
            if has_its_id and self._devices[own.id] == theirs._devices[run.id]:
                return own
            # A bundle's devices have random ids, but no two runs measure the very same time.
            is_either_bundled = self.is_bundled(own) or theirs.is_bundled(run)
            if is_either_bundled and self._first_figures(own) == theirs._first_figures(run):
                return own
        return None

    def is_bundled(self, run: Run) -> bool:
        return any(map(is_published_id, self._devices[run.id]))

    def joules(self, run: Run) -> MeterRows:
        return self._joules[run.id]

    def delivered(self, run: Run) -> dict[tuple[str, str], str]:
        """When each alert was delivered, by its device's id and its text."""
        return self._delivered[run.id]

    def progress(self, run: Run) -> tuple[bool, int]:
        query = "SELECT count(*) AS n FROM results JOIN processes ON result_id = results.id WHERE run = ?"
        return run.state == "complete", self.store.database.rows(query, [run.id])[0]["n"]

    def _first_figures(self, run: Run) -> list[Row]:
        return next(filter(None, (self.store.database.rows(it, [run.id]) for it in _FIRST_FIGURES)), [])
