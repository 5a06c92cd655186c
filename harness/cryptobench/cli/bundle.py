"""`cryptobench bundle`."""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import printable


@click.command()
@click.argument("run", required=False)
@click.option(
    "--output",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder.",
)
@click.option("--author", "authors", multiple=True, metavar="NAME", help="For the citation. Repeatable.")
@options.results
def bundle(run: str | None, output: Path, authors: tuple[str, ...], results_dir: Path) -> None:
    """Make a results folder with one run, fit to publish.

    It has the run's figures, report, config and citation. Only what is known to be fit is copied:
    no serial, address, path, command, macro or error message.
    RUN defaults to the latest.

    \b
    Examples:
      cryptobench bundle --output paper-data --author "Example Lab"
    """
    from cryptobench.report.bundle import write_bundle
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        write_bundle(store, run, output.resolve(), authors)
    click.echo(printable(str(output)))
