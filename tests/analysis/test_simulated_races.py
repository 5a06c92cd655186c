"""The real schedule, pairing and ranks, on seeded timings of a phone that drifts, bursts and stalls."""

import itertools
import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from cryptobench.analysis import pairing
from cryptobench.analysis.ranking import Rivalry
from cryptobench.analysis.summary import summarise
from cryptobench.runner.options import RunOptions
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.stored import cell, verified

PASSES = 20
LIBRARIES = ("boringssl", "openssl", "mbedtls", "wolfcrypt", "cryptopp")


def turns_of(true_ns, random):
    """Each rival's time in each of its turns."""
    forth = list(range(len(true_ns)))
    order = np.array((forth + forth[::-1]) * PASSES)
    drift = random.normal(0, 0.2) + np.cumsum(random.normal(0.0003, 0.004, len(order)))
    for start in random.integers(len(order), size=random.poisson(2)):
        drift[start : start + random.integers(2, 30)] += random.exponential(0.3)
    stalls = 0.01 * np.abs(random.standard_t(2, len(order)))
    # A process has its own luck, as from its memory layout. No number of turns averages that out.
    luck = 0.006 * random.standard_t(3, len(true_ns))
    times = np.asarray(true_ns)[order] * np.exp(drift + stalls + luck[order])
    return [times[order == member] for member in forth]


def race(true_ns, random, set_size):
    tasks = [
        Task(number, PlannedCell("s", "b", cell(library=LIBRARIES[number]), Method(max_time_s=12)))
        for number in range(len(true_ns))
    ]
    schedule, rows = Schedule(tasks, RunOptions()), []
    sets = schedule.order(str(random.random()), lambda: math.inf, lambda members: len(members) <= set_size)
    for set_id, members in enumerate(sets, start=1):
        turns = turns_of([true_ns[task.result_id] for task in members], random)
        for task, own, paired in zip(members, turns, pairing.paired_times(turns), strict=True):
            process = verified(float(np.median(own)), duration_s=1.0, set_id=set_id, paired_ns_per_op=paired)
            task.processes.append(process)
            rows.append(("verified", set_id, task.result_id, paired))
        schedule.note_processes(members)

    results = [
        SimpleNamespace(
            **{name: getattr(task.cell, name) for name in task.cell.__dataclass_fields__}
            | vars(summarise(task.verified, ())),
            result_id=task.result_id,
            device_id="d",
            study="s",
        )
        for task in tasks
    ]
    processes = pd.DataFrame(rows, columns=["state", "set_id", "result_id", "paired_ns_per_op"])
    return results, Rivalry(SimpleNamespace(measured=results, processes=processes))


@pytest.mark.parametrize(
    ("true_ns", "set_size", "trials"),
    [
        ((1000, 1010), 12, 200),
        ((1000, 1005, 1030, 1080, 2000), 12, 60),
        ((1000, 1005, 1030, 1080, 2000), 3, 60),
    ],
    ids=["a close pair", "five rivals", "five rivals in linked sets"],
)
def test_ratio_intervals_cover_the_truth(true_ns, set_size, trials):
    random, covered = np.random.default_rng(1), []
    for _ in range(trials):
        results, rivalry = race(true_ns, random, set_size)
        for top, bottom in itertools.combinations(results, 2):
            ratio = rivalry.paired_ratio(top, bottom)
            covered.append(ratio.low <= true_ns[top.result_id] / true_ns[bottom.result_id] <= ratio.high)
    print(f"coverage: {np.mean(covered):.1%} of {len(covered)}")
    assert np.mean(covered) >= 0.93


@pytest.mark.parametrize(("rivals", "trials"), [(2, 300), (5, 100)])
def test_equal_rivals_seldom_get_a_winner(rivals, trials):
    random, winners = np.random.default_rng(2), 0
    for _ in range(trials):
        results, rivalry = race([1000] * rivals, random, 12)
        winners += [place.rank for place in rivalry.places(results).values()].count(1) == 1
    print(f"winners: {winners} of {trials}")
    assert winners <= 0.05 * trials


def test_real_differences_are_found_and_a_clear_loser_stops_first():
    random = np.random.default_rng(3)
    races = [race((1000, 1060, 3000), random, 12) for _ in range(40)]
    ranks = [[place.rank for place in rivalry.places(results).values()] for results, rivalry in races]
    assert ranks.count([1, 2, 3]) >= 38
    assert {results[2].processes for results, _ in races} <= {3, 4}
    assert sum(results[0].processes > results[2].processes for results, _ in races) > 20
