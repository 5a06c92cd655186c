"""False alerts and caught regressions, in simulated labs of 1,000 cells."""

from tests.analysis.nights import simulate
from tests.benchmarks.table import report

NIGHTS = 90
SEEDS = (11, 12)


def main() -> None:
    for flagged in (True, False):
        tallies = [
            simulate(seed + 10 * flagged, NIGHTS, flagged=flagged, correlation=correlation)
            for seed in SEEDS
            for correlation in (0.0, 0.8)
        ]
        per_month = 30 * sum(it.false_alerts for it in tallies) / sum(it.nights for it in tallies)
        caught = sum(it.caught for it in tallies) / sum(it.regressions for it in tallies)
        report(
            f"360 simulated nights, one in ten disturbed {'with' if flagged else 'without'} a flag",
            f"{per_month:.2f} false a month, {caught:.1%} caught",
            "under 1, 90%",
            per_month < 1 and caught >= 0.9,
        )


if __name__ == "__main__":
    main()
