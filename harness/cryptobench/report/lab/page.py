"""The page itself. Jinja escapes every value, and the script puts data only into text nodes."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from cryptobench.analysis.grouping import grouped
from cryptobench.report.folder import has_report, run_folder
from cryptobench.report.lab import nights
from cryptobench.report.lab.series import read_history, title_of
from cryptobench.store import overview
from cryptobench.store.store import Store

_FOLDER = Path(__file__).parent
_ALERTS_IN_VIEW = 6
_MOST_ALERTS = 500


def lab_html(store: Store, results_dir: Path) -> Iterator[str]:
    with store.database.snapshot():
        runs, alerts = {run.id: run for run in store.runs()}, store.verdicts.alerts()
        history = read_history(store, {alert.result_id for alert in alerts if alert.result_id})
        visits, cells, devices = store.attendances(), overview.cells(store), overview.latest_devices(store)

    names = {device_id: row["name"] for device_id, row in devices.items()}
    for alike in grouped(devices, lambda device_id: devices[device_id]["name"]).values():
        names |= {device_id: f"{names[device_id]} ({device_id})" for device_id in alike if len(alike) > 1}
    for device_id, row in devices.items():
        names[device_id] += "" if row["kind"] == "phone" else f" ({row['kind']})"

    reports = {
        id: f"{quote(run_folder(results_dir, id).name)}/index.html"
        for id in runs
        if has_report(results_dir, id)
    }
    links = {id: reports.get(id, f"#run-{quote(id)}") for id in runs}
    unfinished = {
        (it.run, it.device_id) for it in visits if not it.finished_at and runs[it.run].state != "complete"
    }
    anchors = {line: line.anchor(cells[line.cell_id]) for line in history.lines}
    run_numbers, device_numbers = ({id: number for number, id in enumerate(ids)} for ids in (runs, devices))
    data = {
        "runs": [[run.id, run.started_at, links[run.id]] for run in runs.values()],
        "devices": list(names.values()),
        "tracks": [
            {"device": device_numbers[it.device_id], "runs": [run_numbers[id] for id in it.run_ids]}
            for it in history.tracks
        ],
        "lines": [
            {
                "anchor": anchors[line],
                "title": title_of(cells[line.cell_id]),
                "where": f"{line.study} / {line.benchmark}, {line.method}",
                "series": [series.encoded() for series in history.lines[line].values()],
            }
            for line in sorted(history.lines)
        ],
    }

    shown_nights = nights.nights_of(list(runs.values()))
    months = itertools.groupby(shown_nights, lambda night: f"{night:%b %Y}")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").generate(
        runs=list(reversed(runs.values())),
        visits=grouped(visits, lambda it: it.run),
        reports=reports,
        links=links,
        devices=devices,
        names=names,
        alerts=nights.open_alerts(runs, history, alerts),
        alert_anchors={id: anchors[line] for id, (line, _) in history.alerted.items() if line in anchors},
        alerts_in_view=_ALERTS_IN_VIEW,
        most_alerts=_MOST_ALERTS,
        nights=shown_nights,
        months=[(month, len(list(days))) for month, days in months],
        squares=nights.squares_of(runs, history, alerts, unfinished),
        states=nights.STATES,
        data=data,
        style=Markup((_FOLDER / "style.css").read_text(encoding="utf-8")),
        script=Markup((_FOLDER / "script.js").read_text(encoding="utf-8")),
    )
