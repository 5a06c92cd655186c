"""`cryptobench runs`."""

import json
from pathlib import Path

import click

from cryptobench.cli import options

_STATUSES = ("ok", "unsupported", "failed", "pending")


@click.command()
@options.results
@options.as_json
def runs(results_dir: Path, as_json: bool) -> None:
    """List the stored runs, oldest first.

    \b
    Examples:
      cryptobench runs
      cryptobench runs --results lab --json
    """
    from cryptobench.cli.columns import aligned
    from cryptobench.locations import store_file
    from cryptobench.store.store import Store

    rows: list[dict[str, object]] = []
    if store_file(results_dir).exists():
        with Store.open(results_dir) as store:
            stored, counts, devices = store.runs(), store.status_counts(), store.device_names()
        rows = [
            {
                "run": run.id,
                "name": run.name,
                "started_at": run.started_at,
                "mode": run.mode,
                "state": run.state,
            }
            | {status: counts.get(run.id, {}).get(status, 0) for status in _STATUSES}
            | {"devices": devices.get(run.id, [])}
            for run in stored
        ]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    elif rows:
        shown = ("run", "mode", "state", *_STATUSES)
        table = [
            [*(row[column] for column in shown), ", ".join(devices.get(str(row["run"]), []))] for row in rows
        ]
        click.echo(aligned((*shown, "devices"), table))
    else:
        click.echo(f"No runs in {results_dir} yet.", err=True)
