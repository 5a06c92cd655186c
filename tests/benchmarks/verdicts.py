"""The comparison's error rates, with the stopping rule on, in seeded simulations."""

from tests.analysis import races
from tests.benchmarks.table import report

THRESHOLD = 0.02


def main() -> None:
    five = (1000, 1005, 1030, 1080, 2000)
    coverages = {
        "recorded rounds": races.coverage_on_recorded_rounds(1000),
        "a restless phone, a close pair": races.coverage_on_a_restless_phone((1000, 1010), 1000, 12, 0.03),
        "a restless phone, five rivals": races.coverage_on_a_restless_phone(five, 200, 12, 0.02),
        "a restless phone, linked sets": races.coverage_on_a_restless_phone(five, 200, 3, 0.02),
    }
    for where, share in coverages.items():
        report(f"coverage of ratio intervals on {where}", f"{share:.1%}", "93%", share >= 0.93)
    for rivals, noise in ((2, 0.01), (2, 0.06), (2, 0.1), (5, 0.06)):
        share = races.share_with_a_winner(rivals, noise, 2000 // rivals)
        report(
            f"a winner among {rivals} equal rivals, noise {noise:.0%}", f"{share:.1%}", "5%", share <= 0.05
        )
    ties = races.false_ties(10_000)
    report("groups 25% apart that are called the same or share a rank", f"{ties} of 10,000", "none", not ties)
    for noise in (0.01, 0.03):
        half, twice = (
            races.versus_outcomes(factor * THRESHOLD, THRESHOLD, noise, 1000).count("slower") / 1000
            for factor in (0.5, 2)
        )
        what = f"versus says slower at half and at twice its threshold, noise {noise:.0%}"
        report(what, f"{half:.1%} and {twice:.1%}", "at most 5%, at least 90%", half <= 0.05 and twice >= 0.9)


if __name__ == "__main__":
    main()
