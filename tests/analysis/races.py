"""The real schedule and comparison on made-up or replayed timings, with no device and no store."""

import csv
import dataclasses
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import numpy as np
import pandas as pd

from cryptobench.analysis.comparison.interval import trimmed_mean
from cryptobench.analysis.comparison.outcome import Margin, Outcome
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.drift import paired_times
from cryptobench.payload.protocol import Sample
from cryptobench.runner.options import RunOptions
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell

Generator = np.random.Generator
Timer = Callable[[Sequence[int]], Sequence[float]]
"""Gives the paired times of one set of these rivals."""

_LIBRARIES = ("boringssl", "openssl", "mbedtls", "wolfcrypt", "cryptopp", "libsodium")
_PASSES = 20
_TURN_NS = 3_000_000


def race(
    rivals: int,
    timer: Timer,
    *,
    max_rounds: float = 18,
    set_size: int = 12,
    options: RunOptions = RunOptions(),  # noqa: B008
) -> tuple[list[Result], Rivalry]:
    """Every process takes a second."""
    cells = [Cell(library=name, algorithm="SHA-256", operation="hash") for name in _LIBRARIES[:rivals]]
    method = Method(max_time_s=max_rounds)
    tasks = [Task(number, PlannedCell("s", "b", cell, method)) for number, cell in enumerate(cells)]
    schedule, set_id = Schedule(tasks, options), 0
    (group,) = schedule.groups
    rows = []
    while sets := schedule.next_round(lambda members: len(members) <= set_size):
        for members in sets:
            set_id += 1
            for task, ns in zip(members, timer([task.result_id for task in members]), strict=True):
                process = Process(state="verified", ns_per_op=ns, duration_s=1.0)
                task.processes.append(dataclasses.replace(process, set_id=set_id, paired_ns_per_op=ns))
                rows.append(("verified", "timing", set_id, task.result_id, ns))
            group.update(members)

    results = [
        Result(
            **dataclasses.asdict(task.cell) | vars(group.figures[task]),
            result_id=task.result_id, cell_id=0, serial="", device_id="", device_name="", kind="phone",
            study="s", benchmark="b",
        )
        for task in tasks
    ]  # fmt: skip
    processes = pd.DataFrame(rows, columns=["state", "purpose", "set_id", "result_id", "paired_ns_per_op"])
    data = SimpleNamespace(results=results, processes=processes, run=SimpleNamespace(mode="default"))
    return results, Rivalry(cast(RunData, data))


def restless_phone(true_ns: Sequence[float], random: Generator, luck: float = 0.006) -> Timer:
    """Turn by turn, it drifts, bursts and stalls. A process has its own `luck`, as from its memory layout."""

    def timer(members: Sequence[int]) -> list[float]:
        forth = list(range(len(members)))
        order = np.array((forth + forth[::-1]) * _PASSES)
        drift = random.normal(0, 0.2) + np.cumsum(random.normal(0.0003, 0.004, len(order)))
        for start in random.integers(len(order), size=random.poisson(2)):
            drift[start : start + random.integers(2, 30)] += random.exponential(0.3)
        stalls = 0.01 * np.minimum(np.abs(random.standard_t(2, len(order))), 100)
        own = np.array([true_ns[it] for it in members]) * np.exp(luck * random.standard_t(3, len(members)))
        times = own[order] * np.exp(drift + stalls)
        turns = [
            [Sample("measure", 0, round(_TURN_NS / ns), _TURN_NS, None, 0) for ns in times[order == member]]
            for member in forth
        ]
        return paired_times(turns)

    return timer


def noisy(true_ns: Sequence[float], random: Generator, noise: float) -> Timer:
    """`noise` is that of the ratio of two rivals, between rounds."""

    def timer(members: Sequence[int]) -> list[float]:
        drift = random.normal(0, 0.2)
        return [true_ns[it] * math.exp(drift + random.normal(0, noise / math.sqrt(2))) for it in members]

    return timer


def recorded_groups() -> list[np.ndarray]:
    """quick.yaml's rivals on a noisy two-core workstation: a row for each of 24 rounds, the best first."""
    groups: dict[str, dict[str, list[float]]] = {}
    with Path(__file__).with_name("rounds.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            groups.setdefault(row["group"], {}).setdefault(row["rival"], []).append(
                float(row["paired_ns_per_op"])
            )
    return [np.array(list(rivals.values())).T for rivals in groups.values()]


def coverage_on_recorded_rounds(trials: int) -> float:
    """Of the ratios to the best. The truth is what endless draws of the rounds would give."""
    random, covered = np.random.default_rng(1), []
    for rounds in recorded_groups():
        logs = np.log(rounds / rounds[:, :1])
        truths = [math.exp(trimmed_mean(column.tolist() * 7)) for column in logs.T]

        def timer(members: Sequence[int], rounds: np.ndarray = rounds) -> list[float]:
            return list(rounds[random.integers(len(rounds)), members])

        for _ in range(trials):
            (best, *others), rivalry = race(len(truths), timer)
            ratios = [(rivalry.ratio(other, best), truths[other.result_id]) for other in others]
            covered += [(it.low or 0) <= truth <= (it.high or 0) for it, truth in ratios]
    return float(np.mean(covered))


def coverage_on_a_restless_phone(true_ns: Sequence[float], trials: int, set_size: int, luck: float) -> float:
    """Of the ratios of every two rivals."""
    random, covered = np.random.default_rng(1), []
    for _ in range(trials):
        results, rivalry = race(len(true_ns), restless_phone(true_ns, random, luck), set_size=set_size)
        for top in results:
            for bottom in results[: top.result_id]:
                ratio, truth = rivalry.ratio(top, bottom), true_ns[top.result_id] / true_ns[bottom.result_id]
                covered.append((ratio.low or 0) <= truth <= (ratio.high or 0))
    return float(np.mean(covered))


def share_with_a_winner(rivals: int, noise: float, trials: int) -> float:
    """Of groups of equal rivals."""
    random, winners = np.random.default_rng(2), 0
    for _ in range(trials):
        results, rivalry = race(rivals, noisy([1000] * rivals, random, noise))
        winners += all(place.standing == "slower" for place in rivalry.places(results)[1:])
    return winners / trials


def false_ties(trials: int) -> int:
    """Groups of rivals 25% apart, with time for three to five rounds, in which two are put together."""
    random, ties = np.random.default_rng(3), 0
    for _ in range(trials):
        timer = noisy([1000, 1250, 1563], random, random.uniform(0.02, 0.4))
        results, rivalry = race(3, timer, max_rounds=int(random.integers(3, 6)))
        places = rivalry.places(results)
        ties += [it.rank for it in places] != [1, 2, 3] or any(it.standing == "same" for it in places)
    return ties


def versus_outcomes(change: float, threshold: float, noise: float, trials: int) -> list[Outcome]:
    """With time for 26 rounds, which is what a minute holds in Java."""
    random, margin = np.random.default_rng(4), Margin(threshold, is_threshold=True)
    outcomes = []
    for _ in range(trials):
        timer = noisy([1000, 1000 * (1 + change)], random, noise)
        (base, new), rivalry = race(2, timer, max_rounds=26, options=RunOptions(margin=margin))
        outcomes.append(rivalry.verdict(new, base, margin).outcome)
    return outcomes
