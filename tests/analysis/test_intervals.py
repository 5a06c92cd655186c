import dataclasses
import math

import numpy as np
import pytest
from scipy import stats

from cryptobench.analysis import plausibility, summary
from cryptobench.analysis.comparison.interval import from_turns, welch
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.estimate import Estimate, benjamini_hochberg
from cryptobench.payload.protocol import Done, Ready, Sample, Transcript
from cryptobench.runner.options import RunOptions
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.stored import GCM, add_run, cell, phone, timed, verified


def test_the_interval_is_students_t_on_logarithms():
    values = [100, 104, 97, 101, 110]
    expected = stats.ttest_1samp(np.log(values), 0).confidence_interval()
    estimate = Estimate.of(values)
    assert (estimate.low, estimate.high) == pytest.approx(np.exp(expected))
    assert Estimate.from_interval(estimate.value, 5, estimate.high).log_sd == pytest.approx(estimate.log_sd)


def test_a_ratio_has_welchs_interval():
    top, bottom = [200, 215, 190], [100, 101, 99, 102, 98]
    expected = stats.ttest_ind(np.log(top), np.log(bottom), equal_var=False)
    found = welch(Estimate.of(top), Estimate.of(bottom))
    assert (found.low, found.high, found.p) == pytest.approx(
        (*np.exp(expected.confidence_interval()), expected.pvalue)
    )


def test_turns_have_yuens_interval_for_a_trimmed_mean():
    from scipy.stats import mstats

    logs = np.random.default_rng(1).standard_t(3, 21) / 10
    found = from_turns(logs.tolist())
    assert math.log(found.value) == pytest.approx(stats.trim_mean(logs, 1 / 7 + 1e-9))
    expected = np.exp(mstats.trimmed_mean_ci(logs, limits=(1 / 7 + 1e-9,) * 2))
    assert (found.low, found.high) == pytest.approx(expected, rel=0.001)


def test_one_value_has_no_interval():
    assert (Estimate.of([5.0]).low, welch(Estimate.of([6.0]), Estimate.of([3.0, 3.0])).low) == (None, None)


@pytest.mark.parametrize("noise", [0.005, 0.02, 0.05])
def test_the_interval_covers_the_truth_with_the_stopping_rule_on(noise):
    random, trials, covered = np.random.default_rng(1), 2000, 0
    for _ in range(trials):
        task = Task(0, PlannedCell("s", "b", GCM, Method(precision=0.02)))
        schedule = Schedule([task], RunOptions())
        while schedule.needs_more(task):
            task.processes.append(verified(1000 * math.exp(random.normal(0, noise)), duration_s=1.0))
        estimate = Estimate.of(task.values)
        covered += estimate.low <= 1000 <= estimate.high
    print(f"coverage at {noise:.1%} noise: {covered / trials:.1%}")
    assert covered / trials >= 0.93


def test_benjamini_hochberg_agrees_with_scipy():
    p_values = np.random.default_rng(2).random(200) ** 4
    assert benjamini_hochberg(list(p_values)) == list(stats.false_discovery_control(p_values) <= 0.05)


def test_only_what_is_shown_to_be_the_same_shares_a_rank(store):
    times = {
        "mbedtls": (200, 0.002),
        "openssl": (100, 0.002),
        "boringssl": (101, 0.002),
        "platform": (105, 0.5),
    }
    data = add_run(store, {phone(): {cell(library=name): timed(*it) for name, it in times.items()}})
    assert [(it.result.library, it.rank, it.standing) for it in Rivalry(data).all_places()] == [
        ("openssl", 1, "best"),
        ("boringssl", 1, "same"),
        ("platform", 3, "undecided"),
        ("mbedtls", 4, "slower"),
    ]


def test_an_outlying_process_is_kept_and_widens_the_interval():
    result = summary.summarise([verified(value) for value in (100, 101, 99, 100, 100, 200)], ())
    assert (result.flags, result.processes) == (set(), 6) and result.ns_per_op_low < 100
    assert result.ns_per_op == pytest.approx(100 * 2 ** (1 / 6), rel=1e-3)


def test_a_process_is_valued_by_its_measured_samples_alone():
    walls = {"first": [9000], "warmup": [5000], "measure": [1000, 1010, 990, 1000, 3000]}
    samples = [Sample(phase, 0, 10, wall, wall // 2, 0) for phase in walls for wall in walls[phase]]
    transcript = Transcript(samples=samples, end=Done(4096, 0))
    process = summary.costs_of(transcript, by_mean=False)
    assert (process.ns_per_op, process.cpu_percent, process.first_op_ns) == (100, 50, 9000)
    assert (process.allocated_bytes_per_op, process.peak_rss_bytes) == (None, 4096)
    assert summary.costs_of(transcript, by_mean=True).ns_per_op == 140
    assert summary.outlying_samples(transcript) == [6]


@pytest.mark.parametrize(
    ("axes", "ns_per_op", "expected"),
    [
        ({"algorithm": "DH", "size_bytes": None}, 1e9 / 23e6, True),
        ({"algorithm": "DH", "size_bytes": None}, 1e9 / 317e3, True),
        ({"algorithm": "X25519", "size_bytes": None}, 20_000, False),
        ({"size_bytes": 1 << 20}, 100, True),
        ({"size_bytes": 1 << 20}, 40_000, False),
        ({"algorithm": "PBKDF2", "size_bytes": None, "iterations": 100_000}, 50_000, True),
    ],
)
def test_rates_that_no_cpu_reaches(axes, ns_per_op, expected):
    assert plausibility.too_fast(cell(**axes), ns_per_op) is expected


def test_a_time_that_does_not_grow_with_size():
    flat = {cell(size_bytes=1024): 500, cell(size_bytes=1 << 20): 510}
    honest = {
        cell(library="openssl", size_bytes=size): ns for size, ns in ((16, 200), (128, 205), (16384, 3000))
    }
    slow_calls = {cell(library="platform", size_bytes=1 << n): 60_000 + (1 << n) / 4 for n in (6, 14, 20)}
    assert plausibility.not_growing(flat | honest | slow_calls) == {cell(size_bytes=1 << 20)}


@pytest.mark.parametrize(
    ("turns", "steps", "per_op"), [(40, 2, 4096), (1, 2, None), (40, 1, None), (1, 8, 16384)]
)
def test_allocation_is_resolved_by_all_of_the_turns_of_a_process_together(turns, steps, per_op):
    step_bytes = 32 << 10
    turn = dataclasses.replace(Sample("measure", 0, 16, 1000, 1000, 0), allocated_bytes=steps * step_bytes)
    transcript = Transcript(samples=[turn] * turns, ready=Ready("BC", "on", allocation_step_bytes=step_bytes))
    assert summary.costs_of(transcript, by_mean=False).allocated_bytes_per_op == per_op
