import itertools
import math
import random
from collections import Counter

import pytest

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.metrics import MetricValues
from cryptobench.config.load import load_study
from cryptobench.runner import sharding, stopping, timings
from cryptobench.runner.backlog import Backlog
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.options import RunOptions
from cryptobench.runner.pace import pace_of
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.past_timings import Past
from cryptobench.study.libraries import libraries
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.proof import model
from tests.runner.scripted import GCM
from tests.stored import cell, phone, verified

NATIVE = pace_of(libraries()["boringssl"], on_workstation=False)


def tasks(count, **method):
    return [Task(n, PlannedCell("s", "b", cell(size_bytes=n + 1), Method(**method))) for n in range(count)]


def play(all_tasks, noise, *, seed="seed"):
    """Each process takes a second. Gives the order of the tasks' numbers."""
    order, draw = [], random.Random(5)
    schedule = Schedule(all_tasks, RunOptions(), seed)
    while sets := schedule.next_round(lambda _: True):
        for (task,) in sets:
            task.processes.append(verified(math.exp(draw.gauss(0, noise[task.result_id])), duration_s=1.0))
            order.append(task.result_id)
    return order


def test_rounds_cover_every_cell_in_an_order_that_the_seed_decides():
    order = play(tasks(8), [0] * 8)
    rounds = [order[at : at + 8] for at in range(0, len(order), 8)]
    assert [sorted(each) for each in rounds] == [list(range(8))] * 6
    assert rounds[0] != rounds[1]
    assert order == play(tasks(8), [0] * 8) != play(tasks(8), [0] * 8, seed="other")


def test_a_cell_stops_at_its_precision_or_its_time():
    both = tasks(2, max_time_s=10, precision=0.02)
    assert Counter(play(both, [0.0001, 0.5])) == {0: 6, 1: 10}
    assert [stopping.misses_precision(task) for task in both] == [False, True]


def test_three_processes_even_when_time_is_short():
    assert play(tasks(1, max_time_s=0.1), [0.5]) == [0, 0, 0]


def test_a_budget_goes_to_the_cells_that_are_not_yet_tight(rig):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: 1000 * draw.lognormvariate(0, 0.5 if job["size"] == 64 else 0)
    noisy, steady = rig.run(GCM | {"size": [64, 128]}, method={"max_time": "1s"}, budget_s=20).data.results
    assert steady.processes == 6 and noisy.processes > 30
    assert 19 < rig.clock.now_s() <= 20


def test_an_operation_that_outlasts_max_time_runs_once_with_no_interval(rig):
    def stop_after_the_first(transcript):
        transcript.samples, transcript.proofs = transcript.samples[:1], model.run(rig.launcher.jobs[0]).proofs

    rig.launcher.faults = {0: stop_after_the_first}
    (result,) = rig.run().data.results
    assert (result.processes, result.ns_per_op_low) == (1, None)
    assert result.flags == {"single-operation", "no-interval"}


def test_rivals_take_turns_unless_the_config_asks_for_each_alone(rig):
    rivals = GCM | {"library": ["boringssl", "openssl"], "size": [64, 128]}
    rig.run(rivals)
    rig.run(rivals, method={"precision": "2%"})
    assert {len(libraries) for libraries in rig.launcher.sets} == {2}
    rig.launcher.sets.clear()
    rig.run(rivals, method={"until": "precise"})
    assert {len(libraries) for libraries in rig.launcher.sets} == {1}


def test_a_group_that_does_not_fit_the_memory_is_split_and_stays_comparable(rig):
    times_ns = {"boringssl": 1000, "openssl": 1500, "mbedtls": 2000, "wolfcrypt": 3000, "cryptopp": 5000}
    rig.phone.write("proc/meminfo", "MemAvailable:      70000 kB\n")
    rig.launcher.op_ns = lambda job: times_ns[job["library"]]
    data = rig.run(GCM | {"library": list(times_ns)}).data
    assert max(map(len, rig.launcher.sets)) == 3
    rivalry = Rivalry(data)
    for top, bottom in itertools.combinations(data.results, 2):
        ratio = rivalry.ratio(top, bottom)
        assert ratio.value == pytest.approx(times_ns[top.library] / times_ns[bottom.library], rel=1e-3)
        assert ratio.rounds >= 5 and ratio.excludes_one


def test_a_pair_that_time_cannot_decide_is_undecided_and_shares_no_rank(rig):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: 1000 * draw.lognormvariate(0, 0.3)
    data = rig.run(GCM | {"library": ["boringssl", "openssl"]}, method={"max_time": "5s"}).data
    assert [(it.rank, it.standing) for it in Rivalry(data).all_places()] == [(1, "best"), (2, "undecided")]
    assert 9 < rig.clock.now_s() <= 10


def test_a_cpu_times_interval_moves_with_its_figure_onto_the_rivals_scale(rig):
    draw = random.Random(1)
    rig.launcher.op_ns = lambda job: 1000 * draw.lognormvariate(0, 0.3)
    data = rig.run(GCM | {"library": ["boringssl", "openssl"]}, method={"max_time": "5s"}).data
    for result in data.results:
        time, cpu_time = (MetricValues(data).entry(result, name, "ms", "") for name in ("time", "cpu_time"))
        assert (cpu_time.low, cpu_time.high) == pytest.approx((time.low, time.high))


@pytest.mark.parametrize("repeats", [1, 20, 100, 1009, 100_000])
def test_published_counts_are_followed_exactly(repeats):
    timing = timings.timing_for(Method(repeats=repeats), NATIVE, quick=False)
    assert (timing.samples * timing.batch_ops, timing.warmup_max_ns) == (repeats, 0)


def test_deadlines_grow_with_the_work():
    small, large = (
        timings.longest_s(cell(size_bytes=size), NATIVE, timings.QUICK, None) for size in (64, 1 << 30)
    )
    assert 0 < small < 5 and large > 1000


def test_shards_cover_a_study_once_and_keep_a_size_on_one_phone():
    cells = load_study("salkanovic2021.yaml").cells
    shares = sharding.shard(cells, [phone(1), phone(2), phone(3, model="Another")])
    assert Counter(shares["ID1"] + shares["ID2"]) == Counter(cells) == Counter(shares["ID3"])
    first, second = ({planned.cell.size_bytes for planned in shares[id]} for id in ("ID1", "ID2"))
    assert first and second and first.isdisjoint(second)


def test_the_time_left_follows_how_long_cells_really_take():
    all_tasks = tasks(200)
    backlog = Backlog(Forecast("quick", Past()), all_tasks, all_tasks)
    guessed_s = backlog.timing_s
    for task in all_tasks[:100]:
        backlog.process_done(task, 5.0, finished=True)
    assert backlog.cells == 100
    assert backlog.timing_s > 10 * guessed_s
