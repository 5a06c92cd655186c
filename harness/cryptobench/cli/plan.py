"""`cryptobench plan`."""

import gc
import json
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cryptobench.cli import options
from cryptobench.study.units import format_duration
from cryptobench.text import counted, printable

if TYPE_CHECKING:
    from cryptobench.runner.forecast import Forecast
    from cryptobench.study.study import PlannedCell


@click.command()
@options.config
@options.only
@options.quick
@options.as_published
@click.option("--budget", type=options.DURATION, help="Say what would fit this time.")
@options.results
@options.as_json
def plan(
    config: str,
    only: tuple[str, ...],
    quick: bool,
    as_published: bool,
    budget: float | None,
    results_dir: Path,
    as_json: bool,
) -> None:
    """Count a config's cells and estimate their time, with no device.

    The estimate is for the device that ran last in --results, and learns from its timings.

    \b
    Examples:
      cryptobench plan --config paper.yaml --budget 1h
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
    from cryptobench.store.past_timings import Past, past_of

    past = Past()
    if store_file(results_dir).exists():
        from cryptobench.store.store import Store

        with Store.open(results_dir) as store:
            past = past_of(store.database)
    forecast = Forecast(mode, past, on_workstation=past.on_workstation, has_claims=study.has_claims)
    benchmarks = defaultdict(list)
    for planned in study.cells:
        benchmarks[planned.study, planned.benchmark].append(planned)
    seconds = {names: forecast.total_s(cells) for names, cells in benchmarks.items()}
    last = study.cells[-1]
    seconds[last.study, last.benchmark] -= forecast.rest_s(last)
    table = [(*names, len(cells), format_duration(seconds[names])) for names, cells in benchmarks.items()]
    click.echo(aligned(("study", "benchmark", "cells", "estimate"), table))

    count = f"{len(study.cells)} cells" if study.cells[1:] else "1 cell"
    total = f"{study.name}: {count}, about {format_duration(sum(seconds.values()))}"
    if past.timings:
        known = sum(forecast.knows(planned.cell) for planned in study.cells)
        rest = " The rest are estimated from that device's other cells." * (known < len(study.cells))
        lines = [
            f"{total} on {past.device_name}.",
            f"{known} {'has' if known == 1 else 'have'} stored timings there.{rest}"
            if known
            else "That is estimated from other cells that ran there.",
        ]
    else:
        lines = [
            f"{total} per device, without cooling.",
            "That is a rough guess for a mid-range phone. One short run on yours will improve it.",
        ]
    if budget is not None:
        lines += _what_fits(budget, forecast, study.cells, seconds)
    click.echo("\n" + "\n".join(map(printable, lines)))


def _what_fits(
    budget_s: float,
    forecast: "Forecast",
    cells: Sequence["PlannedCell"],
    seconds: Mapping[tuple[str, str], float],
) -> Iterator[str]:
    from cryptobench.runner.budget import least_s
    from cryptobench.study.method import MIN_PROCESSES

    budget = f"A budget of {format_duration(budget_s)}"
    if sum(seconds.values()) <= budget_s:
        yield f"{budget} holds it all."
        return
    once_s, for_intervals_s = least_s(forecast, cells), forecast.total_s(cells, MIN_PROCESSES)
    if for_intervals_s <= budget_s:
        yield f"{budget} gives every cell a figure, with wider intervals than usual."
    elif once_s <= budget_s:
        needed = format_duration(for_intervals_s)
        yield f"{budget} gives every cell a figure. An interval for each would take about {needed}."
    else:
        yield f"{budget} is too short: to measure each cell once takes about {format_duration(once_s)}."

    for position, axis in enumerate(("study", "benchmark")):
        parts: dict[str, float] = defaultdict(float)
        for names, part_s in seconds.items():
            parts[names[position]] += part_s
        fitting: dict[str, float] = {}
        for name in sorted(parts, key=parts.__getitem__):
            if sum(fitting.values()) + parts[name] <= budget_s:
                fitting[name] = parts[name]
        if fitting:
            count = sum(getattr(planned, axis) in fitting for planned in cells)
            option = shlex.join(["--only", f"{axis}={','.join(fitting)}"])
            took = format_duration(sum(fitting.values()))
            yield f"These {counted(count, 'cell')} fit in full, in about {took}: {option}"
            return
