"""What whole runs conclude, on scripted timings: the stored figures, the export and the summary agree."""

import dataclasses
import itertools
import random
import re

import pytest

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.report.exports.frames import results_frame
from cryptobench.report.terminal import run_summary
from cryptobench.study.method import MIN_PROCESSES
from tests.runner.scripted import GCM, crash, slept, wrong_output

LIBRARIES = ("boringssl", "openssl", "mbedtls", "wolfcrypt", "cryptopp", "platform", "bouncycastle")


def run(rig, times_ns, **options):
    """Each library has a time, or a function that gives its next process's."""
    rig.launcher.op_ns = lambda job: ns() if callable(ns := times_ns[job["library"]]) else ns
    return rig.run(GCM | {"library": list(times_ns)}, **options).data


def assert_no_contradiction(data):
    rows = results_frame(data).query("status == 'ok'").sort_values("ns_per_op", kind="stable")
    text, rivalry, by_id = run_summary(data, None), Rivalry(data), {it.result_id: it for it in data.results}
    assert list(rows["rank"]) == sorted(rows["rank"])
    assert list(rows["standing"] == "best") == [at == 0 for at in range(len(rows))]
    for row in rows.itertuples():
        assert row.ratio_to_best == pytest.approx(row.ns_per_op / rows["ns_per_op"].iloc[0])
        assert not (row.ratio_to_best_low > row.ratio_to_best or row.ratio_to_best_high < row.ratio_to_best)
        assert not (row.ns_per_op_low > row.ns_per_op or row.ns_per_op_high < row.ns_per_op)
        if row.standing == "same":
            assert 1 / 1.05 <= row.ratio_to_best_low <= row.ratio_to_best_high <= 1.05
        if row.standing == "slower":
            assert row.ratio_to_best_low > 1 or row.ratio_to_best >= 3
        if len(rows) > 1:
            (line,) = re.findall(rf"^  {row.library} +AES.*$", text, re.MULTILINE)
            assert (re.findall("best|same|undecided", line) or ["slower"]) == [row.standing]
    for one, other in itertools.combinations(rows.itertuples(), 2):
        if one.rank == other.rank:
            assert rivalry.verdict(by_id[other.result_id], by_id[one.result_id]).outcome == "same"


@pytest.mark.parametrize("seed", range(30))
def test_any_run_ends_within_its_time_and_contradicts_itself_nowhere(rig, seed):
    draw = random.Random(seed)
    noise, max_time_s = draw.choice([0, 0.01, 0.05, 0.3]), draw.choice([0.5, 2, 5])
    true_ns = {name: draw.choice([1e3, 1.01e3, 1.05e3, 1.3e3, 9e4, 2e7]) for name in LIBRARIES}
    chosen = draw.sample(LIBRARIES, draw.randint(1, 6))
    rig.phone.write("proc/meminfo", f"MemAvailable: {draw.choice([10, 70, 400, 4000])}000 kB\n")
    faults = {draw.randrange(40): draw.choice([crash, crash, slept, wrong_output]) for _ in range(seed % 4)}
    rig.launcher.faults = faults
    budget_s = draw.choice([None, None, 40])
    data = run(
        rig,
        {name: lambda ns=true_ns[name]: ns * draw.lognormvariate(0, noise) for name in chosen},
        method={"max_time": f"{max_time_s}s"} | draw.choice([{}, {"precision": "1%"}]),
        budget_s=budget_s,
        seed=seed,
    )

    assert data.run.state == "complete" and {it.status for it in data.results} <= {"ok", "failed"}
    longest_s = data.processes["duration_s"].max()
    # The least processes are always run, each perhaps beside the best. A fault has its set redone.
    least_s = 2 * MIN_PROCESSES * longest_s * len(chosen)
    allowed_s = budget_s or max(max_time_s * len(chosen), least_s)
    assert rig.clock.now_s() <= allowed_s + (1 + len(faults)) * len(chosen) * longest_s
    assert_no_contradiction(data)


def test_three_rounds_show_a_fivefold_gap(rig):
    times = {"boringssl": iter([7.5e6, 9.0e6, 7.8e6]), "openssl": iter([52.8e6, 40.2e6, 37.7e6])}
    data = run(rig, {name: it.__next__ for name, it in times.items()}, method={"max_time": "1s"})
    rows = results_frame(data)
    assert (list(rows["rank"]), list(rows["standing"])) == ([1, 2], ["best", "slower"])


def test_figures_divide_to_their_ratios_though_the_machine_slows_after_one_has_stopped(rig):
    draw = random.Random(1)

    def drifting(ns, noise):
        return lambda: ns * draw.lognormvariate(0, noise) * (1 if len(rig.launcher.sets) <= 6 else 2)

    times = {"boringssl": drifting(1000, 0), "openssl": drifting(1200, 0.15), "mbedtls": drifting(1500, 0)}
    data = run(rig, times)
    best, noisy, steady = data.results
    assert steady.processes == 6 < noisy.processes
    assert steady.ns_per_op / best.ns_per_op == pytest.approx(1.5, rel=0.001)
    assert best.ns_per_op < noisy.ns_per_op < steady.ns_per_op
    assert_no_contradiction(data)


def test_two_close_losers_are_both_slower_and_bear_no_mark(rig):
    draw = random.Random(1)
    losers = dict.fromkeys(("openssl", "mbedtls"), lambda: 83_000 * draw.lognormvariate(0, 0.05))
    data = run(rig, {"boringssl": 1000} | losers)
    assert "undecided" not in run_summary(data, None)
    assert [result.flags for result in data.results] == [frozenset()] * 3


def test_close_rivals_that_cannot_share_a_set_end_within_their_time(rig):
    draw = random.Random(1)
    rig.phone.write("proc/meminfo", "MemAvailable: 400000 kB\n")
    true_ns = {"boringssl": 1000, "platform": 5000, "bouncycastle": 5100}
    times = {name: lambda ns=ns: ns * draw.lognormvariate(0, 0.2) for name, ns in true_ns.items()}
    data = run(rig, times, method={"max_time": "5s"})
    assert not any({"platform", "bouncycastle"} <= set(libraries) for libraries in rig.launcher.sets)
    assert rig.clock.now_s() <= 15
    assert list(results_frame(data)["standing"]) == ["best", "slower", "slower"]


def test_work_that_varies_is_a_mean_of_single_calls_with_its_tail(rig):
    def one_call_in_ten_is_slow(transcript):
        first, *measured = transcript.samples
        calls = [
            dataclasses.replace(it, wall_ns=(ns := 11_000_000 if at % 10 == 9 else 1_000_000), cpu_ns=ns)
            for at, it in enumerate(measured)
        ]
        transcript.samples = [first, *calls]

    rig.launcher.faults = dict.fromkeys(range(6), one_call_in_ten_is_slow)
    rig.launcher.single_calls = 20
    data = rig.run({"name": "b", "library": "boringssl", "algorithm": "ML-DSA-65", "size": 64}).data
    assert {job["batch_ops"] for job in rig.launcher.jobs} == {1}
    (result,) = data.results
    assert (result.ns_per_op, result.ns_per_op_p99, result.calls) == (pytest.approx(2e6), 11e6, 120)
    assert len(rig.store.single_calls_ns(result.result_id)) == 120
    assert "a mean; 1 call in 100 takes over 11.0 ms" in run_summary(data, None)
