"""The page itself. Jinja escapes every value, and the scripts put data only into text nodes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from cryptobench.analysis.grouping import grouped
from cryptobench.report.folder import has_report, run_folder
from cryptobench.report.html.anchors import row_anchor
from cryptobench.report.lab import calendar, squares
from cryptobench.report.lab.endings import Endings
from cryptobench.report.lab.events import Event, Finding, read_events, read_findings
from cryptobench.report.lab.lines import Lines
from cryptobench.report.lab.series import LabHistory, read_history
from cryptobench.report.lab.side_by_side import side_by_side
from cryptobench.report.spellings import filter_script
from cryptobench.store import overview
from cryptobench.store.store import Store
from cryptobench.text import counted

_FOLDER = Path(__file__).parent
_SCRIPTS = ("../html/printing.js", "elements.js", "cells.js", "history.js", "script.js")
_OPEN_DAYS = 30
_MOST_EARLIER_EVENTS = 500
_NIGHTS_IN_A_BLOCK = 14


def lab_html(store: Store, results_dir: Path) -> Iterator[str]:
    with store.database.snapshot():
        runs, visits, lines = store.runs(), store.attendances(), Lines(store)
        findings = read_findings(store, lines, runs)
        events = read_events(store, runs, visits, findings)
        history, devices = read_history(store, lines, runs, visits), overview.latest_devices(store)

    nights, names = [run for run in runs if not run.is_trial], _names(devices)
    reports = {
        run.id: f"{quote(run_folder(results_dir, run.id).name)}/index.html"
        for run in runs
        if has_report(results_dir, run.id)
    }
    links = {run.id: reports.get(run.id, f"#run-{quote(run.id)}") for run in runs}
    all_squares = squares.squares_of(runs, visits, history, events)
    last_runs = {run.id for run in calendar.last_night(nights)}
    endings = Endings(runs, history)
    ending_of = {event.anchor: endings.of(event) for event in events}

    def part_of(event: Event) -> str:
        if (event.missed or [event.run])[-1].id in last_runs:
            return "last"
        ending, age = ending_of[event.anchor], calendar.night_of(runs[-1]) - calendar.night_of(event.run)
        lasts = ending and not ending.run and age.days <= _OPEN_DAYS
        return "open" if lasts or not event.is_delivered else "earlier"

    parts = dict[str, list[Event]](last=[], open=[], earlier=[]) | grouped(events, part_of)
    listed = {it.anchor for it in (*parts["last"], *parts["open"], *parts["earlier"][:_MOST_EARLIER_EVENTS])}
    events = [event for event in events if event.anchor in listed]
    overdue_at, dates = calendar.overdue_at(nights), calendar.nights_of(nights)
    data = _history_data(history, lines, names, findings, events) | {
        "runs": {run.id: [run.started_at, links[run.id]] for run in nights},
        "lastRun": nights[-1].started_at if nights else None,
        "overdueAt": overdue_at and overdue_at.isoformat(),
    }
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"counted": counted, "row_anchor": row_anchor}
    return environment.get_template("page.html").generate(
        runs=runs[::-1],
        latest=(nights or runs)[-1] if runs else None,
        visits=grouped(visits, lambda it: it.run),
        reports=reports,
        links=links,
        devices={it.device_id: devices[it.device_id] for it in all_squares},
        names=names,
        last_squares=[it for it in all_squares if it.run.id in last_runs and it.counts],
        parts=parts,
        most_earlier=_MOST_EARLIER_EVENTS,
        endings=ending_of,
        events_of_run=grouped(
            ((run.id, event) for event in events for run in event.missed or [event.run]), lambda it: it[0]
        ),
        blocks=[dates[at : at + _NIGHTS_IN_A_BLOCK] for at in range(0, len(dates), _NIGHTS_IN_A_BLOCK)],
        squares=squares.worst_by_night(all_squares),
        states=squares.STATES,
        data=data,
        style=Markup(_asset("style.css")),
        script=Markup(filter_script() + "".join(map(_asset, _SCRIPTS))),
    )


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _names(devices: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    names = {device_id: row["name"] for device_id, row in devices.items()}
    for alike in grouped(devices, lambda device_id: devices[device_id]["name"]).values():
        names |= {device_id: f"{names[device_id]} ({device_id})" for device_id in alike if len(alike) > 1}
    for device_id, row in devices.items():
        names[device_id] += "" if row["kind"] == "phone" else f" ({row['kind']})"
    return names


def _history_data(
    history: LabHistory,
    lines: Lines,
    names: Mapping[str, str],
    findings: Sequence[Finding],
    events: Sequence[Event],
) -> dict[str, object]:
    devices = list(dict.fromkeys(track.device_id for track in history.tracks))
    alert_of = {it.row.result_id: event.anchor for event in events for it in event.findings}
    marks = grouped(findings, lambda it: (it.line, it.row.device_id))
    encoded = []
    for line, by_device in sorted(history.lines.items()):
        latest = side_by_side(by_device)
        series = [
            own.encoded()
            | latest[device_id]
            | {
                "marks": [
                    [it.row.run, it.kind, it.text, alert_of.get(it.row.result_id)]
                    for it in marks.get((line, device_id), ())
                ]
            }
            for device_id, own in by_device.items()
        ]
        named = {"anchor": lines.anchor(line), "title": lines.title(line), "where": line.where}
        encoded.append(named | {"library": lines.cells[line.cell_id].library, "series": series})
    return {
        "devices": [names[device_id] for device_id in devices],
        "tracks": [
            {"device": devices.index(it.device_id), "runs": [run.id for run in it.runs]}
            for it in history.tracks
        ],
        "lines": encoded,
    }
