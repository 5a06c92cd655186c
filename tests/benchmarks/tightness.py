"""How tight and how clean the bundled configs' answers are on the workstation, and at what cost in time."""

import argparse
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.flags import Effect, Flag
from tests.benchmarks.product import COMMAND, cost_of, released
from tests.benchmarks.table import report

RELEASE = "63b9334"
_ABOUT_TIMING = {Flag.NO_INTERVAL, Flag.SINGLE_OPERATION, Flag.IMPRECISE, Flag.UNFINISHED, Flag.NOT_GROWING}


def run(command: Sequence[str], config: str, *options: str) -> tuple[float, RunData]:
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["run", "--config", config, "--device", "host", "--quiet", "--results", folder]
        wall_s = cost_of([*command, *arguments, *options]).wall_s
        with Store.open(Path(folder)) as store:
            return wall_s, store.load()


def widths(data: RunData) -> list[float]:
    return [it.ratio.half_width for it in Rivalry(data).all_places() if it.standing != "best"]


def quick(pairs: int) -> None:
    with released(RELEASE) as old:
        for command in (old, COMMAND):
            run(command, "quick.yaml", "--quick")  # It builds.
        for _ in range(pairs):
            (old_s, _), (wall_s, data) = run(old, "quick.yaml"), run(COMMAND, "quick.yaml")
            median, widest = statistics.median(widths(data)), max(widths(data))
            report(
                "quick.yaml: half-widths of the ratios to the best",
                f"median {median:.1%}, widest {widest:.1%}, in {wall_s:.0f} s against {old_s:.0f} s",
                f"5%, 20%, twice the time of {RELEASE}",
                median <= 0.05 and widest <= 0.2 and wall_s <= 2 * old_s,
            )


def app() -> None:
    wall_s, data = run(COMMAND, "app.yaml")
    flags = [
        [flag for flag in result.flags if flag.effect != Effect.NONE or flag in _ABOUT_TIMING]
        for result in data.measured
    ]
    flagged = list(filter(None, flags))
    figure = f"{len(flagged)} of {len(flags)}, in {wall_s:.0f} s {sorted(map(' '.join, flagged)) or ''}"
    report(
        "app.yaml: results with a flag on their timing", figure, "1 in 10", 10 * len(flagged) <= len(flags)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("parts", nargs="*", default=["quick", "app"])
    arguments = parser.parse_args()
    if "quick" in arguments.parts:
        quick(arguments.pairs)
    if "app" in arguments.parts:
        app()
