"""The comparison's error rates with the stopping rule on. The benchmark `verdicts` takes more trials."""

import numpy as np
import pytest

from tests.analysis import races


@pytest.mark.parametrize(
    ("true_ns", "set_size", "luck", "trials"),
    [
        ((1000, 1010), 12, 0.03, 60),
        ((1000, 1005, 1030, 1080, 2000), 12, 0.006, 20),
        ((1000, 1005, 1030, 1080, 2000), 3, 0.02, 20),
    ],
    ids=["a close pair", "five rivals", "five rivals in linked sets"],
)
def test_ratio_intervals_cover_the_truth(true_ns, set_size, luck, trials):
    assert races.coverage_on_a_restless_phone(true_ns, trials, set_size, luck) >= 0.93


def test_ratio_intervals_cover_the_truth_on_recorded_rounds():
    assert races.coverage_on_recorded_rounds(50) >= 0.93


@pytest.mark.parametrize(("rivals", "noise", "trials"), [(2, 0.03, 40), (2, 0.1, 100), (5, 0.06, 20)])
def test_equal_rivals_seldom_get_a_winner(rivals, noise, trials):
    assert races.share_with_a_winner(rivals, noise, trials) <= 0.05


def test_rivals_far_apart_are_never_put_together():
    assert races.false_ties(300) == 0


@pytest.mark.parametrize("noise", [0.01, 0.03])
def test_versus_passes_half_its_threshold_and_stops_twice_it(noise):
    assert races.versus_outcomes(0.01, 0.02, noise, 100).count("slower") <= 5
    assert races.versus_outcomes(0.04, 0.02, noise, 100).count("slower") >= 90


def test_real_differences_are_found_and_a_clear_loser_stops_first():
    random = np.random.default_rng(3)
    runs = [races.race(3, races.restless_phone((1000, 1080, 3000), random, 0.015)) for _ in range(20)]
    standings = [[place.standing for place in rivalry.places(results)] for results, rivalry in runs]
    assert standings.count(["best", "slower", "slower"]) >= 19
    assert sum(results[2].processes for results, _ in runs) < sum(results[1].processes for results, _ in runs)


def test_one_process_that_is_far_too_slow_moves_neither_figure_nor_ratio():
    slow_round = iter([1, 1.8, *[1] * 20])
    results, rivalry = races.race(
        2, lambda members: [2000 * next(slow_round) if it else 1000 for it in members]
    )
    assert [result.ns_per_op for result in results] == pytest.approx([1000, 2000])
    assert rivalry.ratio(results[1], results[0]).half_width < 0.01
