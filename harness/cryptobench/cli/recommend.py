"""`cryptobench recommend`."""

import json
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
@options.results
@options.as_json
def recommend(
    run: tuple[str, ...],
    all_devices: bool,
    purposes: tuple[str, ...],
    by: Literal["time", "energy"],
    size: int | None,
    level: str,
    results_dir: Path,
    as_json: bool,
) -> None:
    """Name the best safe choice for each device.

    RUN defaults to the latest that finished. Several are taken together.
    Broken and unauthenticated ciphers are never named, nor are password
    parameters under OWASP's floor.

    \b
    Examples:
      cryptobench recommend
      cryptobench recommend --purpose aead --size 1350 --level admin --json
    """
    from cryptobench.analysis import recommend as analysis
    from cryptobench.report import advice
    from cryptobench.store import spanning
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        run_ids = [*run, *(spanning.latest_of_each_device(store) if all_devices else ())]
        data = spanning.load_together(store, run_ids)
        found = analysis.recommend(data, purposes=purposes or PURPOSES, by=by, size_bytes=size, level=level)
        click.echo(
            json.dumps(advice.as_json(found, data, named=bool(purposes)), indent=2)
            if as_json
            else advice.as_text(found, data, size)
        )
