"""Budgets, forecasts and shared processes, on scripted timings."""

import dataclasses
import json
import random
import re

import pytest

from cryptobench.analysis.grouping import grouped
from cryptobench.config.load import load_study
from cryptobench.errors import ExitCode, UsageError
from cryptobench.payload.protocol import Warm
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.options import RunOptions
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.past_timings import Past, PastTiming, past_of
from tests.report.synthetic import gcm, study_of
from tests.runner.scripted import GCM

SIZES = GCM | {"size": [64, 128, 256, 512]}


def test_a_budget_that_is_too_short_is_refused_at_once_with_the_least_that_would_do(rig):
    many = GCM | {"size": list(range(1, 21))}
    with pytest.raises(UsageError, match=r"too short.*takes about ([\d.]+) s") as refusal:
        rig.run(many, budget_s=0.5)
    assert not rig.launcher.jobs and not rig.store.runs()
    least_s = float(re.search(r"takes about ([\d.]+) s", str(refusal.value))[1])
    rig.run(many, budget_s=least_s)
    assert rig.launcher.jobs and rig.clock.now_s() <= 1.1 * least_s


def test_a_budget_is_kept_though_the_cells_are_far_slower_than_forecast(rig):
    rig.launcher.op_ns = lambda job: 1e8
    outcome = rig.run(SIZES, budget_s=10)
    assert rig.clock.now_s() <= 11
    assert (outcome.data.run.state, outcome.exit_code) == ("incomplete", ExitCode.FAILED)
    assert {it.status for it in outcome.data.results} == {"ok", "pending"}
    assert "the budget was spent with 2 cells still to measure" in rig.notices[-1]
    assert rig.run(SIZES, resume=True).data.run.state == "complete"


def test_after_one_short_run_a_forecast_is_within_a_fifth(rig):
    draw = random.Random(1)
    per_byte = {"boringssl": 1, "openssl": 3, "mbedtls": 40}
    rig.launcher.op_ns = lambda job: (
        job["size"] * per_byte[job["library"]] * (job["key_bits"] / 128) ** 0.5 * draw.lognormvariate(0, 0.04)
    )
    short = GCM | {"library": list(per_byte), "size": [1000, 100_000]}
    whole = short | {"algorithm": ["AES-128-GCM", "AES-256-GCM"], "size": [500, 4000, 30_000, 200_000]}
    rig.run(short)
    forecast, started_s = Forecast("default", past_of(rig.store.database)), rig.clock.now_s()
    rig.run(whole)
    cells = load_study(str(rig.folder / "scripted.yaml")).cells
    assert forecast.total_s(cells) == pytest.approx(rig.clock.now_s() - started_s, rel=0.2)


def test_a_first_call_is_not_scaled_up_to_a_large_message():
    cold = PastTiming(
        cell=gcm("tink", 1024), op_s=0.5, process_s=1, processes=5, run_mode="default",
        method=json.dumps({"cold": True}),
    )  # fmt: skip
    assert Forecast("default", Past(timings=(cold,))).total_s(study_of(gcm("tink", 50_000_000)).cells) < 60


@pytest.mark.parametrize(
    ("budget", "words"),
    [("100h", "holds it all"), ("5s", "is too short: to measure each cell once"), ("5min", "--only study=")],
)
def test_plan_says_what_a_budget_would_hold(cli, budget, words):
    assert words in cli("plan", "--config", "paper.yaml", "--budget", budget).stdout


def test_shared_paths_go_upwards_through_their_sizes_a_few_at_a_time(tmp_path):
    modes, sizes = ["CBC", "CFB", "CTR", "ECB", "OFB"], [4096, 1024]
    cells = {"library": "platform", "algorithm": ["AES", "Blowfish", "Twofish"], "key_bits": [128, 256]}
    config = {"method": {"share_processes": True}, "benchmarks": [cells | {"mode": modes, "size": sizes}]}
    (tmp_path / "shared.yaml").write_text(json.dumps(config), encoding="utf-8")
    tasks = [Task(n, it) for n, it in enumerate(load_study(str(tmp_path / "shared.yaml")).cells)]
    sets = Schedule(tasks, RunOptions()).next_round(lambda _: True)

    assert sorted(task.result_id for members in sets for task in members) == list(range(60))
    assert all(len({task.shared_path for task in members}) == len(members) for members in sets)
    served = {task.shared_path: [] for task in tasks}
    for position, members in enumerate(sets):
        for task in members:
            served[task.shared_path].append((position, task.cell.size_bytes))
    assert [[size for _, size in own] for own in served.values()] == [[1024, 1024, 4096, 4096]] * 15
    assert all(own[-1][0] - own[0][0] == 3 for own in served.values())


def test_an_algorithms_modes_and_paddings_meet_in_one_set_each_in_a_process_of_its_own():
    tasks = [Task(n, it) for n, it in enumerate(load_study("salkanovic2021.yaml").cells)]
    sets = Schedule(tasks, RunOptions()).next_round(lambda _: True)
    places = {task: number for number, members in enumerate(sets) for task in members}
    alike = grouped(tasks, lambda it: dataclasses.replace(it.cell, mode=None, padding=None))
    assert {len({places[task] for task in own}) for own in alike.values()} == {1}
    assert all(len({task.shared_path for task in members}) == len(members) for members in sets)


@pytest.mark.parametrize(("was_warm", "is_flagged"), [(False, True), (True, False)])
def test_drift_does_not_unsettle_a_process_that_has_settled_on_an_earlier_cell(rig, was_warm, is_flagged):
    def speed_up(transcript):
        transcript.warm, transcript.was_warm = Warm(settled=False), was_warm
        first, *measured = transcript.samples
        slowed = [dataclasses.replace(it, wall_ns=2 * it.wall_ns) for it in measured[:5]]
        transcript.samples = [first, *slowed, *measured[5:]]

    rig.launcher.faults = dict.fromkeys(range(10), speed_up)
    (result,) = rig.run().data.results
    assert ("unsettled" in result.flags) == is_flagged
