"""Devices by nights, and the alerts that are still open."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from cryptobench.analysis.grouping import grouped
from cryptobench.report.lab.series import LabHistory
from cryptobench.store.records import Alert, Run
from cryptobench.text import counted

MOST_NIGHTS = 366
OPEN_DAYS = 30
STATES = {
    "regression": ("▲", "Regression"),
    "trouble": ("!", "Failed, unfinished or no verdict"),
    "absent": ("?", "Absent"),
    "disturbed": ("~", "Mostly disturbed"),
    "improvement": ("▼", "Improvement"),
    "measured": ("", "Measured, with no alert"),
}
"""The sign and the meaning of each, the worst first."""


@dataclass(frozen=True)
class Square:
    """One device on one night. Of several runs it shows the worst."""

    state: str
    run_id: str
    text: str


def night_of(run: Run) -> date:
    return datetime.fromisoformat(run.started_at).date()


def nights_of(runs: Sequence[Run]) -> list[date]:
    """Newest first, with the nights on which nothing ran."""
    nights = [night_of(run) for run in runs]
    count = min(MOST_NIGHTS, (max(nights) - min(nights)).days + 1) if nights else 0
    return [max(nights) - timedelta(days) for days in range(count)]


def squares_of(
    runs: Mapping[str, Run], history: LabHistory, alerts: Sequence[Alert], unfinished: set[tuple[str, str]]
) -> dict[tuple[str, date], Square]:
    """By device id and night. `unfinished` holds pairs of a run and a device id."""
    alerts_of = grouped(alerts, lambda alert: (alert.run, alert.device_id))
    order = {run_id: position for position, run_id in enumerate(runs)}
    squares: dict[tuple[str, date], Square] = {}
    for run_id, device_id in sorted({*history.counts, *alerts_of}, key=lambda key: order[key[0]]):
        counts = history.counts.get((run_id, device_id), Counter[str]())
        kinds = {alert.kind for alert in alerts_of.get((run_id, device_id), ())}
        holds = {
            "regression": "regression" in kinds,
            "trouble": kinds & {"lost", "unjudged"}
            or counts.get("failed")
            or (run_id, device_id) in unfinished
            or (counts and not counts.get("ok")),
            "absent": "absent" in kinds,
            "disturbed": 2 * counts.get("doubtful", 0) > counts.get("ok", 0),
            "improvement": "improvement" in kinds,
        }
        state = next((state for state in STATES if holds.get(state)), "measured")
        details = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
        key = (device_id, night_of(runs[run_id]))
        if key not in squares or list(STATES).index(state) <= list(STATES).index(squares[key].state):
            squares[key] = Square(state, run_id, f"{STATES[state][1]}. {details or counted(0, 'cell')}")
    return squares


def open_alerts(runs: Mapping[str, Run], history: LabHistory, alerts: Sequence[Alert]) -> list[Alert]:
    """Those not yet delivered, and those of the last 30 days whose cause has not passed. Newest first."""
    order = {run_id: position for position, run_id in enumerate(runs)}
    last_visits = {
        (runs[run_id].name, device_id): order[run_id]
        for run_id, device_id in sorted(history.counts, key=lambda key: order[key[0]])
    }
    newest = max(map(night_of, runs.values()), default=date.min)

    def has_passed(alert: Alert) -> bool:
        if alert.kind == "improvement" or (newest - night_of(runs[alert.run])).days > OPEN_DAYS:
            return True
        if alert.result_id not in history.alerted:
            return last_visits.get((runs[alert.run].name, alert.device_id), -1) > order[alert.run]
        line, position = history.alerted[alert.result_id]
        series = history.lines.get(line, {}).get(alert.device_id)
        if series is None:
            return False
        if alert.kind == "lost":
            return series.positions[-1] > position
        return any(at > position and ratio < 1 for at, ratio, _ in series.steps)

    still_open = [alert for alert in alerts if not alert.delivered_at or not has_passed(alert)]
    return sorted(still_open, key=lambda alert: -order[alert.run])
