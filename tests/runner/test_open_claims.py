"""A fixed number of processes, and the further rounds that go to a claim's close rivals."""

import itertools
import random

import pytest

from cryptobench.analysis.claims import judge_claims
from cryptobench.errors import CryptobenchError
from tests.runner.scripted import GCM

LIBRARIES = ["boringssl", "openssl", "mbedtls", "wolfcrypt"]
RIVALS = GCM | {"library": LIBRARIES}
FIVE = {"processes": 5}


def faster(one, other):
    return {"text": f"{one} is faster.", "order": [{"library": one}, {"library": other}]}


def with_times(rig, shares):
    """mbedtls takes the given shares of openssl's time, in turn."""
    shares = itertools.cycle(shares)
    fixed = {"boringssl": 1000, "openssl": 2000, "wolfcrypt": 9000}
    rig.launcher.op_ns = lambda job: fixed.get(job["library"]) or 2000 * next(shares)


def counts(data):
    return {result.library: result.processes for result in data.results}


def test_noisy_cells_stop_at_the_count(rig):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: 1000 * draw.lognormvariate(0, 0.3)
    assert counts(rig.run(RIVALS, method=FIVE).data) == dict.fromkeys(LIBRARIES, 5)


def test_a_count_that_gives_no_interval_is_refused(rig):
    with pytest.raises(CryptobenchError, match="at least 3"):
        rig.run(RIVALS, method={"processes": 2})


@pytest.mark.parametrize(
    ("shares", "processes", "verdict"),
    [
        ([1.3, 1.31], 5, "holds"),
        ([1.0, 1.1, 1.03, 1.07, 1.05, 1.05, 1.05, 1.05], 8, "holds"),
        ([0.95, 1.05], 11, "inconclusive"),
    ],
)
def test_only_the_rivals_of_an_open_claim_go_on_and_only_twice(rig, shares, processes, verdict):
    with_times(rig, shares=shares)
    claims = [faster("openssl", "mbedtls"), faster("boringssl", "wolfcrypt")]
    data = rig.run(RIVALS, method=FIVE, claims=claims).data
    assert counts(data) == dict.fromkeys(LIBRARIES, processes) | {"wolfcrypt": 5}
    assert [judged.verdict for judged in judge_claims(data)] == [verdict, "holds"]
    assert not any("unfinished" in result.flags for result in data.results)


def test_a_claim_on_the_slowest_goes_on_with_the_close_ones(rig):
    with_times(rig, shares=[4.3, 4.7])
    claim = {"text": "wolfcrypt is the slowest.", "worst": {"library": "wolfcrypt"}}
    data = rig.run(RIVALS, method=FIVE, claims=[claim]).data
    assert counts(data) == dict.fromkeys(LIBRARIES, 11) | {"openssl": 5}


def test_an_operation_that_is_long_for_its_max_time_gets_no_more(rig):
    times = itertools.cycle([0.9e9, 1.1e9, 1e9])
    rig.launcher.op_ns = lambda job: next(times) / job["pool"]
    claim = faster("boringssl", "openssl")
    pair = GCM | {"library": LIBRARIES[:2]}
    data = rig.run(pair, method={"processes": 3, "max_time": "0.5s"}, claims=[claim]).data
    assert [judged.verdict for judged in judge_claims(data)] == ["inconclusive"]
    assert [result.processes for result in data.results] == [3, 3]


@pytest.mark.parametrize(
    ("gaps", "goes_on"),
    [
        ([1.5, 1.5, 1.06, 1.055, 1.05], [False, False, True, True, False]),
        ([1.5, 1.06, 1.0, 1.0, 1.0], [False] * 5),
    ],
)
def test_a_majority_is_sought_among_the_clearest_and_only_if_it_is_in_reach(rig, gaps, goes_on):
    by_size = {64 * (n + 1): gap for n, gap in enumerate(gaps)}
    noise = {size: itertools.cycle([0.95, 1.05, 1.0, 0.95, 1.05]) for size in by_size}
    rig.launcher.op_ns = lambda job: (
        1000 if job["library"] == "boringssl" else 1000 * by_size[job["size"]] * next(noise[job["size"]])
    )
    claim = faster("boringssl", "openssl") | {"for_each": "size", "most": True}
    data = rig.run(GCM | {"library": LIBRARIES[:2], "size": list(by_size)}, method=FIVE, claims=[claim]).data
    assert [it.processes > 5 for it in data.results if it.library == "openssl"] == goes_on


def test_a_budget_also_holds_for_a_claims_rounds(rig):
    with_times(rig, shares=[0.95, 1.05])
    data = rig.run(RIVALS, method=FIVE, claims=[faster("openssl", "mbedtls")], budget_s=12).data
    assert 5 < counts(data)["mbedtls"] < 11
    assert rig.clock.now_s() <= 12
