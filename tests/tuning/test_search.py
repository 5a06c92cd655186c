"""The search, on devices whose times follow a formula."""

import dataclasses
import itertools
import random

import pytest

from cryptobench.errors import CryptobenchError
from cryptobench.report import tuned as shown
from cryptobench.study import passwords
from cryptobench.study.passwords import MIB, PASSWORD_HASHES, Parameters
from cryptobench.tuning.fleet import tune_library
from cryptobench.tuning.ladder import ladder
from cryptobench.tuning.search import CONFIRMING_PROCESSES, DoesNotFitError, Goal, Search, Trial
from tests.stored import phone

GOAL = Goal(algorithm="Argon2id", limit_ns=5e8, most_memory_bytes=64 * MIB)


class Model:
    def __init__(self, floor_ns, algorithm="Argon2id", *, cold_ns=0, heap_bytes=1 << 40, noise=0):
        self.algorithm, self.cold_ns, self.heap_bytes, self.noise = algorithm, cold_ns, heap_bytes, noise
        self.ns_per_step = floor_ns / passwords.steps(algorithm, passwords.floors(algorithm)[0])
        self.random = random.Random(1)
        self.asked, self.spent_ns = [], 0

    def __call__(self, parameters, processes):
        if (parameters.memory_bytes or 0) > self.heap_bytes:
            raise DoesNotFitError("the cell does not fit the Java heap of 48 MiB")
        time_ns = self.cold_ns + self.ns_per_step * passwords.steps(self.algorithm, parameters)
        time_ns *= 1 + self.random.uniform(0, self.noise)
        self.asked.append((parameters, processes))
        self.spent_ns += processes * time_ns
        return Trial(parameters=parameters, ns_per_op=time_ns, slowest_ns=time_ns)


@pytest.mark.parametrize("algorithm", PASSWORD_HASHES)
@pytest.mark.parametrize("mib", [1, 8, 20, 64, 100, 2048])
def test_a_ladder_rises_and_never_falls_back_under_the_floor(algorithm, mib):
    rungs = ladder(algorithm, mib * MIB)
    assert all((rung.memory_bytes or 0) <= mib * MIB for rung in rungs)
    for lower, higher in itertools.pairwise(rungs):
        assert passwords.steps(algorithm, lower) < passwords.steps(algorithm, higher)
        assert passwords.meets_floor(algorithm, lower) <= passwords.meets_floor(algorithm, higher)


@pytest.mark.parametrize("algorithm", PASSWORD_HASHES)
@pytest.mark.parametrize("floor_ns", [2e7, 1e8, 4e8])
@pytest.mark.parametrize("cold_ns", [0, 5e7])
def test_the_answer_fits_is_confirmed_and_uses_the_time(algorithm, floor_ns, cold_ns):
    device = Model(floor_ns, algorithm, cold_ns=cold_ns, noise=0.05)
    best = Search(Goal(algorithm=algorithm, limit_ns=5e8, most_memory_bytes=64 * MIB), device).run().best
    assert (2e8 if algorithm in ("bcrypt", "scrypt") else 3.7e8) < best.ns_per_op <= 5e8
    assert passwords.meets_floor(algorithm, best.parameters)
    assert (best.parameters, CONFIRMING_PROCESSES) in device.asked
    assert device.spent_ns < 10e9


def test_a_floor_that_only_just_fits_is_found():
    best = Search(GOAL, Model(5.4e8)).run().best
    assert best.parameters == Parameters(7 * MIB, 5, 1)


@pytest.mark.parametrize(("floor_ns", "floor_is_timed"), [(9e8, True), (30e9, False), (1e12, False)])
def test_it_says_when_the_floor_does_not_fit(floor_ns, floor_is_timed):
    answers = tune_library(GOAL, "bouncycastle", [(phone(), Model(floor_ns))])
    text = shown.as_text(answers, GOAL)
    assert "even OWASP's floor does not fit" in text and "To paste" not in text
    for row in shown.as_json(answers, GOAL):
        assert not row["meets_floor"] and (row["floor_ns_per_op"] is not None) == floor_is_timed


def test_all_devices_get_the_slowest_time_and_the_smallest_heap():
    slow, small = Model(1.5e8), Model(2e7, heap_bytes=40 * MIB)
    answers = tune_library(GOAL, "libsodium", [(phone(1), slow), (phone(2), small)])
    *_, for_all = rows = shown.as_json(answers, GOAL)
    assert [row["device"] for row in rows] == ["usb1", "usb2", None]
    assert (
        for_all["meets_floor"] and for_all["memory_bytes"] <= 40 * MIB and 3e8 < for_all["ns_per_op"] <= 5e8
    )
    confirmed = (answers[-1].tuned.best.parameters, CONFIRMING_PROCESSES)
    assert confirmed in slow.asked and confirmed in small.asked
    text = shown.as_text(answers, GOAL)
    assert "does not fit the Java heap" in text
    assert f"salt, {for_all['iterations']}, {for_all['memory_bytes']}, crypto_pwhash_ALG_ARGON2ID13" in text


def test_lanes_reach_the_code_to_paste():
    def text(goal):
        return shown.as_text(
            tune_library(goal, "bouncycastle", [(phone(), Model(1e8, goal.algorithm))]), goal
        )

    with_four = text(dataclasses.replace(GOAL, lanes=4))
    assert all(
        words in with_four for words in (",p=4", "withParallelism(4)", "parallelism = 4", "Every client")
    )
    assert "crypto_pwhash(" in text(GOAL) and "crypto_pwhash(" not in with_four
    assert "72 bytes" in text(dataclasses.replace(GOAL, algorithm="bcrypt")) and "72 bytes" not in with_four


def test_a_device_that_fails_leaves_no_answer_for_all():
    def wrong(*_):
        raise CryptobenchError("slot 0's output is wrong")

    good, bad, for_all = tune_library(GOAL, "libsodium", [(phone(1), Model(1e8)), (phone(2), wrong)])
    assert (good.failed, bad.failed, bad.tuned, for_all.tuned) == (False, True, None, None)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--memory", "1 TB", "over the limit of 2 GiB"),
        ("--memory", "19456", "needs a unit"),
        ("--time", "1h", "from 1 ms to 60 s"),
        ("--algorithm", "HKDF", "no password hash"),
        ("--library", "sodum", "did you mean libsodium"),
    ],
)
def test_bad_options_are_refused_before_any_device_is_asked(cli, option, value, cause):
    result = cli("tune", "--device", "host", "--time", "1s", option, value)
    assert result.exit_code == 2 and cause in result.stderr
