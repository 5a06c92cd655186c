"""The alerts as the pages tell them: those of one kind, device and run together, with their cells."""

import itertools
import textwrap
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.analysis.grouping import grouped
from cryptobench.report import numbers
from cryptobench.report.content.results import sentence
from cryptobench.report.lab.lines import Line, Lines
from cryptobench.store import overview
from cryptobench.store.overview import FindingRow
from cryptobench.store.records import AlertKind, Attendance, Run
from cryptobench.store.store import Store
from cryptobench.text import counted


class Kind(NamedTuple):
    label: str
    one_cell: str
    cells: str


KINDS: Mapping[AlertKind, Kind] = {
    "regression": Kind("Regression", "is confirmed slower", "are confirmed slower"),
    "lost": Kind("Lost", "had a figure, and has none", "had a figure, and have none"),
    "unjudged": Kind(
        "No verdict", "looked slower, but is not confirmed", "looked slower, but none is confirmed"
    ),
    "absent": Kind("Absent", "", ""),
    "improvement": Kind("Improvement", "is confirmed faster", "are confirmed faster"),
}
"""The worst first."""


@dataclass(frozen=True)
class Finding:
    """What happened to one cell."""

    row: FindingRow
    line: Line
    anchor: str
    """Of its history, on the lab's page."""
    title: str

    @property
    def kind(self) -> AlertKind:
        if self.row.status != "ok":
            return "lost"
        if self.row.step_ratio:
            return "regression" if self.row.step_ratio > 1 else "improvement"
        return "unjudged"

    @property
    def ratio(self) -> float | None:
        """Of its time, to the baseline."""
        return self.row.step_ratio or self.row.first_ratio

    @property
    def ns_per_op(self) -> float | None:
        return self.row.again_ns or self.row.ns_per_op

    @property
    def text(self) -> str:
        """Its size and its cause."""
        row, ns_per_op = self.row, self.ns_per_op
        if self.kind == "lost":
            return f"{row.status} ({textwrap.shorten(row.reason or 'no reason was given', 300)})."
        size = "it stood out"
        if self.ratio and ns_per_op:
            times = f"{numbers.duration(ns_per_op / self.ratio)} to {numbers.duration(ns_per_op)}"
            size = f"{change_of_time(self.ratio)} ({times})"
        if self.kind == "unjudged":
            return f"{size}, but {row.no_verdict}."
        cause = f"Likely cause: {row.cause}." if row.cause else "No change of software is known."
        return f"{size}{f', {row.remark}' if row.remark else ''}. {cause}"


@dataclass(frozen=True)
class Event:
    anchor: str
    """On the lab's page."""
    kind: AlertKind
    run: Run
    device_id: str
    device_name: str
    findings: Sequence[Finding]
    """The largest change first."""
    stored_text: str
    is_delivered: bool
    missed: Sequence[Run] = ()
    """Of an absence: the study's runs that the device has missed, from this one on."""

    @property
    def label(self) -> str:
        return KINDS[self.kind].label

    @property
    def summary(self) -> str:
        if self.missed:
            first, last = (run.started_at[:10] for run in (self.missed[0], self.missed[-1]))
            when = f"on {first}" if first == last else f"from {first} to {last}"
            return f"It usually takes part, and missed {counted(len(self.missed), 'run')}, {when}."
        if not self.findings:
            return sentence(self.stored_text.split(": ", 1)[-1])
        kind = KINDS[self.kind]
        return f"{counted(len(self.findings), 'cell')} {kind.cells if self.findings[1:] else kind.one_cell}."


def change_of_time(ratio: float) -> str:
    if ratio >= 2:
        return f"{numbers.number(ratio)} times as long"
    return f"{abs(ratio - 1):.0%} {'more' if ratio > 1 else 'less'} time"


def read_findings(
    store: Store, lines: Lines, runs: Sequence[Run], run_id: str | None = None
) -> list[Finding]:
    modes, findings = {run.id: run.mode for run in runs}, []
    for row in overview.findings(store, run_id):
        line = lines.of(row, modes[row.run])
        findings.append(Finding(row, line, lines.anchor(line), lines.title(line)))
    # Nobody is alerted to a cell that looked faster and got no verdict.
    return [it for it in findings if it.kind != "unjudged" or (it.ratio or 2) > 1]


def read_events(
    store: Store, runs: Sequence[Run], visits: Sequence[Attendance], findings: Sequence[Finding]
) -> list[Event]:
    """The newest run's first, and of these the worst."""
    places = {run.id: place for place, run in enumerate(runs)}
    present = {(visit.run, visit.device_id) for visit in visits}
    found = grouped(findings, lambda it: (it.row.run, it.row.device_id, it.kind))
    events = []
    stored = [alert for alert in store.verdicts.alerts() if alert.run in places]
    for key, alerts in grouped(stored, lambda it: (it.run, it.device_id, it.kind)).items():
        first, place = alerts[0], places[alerts[0].run]
        events.append(
            Event(
                anchor=f"alert-{first.id}",
                kind=first.kind,
                run=runs[place],
                device_id=first.device_id,
                device_name=first.device_name,
                findings=sorted(found.get(key, ()), key=lambda it: -max(it.ratio or 1, 1 / (it.ratio or 1))),
                stored_text=first.text,
                is_delivered=all(alert.delivered_at for alert in alerts),
                missed=_missed(runs[place:], first.device_id, present) if first.kind == "absent" else (),
            )
        )
    return sorted(events, key=lambda it: (-places[it.run.id], list(KINDS).index(it.kind)))


def events_of_run(store: Store, run_id: str) -> list[Event]:
    """With the absences that began earlier and last into it, as far as it knows of them."""
    runs = store.runs()
    runs = runs[: [run.id for run in runs].index(run_id) + 1]
    findings = read_findings(store, Lines(store), runs, run_id)
    events = read_events(store, runs, store.attendances(), findings)
    return [it for it in events if it.run.id == run_id or (it.missed and it.missed[-1].id == run_id)]


def alerts_by_run(store: Store) -> dict[str, Counter[AlertKind]]:
    """How many cells each kind concerns, or devices where it has no cells."""
    runs, counts = store.runs(), defaultdict[str, Counter[AlertKind]](Counter)
    for event in read_events(store, runs, store.attendances(), read_findings(store, Lines(store), runs)):
        for run in event.missed or [event.run]:
            counts[run.id][event.kind] += len(event.findings) or 1
    return counts


def _missed(runs: Sequence[Run], device_id: str, present: set[tuple[str, str]]) -> list[Run]:
    alike = (run for run in runs if (run.name, run.mode) == (runs[0].name, runs[0].mode))
    return list(itertools.takewhile(lambda run: (run.id, device_id) not in present, alike))
