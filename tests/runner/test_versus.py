"""The verdicts of `versus`, on scripted timings."""

import dataclasses
import random

import pytest

from cryptobench.analysis.comparison.change import changes_between
from cryptobench.analysis.comparison.outcome import Margin
from cryptobench.cli.versus import exit_code_of
from cryptobench.errors import ExitCode
from cryptobench.payload.protocol import Warm
from cryptobench.report.review import as_markdown
from cryptobench.study.flags import Flag
from tests.runner.scripted import GCM, wrong_output

MARGIN = Margin(0.015, is_threshold=True)
BOTH = GCM | {"library": ["boringssl", "openssl"]}


def versus(rig, ratio, noise=0.003, budget_s=60):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: (
        1000 * (ratio if job["library"] == "openssl" else 1) * draw.gauss(1, noise)
    )
    outcome = rig.run(BOTH, run_mode="versus", margin=MARGIN, budget_s=budget_s)
    changes = changes_between(outcome.data, "boringssl", "openssl", MARGIN, 0.05)
    rig.table = as_markdown(changes, MARGIN.share, outcome.data)
    return changes[0], exit_code_of(changes, outcome.exit_code)


@pytest.mark.parametrize(
    ("ratio", "verdict", "exit_code"),
    [(1.03, "slower", ExitCode.REGRESSION), (0.97, "faster", ExitCode.DONE), (1, "same", ExitCode.DONE)],
)
def test_a_verdict_comes_long_before_the_budget_ends(rig, ratio, verdict, exit_code):
    change, code = versus(rig, ratio)
    assert (change.outcome, code) == (verdict, exit_code)
    assert change.ratio.low < ratio < change.ratio.high
    assert rig.clock.now_s() < 15
    assert verdict in rig.table


def test_noise_spends_the_budget_and_is_inconclusive(rig):
    change, code = versus(rig, 1, noise=0.1, budget_s=20)
    assert (change.outcome, code) == ("undecided", ExitCode.INCONCLUSIVE)
    assert 18 < rig.clock.now_s() <= 20
    assert " rounds |" in rig.table and "between" not in rig.table


def test_a_build_with_wrong_output_never_passes(rig):
    rig.launcher.faults = {2: wrong_output}
    change, code = versus(rig, 1)
    assert (change.outcome, code) == ("undecided", ExitCode.FAILED)
    assert "is failed" in change.reason
    assert change.reason.split()[-1] in rig.table


def test_code_that_never_settled_gets_no_verdict(rig):
    rig.launcher.faults = dict.fromkeys(
        range(100), lambda transcript: setattr(transcript, "warm", Warm(False, jit_done=False))
    )
    change, _ = versus(rig, 1.5)
    assert (change.outcome, change.reason) == ("undecided", "flagged unsettled")
    assert "| flagged unsettled |" in rig.table and f"- unsettled: {Flag.UNSETTLED.meaning}" in rig.table


def test_a_ratio_survives_a_drift_that_ruins_the_absolute_figures(rig):
    def slow_down(factor):
        def slowed(transcript):
            transcript.samples = [
                dataclasses.replace(it, wall_ns=round(it.wall_ns * factor), cpu_ns=round(it.cpu_ns * factor))
                for it in transcript.samples
            ]

        return slowed

    rig.launcher.faults = {number: slow_down(1 + number // 2 % 3 / 2) for number in range(100)}
    change, _ = versus(rig, 1.03)
    assert change.outcome == "slower"
    assert change.base.ns_per_op_high / change.base.ns_per_op_low > 1.5


def test_noise_that_only_keeps_a_warm_up_from_settling_costs_no_verdict(rig):
    rig.launcher.faults = dict.fromkeys(range(100), lambda it: setattr(it, "warm", Warm(False)))
    change, _ = versus(rig, 1.5)
    assert (change.outcome, change.new.flags) == ("slower", frozenset())


def test_a_gross_regression_fails_the_gate_with_time_for_one_process_each(rig):
    change, code = versus(rig, 37, budget_s=0.1)
    assert (change.new.processes, change.outcome, code) == (1, "slower", ExitCode.REGRESSION)


def test_a_regression_fails_the_gate_without_the_memory_for_turns(rig):
    rig.phone.write("proc/meminfo", "MemAvailable: 10000 kB\n")
    change, code = versus(rig, 1.2)
    assert {len(libraries) for libraries in rig.launcher.sets} == {1}
    assert (change.outcome, code) == ("slower", ExitCode.REGRESSION)
