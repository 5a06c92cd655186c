"""`cryptobench export`."""

import io
import sys
from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.report import exports


@click.command()
@click.argument("run", required=False)
@click.option("--format", "format_name", type=click.Choice(exports.FORMATS), default="csv", show_default=True)
@options.results
def export(run: str | None, format_name: str, results_dir: Path) -> None:
    """Print a run's results, its raw samples, or its claims' verdicts.

    RUN defaults to the latest. The output is UTF-8.

    \b
    Examples:
      cryptobench export --format csv > results.csv
      cryptobench export --format samples > samples.csv
      cryptobench export --format claims > claims.csv
    """
    from cryptobench.store.store import Store

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with Store.open(results_dir) as store:
        exports.export(store, run, format_name, sys.stdout)
    sys.stdout.flush()
