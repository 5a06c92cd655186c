"""`cryptobench recommend`."""

import json
import shutil
import sys
from pathlib import Path
from typing import Literal

import click

from cryptobench.cli import options

PURPOSES = ("aead", "hashing", "key-agreement", "signing", "password", "files", "key-storage")


@click.command()
@click.argument("run", nargs=-1)
@click.option("--all-devices", is_flag=True, help="Take each device's latest finished run.")
@click.option(
    "--purpose", "purposes", multiple=True, type=click.Choice(PURPOSES), help="Repeatable. Default: all."
)
@click.option("--by", type=click.Choice(["time", "energy"]), default="time", show_default=True)
@click.option("--size", type=options.SIZE, help="Of your messages. The nearest measured size is used.")
@click.option(
    "--level",
    type=click.Choice(["basic", "advanced", "admin"], case_sensitive=False),
    default="basic",
    show_default=True,
    help="A strength of at least 128, 192 or 256 bits.",
)
@click.option(
    "--min-sdk",
    type=click.IntRange(min=21),
    metavar="LEVEL",
    help="Your app's minSdk. Leave out what older phones lack.",
)
@options.results
@options.as_json
def recommend(
    run: tuple[str, ...],
    all_devices: bool,
    purposes: tuple[str, ...],
    by: Literal["time", "energy"],
    size: int | None,
    level: str,
    min_sdk: int | None,
    results_dir: Path,
    as_json: bool,
) -> None:
    """Name the fewest libraries that are safe and quick enough, and what to use in them.

    RUN defaults to the latest that finished. Several are taken together.
    Nothing unsafe is advised, however fast it is.

    \b
    Examples:
      cryptobench recommend --min-sdk 24
      cryptobench recommend --purpose aead --size 1350 --level admin --json
    """
    from cryptobench.analysis import recommend as analysis
    from cryptobench.analysis.advice.screening import Wishes
    from cryptobench.report import advice
    from cryptobench.report.content.context import context_of
    from cryptobench.store import spanning
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        run_ids = [*run, *(spanning.latest_of_each_device(store) if all_devices else ())]
        context = context_of(spanning.load_together(store, run_ids))
    wishes = Wishes(by=by, size_bytes=size, level=level, min_sdk=min_sdk)
    found = analysis.recommend(context.data, wishes, context.rivalry)
    if as_json:
        click.echo(json.dumps(advice.as_json(context, found, purposes), indent=2))
    else:
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        click.echo(advice.as_text(context, found, purposes, columns))
