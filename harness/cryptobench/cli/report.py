"""`cryptobench report`."""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import printable


@click.command()
@click.argument("run", required=False)
@options.results
@click.option("--all-figures", is_flag=True, help="Write every figure of a large run as a PDF.")
def report(run: str | None, results_dir: Path, all_figures: bool) -> None:
    """Write a run's HTML, LaTeX and figures again, and print the path.

    RUN defaults to the latest. No phone is needed.
    """
    # Imported here, so that --help does not wait for pandas and matplotlib.
    from cryptobench.report.write import write_report
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        click.echo(printable(str(write_report(store, run, results_dir, all_figures=all_figures))))
