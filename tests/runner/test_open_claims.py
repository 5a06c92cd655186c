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


def test_cells_that_cannot_take_turns_with_each_other_get_no_more(rig):
    times = itertools.cycle([900, 1100, 1000])
    rig.launcher.op_ns = lambda job: next(times)
    claim = {"text": "Short is faster.", "order": [{"size": 64}, {"size": 128}]}
    data = rig.run(GCM | {"size": [64, 128]}, method=FIVE, claims=[claim]).data
    assert [judged.verdict for judged in judge_claims(data)] == ["inconclusive"]
    assert [result.processes for result in data.results] == [5, 5]


def test_a_budget_also_holds_for_a_claims_rounds(rig):
    with_times(rig, shares=[0.95, 1.05])
    data = rig.run(RIVALS, method=FIVE, claims=[faster("openssl", "mbedtls")], budget_s=12).data
    assert 5 < counts(data)["mbedtls"] < 11
    assert rig.clock.now_s() <= 12
