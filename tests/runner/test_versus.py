"""The verdicts of `versus`, on scripted timings."""

import dataclasses
import random

import pytest

from cryptobench.analysis.goals import VersusGoal
from cryptobench.analysis.versus import duels_of
from cryptobench.cli.versus import exit_code_of
from cryptobench.errors import ExitCode
from cryptobench.payload.protocol import Warm
from cryptobench.report.versus import as_markdown
from tests.runner.scripted import GCM, wrong_output

GOAL = VersusGoal(0.015, alpha=0.05)
BOTH = GCM | {"library": ["boringssl", "openssl"]}


def versus(rig, ratio, noise=0.003, budget_s=60):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: (
        1000 * (ratio if job["library"] == "openssl" else 1) * draw.gauss(1, noise)
    )
    outcome = rig.run(BOTH, run_mode="versus", goal=GOAL, budget_s=budget_s)
    duels = duels_of(outcome.data, "boringssl", "openssl", GOAL)
    return duels[0], exit_code_of(duels, outcome.exit_code)


@pytest.mark.parametrize(
    ("ratio", "verdict", "exit_code"),
    [(1.03, "slower", ExitCode.REGRESSION), (0.97, "faster", ExitCode.DONE), (1, "same", ExitCode.DONE)],
)
def test_a_verdict_comes_long_before_the_budget_ends(rig, ratio, verdict, exit_code):
    duel, code = versus(rig, ratio)
    assert (duel.verdict, code) == (verdict, exit_code)
    assert duel.ratio.low < ratio < duel.ratio.high
    assert rig.clock.now_s() < 15
    assert verdict in as_markdown([duel], GOAL.threshold)


def test_noise_spends_the_budget_and_is_inconclusive(rig):
    duel, code = versus(rig, 1, noise=0.1, budget_s=20)
    assert (duel.verdict, code) == ("inconclusive", ExitCode.INCONCLUSIVE)
    assert 18 < rig.clock.now_s() <= 20


def test_a_build_with_wrong_output_never_passes(rig):
    rig.launcher.faults = {2: wrong_output}
    duel, code = versus(rig, 1)
    assert (duel.verdict, code) == ("inconclusive", ExitCode.FAILED)
    assert "is failed" in duel.reason


def test_code_that_never_settled_gets_no_verdict(rig):
    rig.launcher.faults = dict.fromkeys(
        range(100), lambda transcript: setattr(transcript, "warm", Warm(False))
    )
    duel, _ = versus(rig, 1.5)
    assert (duel.verdict, duel.reason) == ("inconclusive", "flagged unsettled")


def test_a_ratio_survives_a_drift_that_ruins_the_absolute_figures(rig):
    def slow_down(factor):
        def change(transcript):
            transcript.samples = [
                dataclasses.replace(it, wall_ns=round(it.wall_ns * factor), cpu_ns=round(it.cpu_ns * factor))
                for it in transcript.samples
            ]

        return change

    rig.launcher.faults = {number: slow_down(1 + number // 2 % 3 / 2) for number in range(100)}
    duel, _ = versus(rig, 1.03)
    assert duel.verdict == "slower"
    assert duel.base.ns_per_op_high / duel.base.ns_per_op_low > 1.5
