"""`cryptobench compare`."""

import dataclasses
import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cryptobench.cli import options
from cryptobench.cli.columns import aligned
from cryptobench.errors import UsageError
from cryptobench.study.cell import AXES

if TYPE_CHECKING:
    from cryptobench.analysis.compare import Comparison
    from cryptobench.analysis.comparison.change import Change


@click.command()
@click.argument("base", required=False)
@click.argument("new", required=False)
@click.option("--base-device", metavar="NAME", help="Take only this device of BASE: its name, id or serial.")
@click.option("--new-device", metavar="NAME", help="Take only this device of NEW.")
@options.threshold("5%")
@options.results
@options.as_json
def compare(
    base: str | None,
    new: str | None,
    base_device: str | None,
    new_device: str | None,
    threshold: float,
    results_dir: Path,
    as_json: bool,
) -> None:
    """Compare two runs, cell by cell.

    By default the last two that finished. With BASE alone, NEW is the latest of those. With both device
    options, two devices are compared, by default each in its latest run. A ratio above 1 is slower.

    \b
    Examples:
      cryptobench compare
      cryptobench compare --threshold 2% --json
      cryptobench compare --base-device "Pixel 7" --new-device "Pixel 9"
    """
    from cryptobench.analysis import compare as analysis
    from cryptobench.store import spanning
    from cryptobench.store.store import Store

    with Store.open(results_dir) as store:
        new_data = spanning.load(store, new, new_device)
        if base is None and base_device in (None, new_device):
            runs = spanning.default_runs(store, new_device)
            if len(runs) < 2:
                raise UsageError(
                    f"Comparing takes two runs that finished, and {results_dir} holds {len(runs)}."
                )
            base = runs[-2].id
        comparison = analysis.compare(spanning.load(store, base, base_device), new_data, threshold)
    if not comparison.changes:
        raise UsageError(
            f"{comparison.base} and {comparison.new} have no cell in common on one device. Name two runs "
            "of one config, or give --base-device and --new-device to compare two devices."
        )
    click.echo(_json(comparison) if as_json else _text(comparison))


def _verdict(change: "Change") -> str:
    """An outcome in the manual's words for two runs."""
    if change.outcome != "undecided":
        return "no change" if change.outcome == "same" else change.outcome
    if not change.is_comparable:
        return "not comparable"
    return "inconclusive" if change.ratio and change.ratio.low else "no interval"


def _json(comparison: "Comparison") -> str:
    cells = []
    for change in comparison.changes:
        new, ratio = change.new, change.ratio
        assert ratio, "both have a figure"
        cells.append(
            {name: getattr(new, name) for name in ("device_id", "device_name", "study", "benchmark", *AXES)}
            | {"base_ns_per_op": change.base.ns_per_op, "new_ns_per_op": new.ns_per_op}
            | {"verdict": _verdict(change), "outcome": change.outcome, "reason": change.reason}
            | {"ratio": ratio.value, "ratio_low": ratio.low, "ratio_high": ratio.high, "p": ratio.p}
        )
    differences = [dataclasses.asdict(difference) for difference in comparison.differences]
    runs = {"base": comparison.base, "new": comparison.new}
    return json.dumps(
        {**runs, "cells": cells, "differences": differences, "unmatched": comparison.unmatched}, indent=2
    )


def _text(comparison: "Comparison") -> str:
    from cryptobench.report.numbers import duration

    rows = [
        (
            change.new.device_name,
            change.new.cell,
            duration(change.base.ns_per_op or 0),
            duration(change.new.ns_per_op or 0),
            f"{ratio.value:.3f}",
            "" if ratio.low is None else f"{ratio.low:.3f} to {ratio.high:.3f}",
            f"{_verdict(change)}: {change.reason}" if change.reason else _verdict(change),
        )
        for change in comparison.changes
        if (ratio := change.ratio)
    ]
    verdicts = Counter(map(_verdict, comparison.changes))
    counts = [f"{count} {verdict}" for verdict, count in verdicts.most_common()]
    if comparison.unmatched:
        counts.append(f"{comparison.unmatched} measured in only one run")
    differences = [(d.device_name or "", d.what, d.base, d.new) for d in comparison.differences]
    return "\n\n".join([
        f"Base {comparison.base}, new {comparison.new}",
        aligned(("device", "cell", "base", "new", "ratio", "95% interval", "verdict"), rows),
        f"Cells: {', '.join(counts)}.",
        aligned(("device", "what differed", "base", "new"), differences)
        if differences
        else "The builds, libraries and temperatures did not differ.",
    ])  # fmt: skip
