"""The default method against `--as-published`, on salkanovic2021's AES cells on the workstation.

It takes the seven transformations with 128 bits and no ISO10126 padding; `--all` takes all 26.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from cryptobench import api
from cryptobench.payload.provide import provide
from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report

SIZES = ("10 MB", "1 MB", "0.1 MB", "0.01 MB")


def run(size: str, *options: str) -> tuple[float, pd.DataFrame, pd.DataFrame]:
    only = ["algorithm=AES", f"size={size}"]
    if "--all" not in sys.argv:
        only += ["key_bits=128", "padding=PKCS5Padding,NoPadding"]
    arguments = ["--config", "salkanovic2021.yaml", "--device", "host", *(f"--only={each}" for each in only)]
    with tempfile.TemporaryDirectory() as folder:
        cost = cost_of([*COMMAND, "run", *arguments, *options, "--results", folder, "--quiet"])
        return cost.wall_s, api.load_results(Path(folder)), api.load_samples(Path(folder))


def profile(wall_s: float, results: pd.DataFrame, samples: pd.DataFrame) -> str:
    """Where the default method's time went."""
    phases_s = samples.groupby("phase")["wall_ns"].sum() / 1e9
    shares = ", ".join(f"{phase} {seconds / wall_s:.0%}" for phase, seconds in phases_s.items())
    undecided = results["flags"].fillna("").str.contains("undecided").sum()
    return (
        f"{wall_s / results['processes'].sum():.2f} s a process: {shares}, start-up and proof "
        f"{1 - phases_s.sum() / wall_s:.0%}; {undecided} of {len(results)} cells undecided"
    )


def main() -> None:
    provide("java", "jvm", print)
    for size in SIZES:
        (published_s, published, _), (ours_s, ours, samples) = run(size, "--as-published"), run(size)
        factor = published_s / ours_s
        # The study's figure is CPU time.
        difference = float(np.median(np.abs(ours["cpu_ns_per_op"] / published["cpu_ns_per_op"] - 1)))
        figure = (
            f"{factor:.2f} ({published_s:.0f} s over {ours_s:.0f} s, {len(ours)} cells, median "
            f"{ours['processes'].median():.0f} processes); results differ by {difference:.1%}"
        )
        what = f"wall time of `--as-published` over the default, AES at {size}"
        if size == SIZES[0]:
            report(what, figure, "2 or more", factor >= 2)
        else:
            report(what, figure)
        report(f"the default method's time, AES at {size}", profile(ours_s, ours, samples))


if __name__ == "__main__":
    main()
