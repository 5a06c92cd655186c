"""`cryptobench merge`."""

from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import counted, printable


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.results
def merge(folders: tuple[Path, ...], results_dir: Path) -> None:
    """Copy the runs of other results folders into this one.

    The other folders are only read. Doing it twice adds nothing.

    \b
    Examples:
      cryptobench merge bench-1/reports bench-2/reports --results lab
    """
    from cryptobench.report.folder import has_report
    from cryptobench.report.write import write_lab_page, write_run_report
    from cryptobench.scratch import remove_abandoned
    from cryptobench.store import merging
    from cryptobench.store.store import Store

    remove_abandoned()
    outcomes = merging.merge(folders, results_dir)
    for it in outcomes:
        updated = f"; brought {len(it.updated)} up to date" if it.updated else ""
        lines = [
            f"{it.folder}: added {counted(len(it.added), 'run')}{updated}; {len(it.known)} here already."
        ]
        lines += [f"  {old} is {new} here: its id was taken." for old, new in it.added.items() if old != new]
        lines += [f"  {run_id} is still running, and was left out." for run_id in it.still_running]
        click.echo("\n".join(map(printable, lines)))

    with Store.open(results_dir) as store:
        pruned = {run.id for run in store.runs() if run.pruned_at}
        # Made anew, since another folder's pages are not to be trusted. A killed merge may have left some.
        for it in outcomes:
            for old, new in (it.added | it.updated | it.known).items():
                is_here = old not in it.added and has_report(results_dir, new)
                is_due = old in it.updated if is_here else has_report(it.folder, old)
                if is_due and new not in pruned:
                    write_run_report(store, new, results_dir)
        click.echo(printable(f"Lab: {write_lab_page(store, results_dir)}"))
