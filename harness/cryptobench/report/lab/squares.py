"""Devices by nights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from cryptobench.analysis.grouping import grouped
from cryptobench.report.lab.calendar import night_of
from cryptobench.report.lab.events import Event
from cryptobench.report.lab.series import LabHistory
from cryptobench.store.records import Attendance, Run

STATES = {
    "regression": ("▲", "Regression"),
    "trouble": ("!", "Lost, failed, unfinished or no verdict"),
    "absent": ("?", "Absent"),
    "disturbed": ("~", "Mostly disturbed"),
    "improvement": ("▼", "Improvement"),
    "measured": ("•", "Measured, with no alert"),
}
"""The sign and the meaning of each, the worst first."""


@dataclass(frozen=True)
class Square:
    """One device in one run."""

    state: str
    run: Run
    device_id: str
    counts: str
    checked_cells: int | None


def squares_of(
    runs: Sequence[Run], visits: Sequence[Attendance], history: LabHistory, events: Sequence[Event]
) -> list[Square]:
    """Oldest first."""
    pairs = [(run, event) for event in events for run in event.missed or [event.run]]
    alerted = grouped(pairs, lambda pair: (pair[0].id, pair[1].device_id))
    places = {run.id: place for place, run in enumerate(runs)}
    visit_of = {(visit.run, visit.device_id): visit for visit in visits}
    squares = []
    for key in sorted(history.counts | alerted, key=lambda key: places[key[0]]):
        run, visit, counts = runs[places[key[0]]], visit_of.get(key), history.counts.get(key, Counter[str]())
        kinds = {event.kind for _, event in alerted.get(key, ())}
        is_unfinished = visit and not visit.finished_at and run.state != "complete"
        holds = {
            "regression": "regression" in kinds,
            "trouble": kinds & {"lost", "unjudged"}
            or counts["failed"]
            or is_unfinished
            or (counts and not counts["ok"]),
            "absent": "absent" in kinds,
            "disturbed": 2 * counts["disturbed"] > counts["ok"],
            "improvement": "improvement" in kinds,
        }
        state = next((state for state in STATES if holds.get(state)), "measured")
        squares.append(Square(state, run, key[1], _counts(counts), visit.checked_cells if visit else None))
    return squares


def worst_by_night(squares: Sequence[Square]) -> dict[tuple[str, date], Square]:
    """By device id and night."""
    nights = grouped(reversed(squares), lambda it: (it.device_id, night_of(it.run)))
    return {key: min(own, key=lambda it: list(STATES).index(it.state)) for key, own in nights.items()}


def _counts(counts: Counter[str]) -> str:
    disturbed = f" ({counts['disturbed']:,} disturbed)" if counts["disturbed"] else ""
    others = [f"{counts[it]:,} {it}" for it in ("unsupported", "failed", "pending") if counts[it]]
    return ", ".join([f"{counts['ok']:,} measured{disturbed}", *others]) if counts else ""
