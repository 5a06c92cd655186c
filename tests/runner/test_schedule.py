import math
import random
from collections import Counter

import pytest

from cryptobench.config.load import load_study
from cryptobench.runner import sharding, timings
from cryptobench.runner.backlog import Backlog
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.records import Process
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.stored import GCM, cell, phone, verified


def tasks(count, **method):
    return [Task(n, PlannedCell("s", "b", cell(size_bytes=n + 1), Method(**method))) for n in range(count)]


def play(schedule, all_tasks, noise, *, seed="seed", budget_s=math.inf):
    """Each process takes a second. Gives the order of the tasks' numbers."""
    order, draw = [], random.Random(5)
    for task in schedule.order(all_tasks, seed, lambda: budget_s - len(order)):
        task.processes.append(verified(math.exp(draw.gauss(0, noise[task.result_id])), duration_s=1.0))
        order.append(task.result_id)
    return order


def test_rounds_cover_every_cell_in_an_order_that_the_seed_decides():
    order = play(Schedule(), tasks(8), [0] * 8)
    rounds = [order[at : at + 8] for at in range(0, len(order), 8)]
    assert [sorted(each) for each in rounds] == [list(range(8))] * 6
    assert rounds[0] != rounds[1]
    assert order == play(Schedule(), tasks(8), [0] * 8) != play(Schedule(), tasks(8), [0] * 8, seed="other")


def test_a_cell_stops_at_its_precision_or_its_time():
    steady, noisy = both = tasks(2, max_time_s=10)
    assert Counter(play(Schedule(), both, [0.0001, 0.5])) == {0: 6, 1: 10}
    assert (Schedule().result(steady).flags, "imprecise" in Schedule().result(noisy).flags) == (set(), True)


def test_three_processes_even_when_time_is_short():
    assert play(Schedule(), tasks(1, max_time_s=0.1), [0.5]) == [0, 0, 0]


def test_a_budget_covers_every_cell_first_and_spends_the_rest_on_the_widest():
    assert sorted(play(Schedule(budgeted=True), tasks(4), [0.1] * 4, budget_s=2)) == [0, 1, 2, 3]
    counts = Counter(play(Schedule(budgeted=True), tasks(4), [0.0001, 0.03, 0.03, 1.0], budget_s=60))
    assert (counts.total(), counts[0]) == (60, 3)
    assert counts[3] > 40


def test_a_wrong_output_takes_away_the_figures_of_earlier_processes():
    (task,) = tasks(1)
    task.processes = [verified(100), Process(state="failed", reason="wrong tag")]
    result = Schedule().result(task)
    assert (result.status, result.reason, result.ns_per_op) == ("failed", "wrong tag", None)
    assert Schedule().finished(task)


def test_an_operation_that_outlasts_max_time_runs_once_with_no_interval():
    (task,) = tasks(1)
    task.processes = [verified(30e9, flags=frozenset({"single-operation"}))]
    result = Schedule().result(task)
    assert (Schedule().finished(task), result.ns_per_op_low) == (True, None)
    assert result.flags == {"single-operation", "no-interval"}


@pytest.mark.parametrize("repeats", [1, 20, 100, 1009, 100_000])
def test_published_counts_are_followed_exactly(repeats):
    timing = timings.timing_for(GCM, Method(repeats=repeats), quick=False, on_workstation=False)
    assert (timing.samples * timing.batch_ops, timing.warmup_max_ns) == (repeats, 0)


def test_deadlines_grow_with_the_work():
    small, large = (
        timings.deadline_s(cell(size_bytes=size), timings.QUICK, None, 60) for size in (64, 1 << 30)
    )
    assert 60 < small < 65 and large > 1000


def test_shards_cover_a_study_once_and_keep_a_size_on_one_phone():
    cells = load_study("salkanovic2021.yaml").cells
    shares = sharding.shard(cells, [phone(1), phone(2), phone(3, model="Another")])
    assert Counter(shares["ID1"] + shares["ID2"]) == Counter(cells) == Counter(shares["ID3"])
    first, second = ({planned.cell.size_bytes for planned in shares[id]} for id in ("ID1", "ID2"))
    assert first and second and first.isdisjoint(second)


def test_the_time_left_follows_how_long_cells_really_take():
    all_tasks = tasks(200)
    backlog = Backlog(Forecast("quick", {}), all_tasks, all_tasks)
    guessed_s = backlog.timing_s
    for task in all_tasks[:100]:
        backlog.process_done(task, 5.0, finished=True)
    assert backlog.cells == 100
    assert backlog.timing_s > 10 * guessed_s
