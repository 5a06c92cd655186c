"""`cryptobench runs`."""

import json
from datetime import datetime
from pathlib import Path

import click

from cryptobench.cli import options

_STATUSES = ("ok", "unsupported", "failed", "pending")


@click.command()
@options.results
@options.as_json
def runs(results_dir: Path, as_json: bool) -> None:
    """List the stored runs, oldest first, with their alerts.

    \b
    Examples:
      cryptobench runs
      cryptobench runs --results lab --json
    """
    from cryptobench.cli.columns import aligned
    from cryptobench.locations import store_file
    from cryptobench.report.lab import calendar
    from cryptobench.report.lab.events import KINDS, alerts_by_run
    from cryptobench.store.store import Store

    rows: list[dict[str, object]] = []
    if store_file(results_dir).exists():
        with Store.open(results_dir) as store:
            stored, counts, devices = store.runs(), store.status_counts(), store.device_names()
            alerts = alerts_by_run(store)
        rows = [
            {
                "run": run.id,
                "name": run.name,
                "started_at": run.started_at,
                "mode": run.mode,
                "state": run.state,
            }
            | {status: counts.get(run.id, {}).get(status, 0) for status in _STATUSES}
            | {"devices": devices.get(run.id, []), "alerts": alerts.get(run.id, {})}
            for run in stored
        ]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    elif rows:
        shown = ("run", "mode", "state", *_STATUSES)
        table = [
            [
                *(row[column] for column in shown),
                ", ".join(devices.get(run.id, [])),
                ", ".join(
                    f"{count} {KINDS[kind].label.lower()}" for kind, count in alerts.get(run.id, {}).items()
                ),
            ]
            for run, row in zip(stored, rows, strict=True)
        ]
        click.echo(aligned((*shown, "devices", "alerts"), table))
        nights, now = [run for run in stored if not run.is_trial], datetime.now().astimezone()
        if (due := calendar.overdue_at(nights)) and now > due:
            days = (now - calendar.start_of(nights[-1])).days
            click.echo(f"This lab has stopped: its last run began {days:,} days ago.", err=True)
    else:
        click.echo(f"No runs in {results_dir} yet.", err=True)
