"""`cryptobench meter`"""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import counted, printable


@click.command()
@click.argument("log", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("run", required=False)
@click.option("--device", metavar="SERIAL", help="The device that the meter powered, if the run has several.")
@click.option("--column", metavar="NAME", help="The log's column of power, if its header leaves a doubt.")
@click.option(
    "--volts",
    type=click.FloatRange(0, 100, min_open=True),
    metavar="V",
    help="The supply's voltage, for a log of current alone. --column then names the current.",
)
@options.results
def meter(
    log: Path, run: str | None, device: str | None, column: str | None, volts: float | None, results_dir: Path
) -> None:
    """Add energy to a run from an external power meter's log, and write its report again.

    LOG is a CSV file of time and power, as Monsoon, Otii and Joulescope export it. Its clock may start
    anywhere. RUN defaults to the latest, and must have had `meter` among its `energy_sources`.

    \b
    Examples:
      cryptobench meter monsoon.csv
      cryptobench meter "Main power - Arc.csv" 20261226-0900 --device 28131FDH2000
    """
    from cryptobench.report.write import write_report
    from cryptobench.runner.energy.meter import add_log
    from cryptobench.sensors.meter_log import read_meter_log
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        data = store.load(run)
        recording = read_meter_log(log, column, volts)
        for note in recording.notes:
            click.echo(printable(f"{log}: {note}"), err=True)
        windows = add_log(store, data, log, recording, device)
        reasons = [window.reason for window in windows if window.reason]
        click.echo(f"Found {len(windows) - len(reasons)} of {counted(len(windows), 'window')} in the log.")
        for reason in dict.fromkeys(reasons):
            click.echo(f"No figure for {counted(reasons.count(reason), 'window')}: {reason}.", err=True)
        click.echo(printable(f"Report: {write_report(store, data.run.id, results_dir)}"))
