"""`run --check`: screen a device's results against their history, and measure the suspects again."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cryptobench.analysis import check as analysis
from cryptobench.analysis.comparable import UsualState
from cryptobench.runner.task import Task
from cryptobench.store.records import AlertKind, Process, Run
from cryptobench.store.store import Store
from cryptobench.study.flags import flags_text
from cryptobench.text import counted

_DISTURBED_LEAD = 3
"""A suspect is given up once it has this many more disturbed processes than undisturbed ones."""


@dataclass(frozen=True)
class _Recheck:
    task: Task
    again: Task
    """The same cell, with only its fresh processes."""
    usual: UsualState

    @property
    def undisturbed_values(self) -> list[float]:
        clean = [it for it in self.again.verified if not self.usual.disturbances(it.flags, it.cpu_percent)]
        return [process.ns_per_op for process in clean if process.ns_per_op]

    @property
    def is_lengthy(self) -> bool:
        return bool(self.task.method.windows) or self.task.is_single_operation

    @property
    def has_enough(self) -> bool:
        return len(self.undisturbed_values) >= (1 if self.is_lengthy else analysis.RECHECK_PROCESSES)

    @property
    def needs_more(self) -> bool:
        undisturbed = len(self.undisturbed_values)
        disturbed = len(self.again.verified) - undisturbed
        is_hopeless = disturbed - undisturbed >= (1 if self.is_lengthy else _DISTURBED_LEAD)
        return not (self.again.refusal or self.has_enough or is_hopeless)

    @property
    def shortfall(self) -> str:
        if refusal := self.again.refusal:
            return f"measuring again gave no figure ({refusal.reason})"
        found = [self.usual.disturbances(it.flags, it.cpu_percent) for it in self.again.verified]
        return f"measuring again was disturbed ({flags_text(frozenset().union(*found))})"


def check(
    store: Store,
    run: Run,
    device_id: str,
    device_name: str,
    tasks: Sequence[Task],
    measure: Callable[[Sequence[Task]], Mapping[Task, Process]],
) -> analysis.CheckOutcome:
    """Steps, second values and alerts are stored in one commit, so that no step is without its alert."""
    history = store.history(run.id, limit=analysis.LOOK_BACK + 1, device_id=device_id)
    screening = analysis.screen(history, run.id)
    rechecks = {
        task.result_id: _Recheck(
            task,
            Task(task.result_id, task.planned, store.processes(task.result_id, "recheck")),
            screening.suspects[task.result_id].usual,
        )
        for task in tasks
        if task.result_id in screening.suspects
    }
    shuffler = random.Random(f"{run.seed} {device_id} recheck")
    while due := [it for it in rechecks.values() if it.needs_more]:
        shuffler.shuffle(due)
        for it in due:
            it.again.processes.append(measure([it.task])[it.task])

    second = {id: analysis.typical(it.undisturbed_values) for id, it in rechecks.items() if it.has_enough}
    shortfalls = {id: it.shortfall for id, it in rechecks.items() if not it.has_enough}
    outcome = analysis.confirm(screening, second, shortfalls)
    with store.write.together():
        for result_id in rechecks:
            no_verdict = outcome.no_verdict.get(result_id)
            store.verdicts.add_recheck(result_id, None if no_verdict else second[result_id], no_verdict)
        for step in outcome.steps:
            store.write.step(step.result_id, step.ratio, step.cause)
        for kind, result_id_or_none, text in _alerts(
            outcome, tasks, store.verdicts.lost_figures(run.id, device_id)
        ):
            store.verdicts.add_alert(run.id, kind, device_id, device_name, text, result_id_or_none)
    return outcome


def _alerts(
    outcome: analysis.CheckOutcome, tasks: Sequence[Task], lost_ids: Sequence[int]
) -> Iterator[tuple[AlertKind, int | None, str]]:
    by_id = {task.result_id: task for task in tasks}
    for step in sorted(outcome.steps, key=lambda step: -step.ratio):
        since = f" since {step.since_run}" if step.since_run else ""
        cause = f"; likely cause: {step.cause}" if step.cause else ""
        change = f"{by_id[step.result_id].cell}: takes {abs(step.ratio - 1):,.0%}"
        if step.regression:
            yield "regression", step.result_id, f"REGRESSION {change} more time{since}{cause}"
        else:
            yield "improvement", step.result_id, f"Improvement {change} less time{since}{cause}"

    for task in (by_id[result_id] for result_id in lost_ids):
        reason = f": {task.refusal.reason}" if task.refusal else ""
        yield "lost", task.result_id, f"LOST {task.cell} had a figure and has none{reason}"

    suspects = outcome.screening.suspects
    reasons = Counter(reason for id, reason in outcome.no_verdict.items() if suspects[id].ratio > 1)
    if reasons:
        cells = counted(reasons.total(), "cell")
        why = "; ".join(reason for reason, _ in reasons.most_common(3))
        yield "unjudged", None, f"NO VERDICT on {cells} that looked slower: {why}"
    elif all(task.refusal for task in tasks):
        yield "unjudged", None, "NO VERDICT: no cell has a figure"
