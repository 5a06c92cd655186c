import pytest

from cryptobench.analysis.comparison.interval import Ratio, between
from cryptobench.analysis.comparison.outcome import Margin, outcome
from cryptobench.analysis.estimate import Estimate
from cryptobench.study.flags import Effect, Flag, parse_flags

GATE = Margin(0.02, is_threshold=True)
MIRRORED = {"slower": "faster", "faster": "slower"}


@pytest.mark.parametrize(
    ("ratio", "as_rivals", "at_a_gate"),
    [
        (Ratio(1.0, 0.99, 1.01), "same", "same"),
        (Ratio(1.0, 0.99, 1.01, degrees=2), "undecided", "undecided"),
        (Ratio(1.0, 0.5, 2.0), "undecided", "undecided"),
        (Ratio(1.03, 1.025, 1.035), "same", "slower"),
        (Ratio(1.015, 1.002, 1.028), "same", "undecided"),
        (Ratio(1.04, 1.005, 1.08), "slower", "undecided"),
        (Ratio(5.0, 0.9, 28), "undecided", "undecided"),
        (Ratio(2.0), "undecided", "undecided"),
        (Ratio(36.8), "slower", "slower"),
    ],
)
def test_the_four_outcomes(ratio, as_rivals, at_a_gate):
    assert (outcome(ratio).outcome, outcome(ratio, GATE).outcome) == (as_rivals, at_a_gate)
    assert outcome(ratio.inverse, GATE).outcome == MIRRORED.get(at_a_gate, at_a_gate)


def test_an_undecided_pair_gives_its_ends():
    reason = outcome(Ratio(1.03, 1 / 1.02, 1.09, rounds=8)).reason
    assert reason == "too close to call after 8 rounds: between 2.0% faster and 9.0% slower"


def test_a_wide_gap_with_a_wider_interval_is_not_called_close():
    assert outcome(Ratio(7, 0.5, 100, rounds=3)).reason.startswith("too noisy to call after 3 rounds")


@pytest.mark.parametrize(
    ("factor", "rounds", "top", "bottom", "expected"),
    [
        (1.5, 0, "throttled", "", "undecided"),
        (1.5, 0, "", "throttled", "slower"),
        (1.5, 6, "throttled", "throttled", "slower"),
        (1.5, 6, "unsettled", "", "undecided"),
        (60, 0, "preempted unsettled", "", "slower"),
        (1.0, 6, "", "unsettled", "undecided"),
        (60, 6, "", "too-fast", "undecided"),
        (1.5, 6, "holds-message imprecise", "", "slower"),
    ],
)
def test_what_a_flag_does_to_a_verdict(factor, rounds, top, bottom, expected):
    ratio = Ratio(factor, factor / 1.01, factor * 1.01, rounds=rounds)
    assert outcome(ratio, top_flags=parse_flags(top), bottom_flags=parse_flags(bottom)).outcome == expected


def test_every_flag_that_bears_on_a_verdict_has_a_remedy():
    assert [flag for flag in Flag if flag.effect != Effect.NONE and not flag.remedy] == []


def test_own_times_settle_what_a_few_turns_leave_open():
    top, bottom = Estimate(2000, 12, 0.05), Estimate(1000, 12, 0.05)
    ratio = between(top, bottom, [0.2, 0.7, 1.2])
    assert (outcome(ratio).outcome, ratio.rounds, ratio.value) == ("slower", 0, 2)
