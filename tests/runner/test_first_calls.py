"""`cold`, and `repeats`, whose first call counts."""

from dataclasses import replace

import pytest

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.runner import timings
from cryptobench.study.flags import Flag
from tests.runner.scripted import GCM


def first_call(first_ns, load_ns=0, later_calls=0):
    def rewrite(transcript):
        first, *later = transcript.samples
        transcript.ready = replace(transcript.ready, load_ns=load_ns)
        transcript.samples = [replace(first, wall_ns=first_ns, cpu_ns=first_ns), *later[:later_calls]]

    return rewrite


def test_cold_gives_the_median_and_the_slowest_with_the_loading(rig):
    rig.launcher.faults = {n: first_call(ms * 10**6, 4 * 10**6) for n, ms in enumerate((1, 2, 90, 3, 4))}
    (result,) = rig.run(method={"cold": True, "max_time": "1s"}).data.results
    assert (result.ns_per_op, result.ns_per_op_p99, result.calls) == (pytest.approx(7e6), 94e6, 5)
    assert result.first_op_ns == pytest.approx(7e6)
    assert not result.flags & {Flag.UNPINNED, Flag.SINGLE_OPERATION}
    for job in rig.launcher.jobs:
        assert (job["long_ns"], job["warmup_max_ns"]) == (1, 0)
        assert not any(job.get(field) for field in ("cpu", "ramp_ns", "jit_threshold", "stays", "turns"))


def test_cold_and_warm_cells_are_no_rivals_and_cold_ones_take_no_turns(rig):
    cold = GCM | {"name": "cold", "library": ["boringssl", "openssl"], "method": {"cold": True}}
    data = rig.run(cold, GCM | {"name": "warm"}, method={"max_time": "1s"}).data
    assert sorted([it.cold for it in rivals] for rivals in Rivalry(data).groups) == [[False], [True, True]]
    assert all(len(each) == 1 for each in rig.launcher.sets)


def test_cold_refuses_a_call_that_cannot_be_the_first(rig):
    (result,) = rig.run(GCM | {"operation": "decrypt"}, method={"cold": True}).data.results
    assert result.status == "unsupported" and "must first encrypt" in result.reason
    with pytest.raises(ConfigError, match="two kinds of run"):
        rig.run(method={"cold": True, "repeats": 3})


def test_one_repeat_is_the_first_call(rig):
    rig.launcher.faults = {0: first_call(14_500_000)}
    (result,) = rig.run(method={"repeats": 1}).data.results
    assert result.ns_per_op == pytest.approx(14.5e6) and rig.launcher.jobs[0]["long_ns"] == 1


def test_the_first_call_is_one_of_the_repeats(rig):
    rig.launcher.op_ns = lambda _: 1000
    rig.launcher.faults = {0: first_call(101_000, later_calls=1)}
    (result,) = rig.run(method={"repeats": 5}).data.results
    (job,) = rig.launcher.jobs
    assert job["samples"] * job["batch_ops"] == 4
    assert result.ns_per_op == pytest.approx((101_000 + 4 * 1000) / 5)


def test_a_published_count_sets_the_first_call_aside(tmp_path):
    (tmp_path / "c.yaml").write_text(f"as_published: {{repeats: 5}}\nbenchmarks: [{GCM}]")
    (planned,) = load_study(str(tmp_path / "c.yaml"), as_published=True).cells
    assert timings.timing_for(planned.method, None, quick=False).samples == 5
