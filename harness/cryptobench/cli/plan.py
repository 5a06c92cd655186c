"""`cryptobench plan`."""

import gc
import json
from collections import defaultdict
from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.text import printable


@click.command()
@options.config
@options.only
@options.quick
@options.as_published
@options.results
@options.as_json
def plan(
    config: str, only: tuple[str, ...], quick: bool, as_published: bool, results_dir: Path, as_json: bool
) -> None:
    """Count a config's cells and estimate their time, with no device.

    \b
    Examples:
      cryptobench plan --config paper.yaml
      cryptobench plan --config paper.yaml --as-published --only study=perez2018
      cryptobench plan --config modern.yaml --json
    """
    from cryptobench.config.load import load_study
    from cryptobench.study.cell import AXES

    mode = options.run_mode(quick=quick, as_published=as_published)
    study = load_study(config, only=only, as_published=as_published)
    gc.freeze()  # or the imports below have the collector walk a large study over and over
    if as_json:
        rows = (
            {"study": p.study, "benchmark": p.benchmark} | {axis: getattr(p.cell, axis) for axis in AXES}
            for p in study.cells
        )
        click.echo("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
        return

    from cryptobench.cli.columns import aligned
    from cryptobench.locations import store_file
    from cryptobench.runner.forecast import Forecast
    from cryptobench.study.units import format_duration

    past = {}
    if store_file(results_dir).exists():
        from cryptobench.store.store import Store

        with Store.open(results_dir) as store:
            past = store.last_timings()
    forecast = Forecast(mode, past)
    benchmarks = defaultdict(list)
    for planned in study.cells:
        benchmarks[planned.study, planned.benchmark].append(planned)
    seconds = {names: forecast.total_s(cells) for names, cells in benchmarks.items()}
    last = study.cells[-1]
    seconds[last.study, last.benchmark] -= forecast.rest_s(last)
    table = [(*names, len(cells), format_duration(seconds[names])) for names, cells in benchmarks.items()]
    click.echo(aligned(("study", "benchmark", "cells", "estimate"), table))
    known = sum(planned.cell.key in past for planned in study.cells) if past else 0
    total = (
        f"{len(study.cells)} cells, about {format_duration(sum(seconds.values()))} a device without cooling"
    )
    click.echo(f"\n{printable(study.name)}: {total}.")
    click.echo(
        f"{known} are estimated from stored timings, and {len(study.cells) - known} are rough guesses."
    )
