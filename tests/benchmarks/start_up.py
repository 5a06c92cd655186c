"""How long `cryptobench --help` takes."""

import statistics
import sys

from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report


def main() -> None:
    pairs = [(cost_of([*COMMAND, "--help"]), cost_of([sys.executable, "-c", "pass"])) for _ in range(15)]
    ours_s, bare_s = (statistics.median(cost.wall_s for cost in costs) for costs in zip(*pairs, strict=True))
    report("`cryptobench --help`", f"{ours_s:.2f} s (bare Python: {bare_s:.2f} s)", "0.3 s", ours_s <= 0.3)


if __name__ == "__main__":
    main()
