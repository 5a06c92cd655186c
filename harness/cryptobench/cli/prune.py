"""`cryptobench prune`."""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.locations import store_file
from cryptobench.text import counted, printable


@click.command()
@click.option(
    "--keep",
    required=True,
    type=click.IntRange(min=0),
    metavar="N",
    help="How many of the latest runs stay whole. Trials are counted apart.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.results
def prune(keep: int, yes: bool, results_dir: Path) -> None:
    """Drop the samples, dumps and reports of older runs.

    Their results stay, for history, comparisons and exports.

    \b
    Examples:
      cryptobench prune --keep 30
      cryptobench prune --keep 30 --yes --results lab
    """
    from cryptobench.report.folder import has_report_parts, remove_reports
    from cryptobench.report.write import write_lab_page
    from cryptobench.store import pruning
    from cryptobench.store.records import latest_first
    from cryptobench.store.store import Store

    all_runs = pruning.runs_in(results_dir)
    older = pruning.older_runs(all_runs, keep)
    runs = [run for run in older if not run.pruned_at or has_report_parts(results_dir, run.id)]
    if not runs:
        click.echo("Nothing to prune.")
        return
    if not yes:
        which = printable(f"{counted(len(runs), 'run')}, up to {runs[-1].id}")
        click.confirm(f"Drop the samples, dumps and reports of {which}, for good?", abort=True, err=True)
    before_mb = store_file(results_dir).stat().st_size / 1e6
    # The pages go first. On a full disk, they make the room that a change to the store needs.
    (results_dir / "index.html").unlink(missing_ok=True)
    remove_reports(results_dir, [run.id for run in runs], latest_first(all_runs))
    with Store.open(results_dir) as store:
        has_shrunk = pruning.prune(store, runs)
        write_lab_page(store, results_dir)
    after_mb = store_file(results_dir).stat().st_size / 1e6
    click.echo(
        f"Pruned {counted(len(runs), 'run')}. The store had {before_mb:,.1f} MB, and has {after_mb:,.1f} MB."
        + ("" if has_shrunk else " It cannot be written anew now, so later runs will fill what was freed.")
    )
