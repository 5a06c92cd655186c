"""Alerts stand until a summary that holds them has been written out."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from cryptobench.errors import ExitCode

if TYPE_CHECKING:
    from cryptobench.store.records import Alert
    from cryptobench.store.store import Store


def standing_alerts(store: "Store", study_name: str) -> list["Alert"]:
    """A run that is still running will deliver its own."""
    ended = {run.id for run in store.runs() if run.name == study_name and run.state != "running"}
    return [alert for alert in store.verdicts.alerts() if alert.run in ended and not alert.delivered_at]


def deliver(store: "Store", text: str, alerts: Sequence["Alert"]) -> None:
    """A closed pipe or a full disk raises before the alerts are marked."""
    click.echo(text)
    # Python starts without a standard output if that was closed, and click then prints nothing.
    if alerts and sys.stdout is not None:
        store.verdicts.mark_delivered(alerts)


def exit_code(of_the_run: ExitCode, alerts: Sequence["Alert"]) -> ExitCode:
    kinds = {alert.kind for alert in alerts} - {"improvement"}
    if of_the_run == ExitCode.INTERRUPTED or not kinds:
        return of_the_run
    return ExitCode.REGRESSION if "regression" in kinds else ExitCode.FAILED
