"""`cryptobench report`."""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import printable


@click.command()
@click.argument("run", required=False)
@options.results
@click.option("--all-figures", is_flag=True, help="Write every figure of a large run as a PDF.")
@click.option("--config", metavar="FILE", help="Take the tables, claims and device names from this config.")
@click.option("--style", metavar="FILE", help="A matplotlib style for the PDF figures, by file or by name.")
def report(
    run: str | None, results_dir: Path, all_figures: bool, config: str | None, style: str | None
) -> None:
    """Write a run's HTML, LaTeX and figures again, and print the path.

    RUN defaults to the latest. No phone is needed.
    """
    # Imported here, so that --help does not wait for pandas and matplotlib.
    from cryptobench.config.load import load_study
    from cryptobench.report.figures.files import read_style
    from cryptobench.report.write import write_report
    from cryptobench.store.store import Store

    study = load_study(config) if config else None
    settings = read_style(style) if style else None
    with Store.open(results_dir) as store:
        page = write_report(store, run, results_dir, all_figures=all_figures, study=study, style=settings)
    click.echo(printable(str(page)))
