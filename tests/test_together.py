"""Builds that run side by side."""

import threading

import pytest

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import Tally
from cryptobench.payload.together import each_apart, together


def broken(say):
    raise BuildError("broken")


def test_builds_overlap_and_share_one_line():
    both, said = threading.Barrier(2, timeout=600), []

    def build(name, done, total):
        def run(say):
            say(Tally(name, done, total, name))
            both.wait()
            return name

        return run

    assert together([build("a", 1, 4), build("b", 2, 6)], said.append) == ["a", "b"]
    assert (sorted(said), said[-1].done, said[-1].total) == (["a", "b"], 3, 12)


def test_a_failure_ends_the_others_and_is_the_one_raised():
    def endless(say):
        while True:
            say("still going")

    with pytest.raises(BuildError, match="broken"):
        together([endless, broken], lambda _: None)


def test_apart_a_failure_spares_the_others():
    built = each_apart({"bad": broken, "good": lambda _: 1}, print)
    assert (str(built["bad"]), built["good"]) == ("broken", 1)
