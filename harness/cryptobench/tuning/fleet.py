"""Tuning on all devices at once, and then for all of them together."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cryptobench.devices.device import DeviceInfo
from cryptobench.errors import CryptobenchError
from cryptobench.study import passwords
from cryptobench.study.passwords import Parameters
from cryptobench.tuning.ladder import ladder
from cryptobench.tuning.search import Goal, Measure, Search, Trial, Tuned
from cryptobench.tuning.trials import UnsupportedError


@dataclass(frozen=True, kw_only=True)
class Answer:
    """For one library, on one device or on all."""

    device: DeviceInfo | None
    library: str
    tuned: Tuned | None
    reason: str | None = None
    """Why there is no `tuned`."""
    failed: bool = False


def tune_library(goal: Goal, library: str, devices: Sequence[tuple[DeviceInfo, Measure]]) -> list[Answer]:
    """An answer for each device, and last the one for all."""
    # What one device has confirmed need not be measured again for all.
    measures: list[Measure] = [functools.cache(measure) for _, measure in devices]
    with ThreadPoolExecutor(len(devices)) as pool:
        searches = [pool.submit(Search(goal, measure).run) for measure in measures]
        answers = [
            _answer(info, library, search.result) for (info, _), search in zip(devices, searches, strict=True)
        ]

        def on_the_slowest(parameters: Parameters, processes: int) -> Trial:
            trials: list[Trial] = list(pool.map(lambda measure: measure(parameters, processes), measures))
            warnings = frozenset().union(*(trial.warnings for trial in trials))
            return dataclasses.replace(max(trials, key=lambda trial: trial.ns_per_op), warnings=warnings)

        tuned = [answer.tuned for answer in answers if answer.tuned]
        if len(tuned) < len(answers):
            return [
                *answers,
                Answer(device=None, library=library, tuned=None, reason="a device has no answer"),
            ]
        return [*answers, _answer(None, library, functools.partial(_for_all, goal, tuned, on_the_slowest))]


def _answer(device: DeviceInfo | None, library: str, search: Callable[[], Tuned]) -> Answer:
    try:
        return Answer(device=device, library=library, tuned=search())
    except CryptobenchError as error:
        failed = not isinstance(error, UnsupportedError)
        return Answer(device=device, library=library, tuned=None, reason=str(error), failed=failed)


def _for_all(goal: Goal, tuned: Sequence[Tuned], on_the_slowest: Measure) -> Tuned:
    """The slowest device's time with the smallest one's memory, confirmed on every device."""
    if hopeless := next((each for each in tuned if each.best is None), None):
        return hopeless
    smallest = min(tuned, key=lambda each: each.most_memory_bytes)
    most_steps = min(passwords.steps(goal.algorithm, each.best.parameters) for each in tuned if each.best)
    rungs = ladder(goal.algorithm, smallest.most_memory_bytes, goal.lanes)
    within = [rung for rung in rungs if passwords.steps(goal.algorithm, rung) <= most_steps]
    goal = dataclasses.replace(goal, most_memory_bytes=smallest.most_memory_bytes)
    found = Search(goal, on_the_slowest).confirm(within[-1] if within else None)
    return dataclasses.replace(found, memory_reason=found.memory_reason or smallest.memory_reason)
