"""`run --check`: screen a device's results against their history, and measure the suspects again."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cryptobench.analysis import check as analysis
from cryptobench.analysis.comparable import UsualState
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.nights import LOOK_BACK
from cryptobench.runner import alerts
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Run
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag, flags_text

_DISTURBED_LEAD = 3
"""A suspect is given up once it has this many more disturbed processes than undisturbed ones."""

Measure = Callable[[Sequence[Task]], Mapping[Task, Process]]
"""Gives each task one process. Several take turns."""


@dataclass(frozen=True)
class _Recheck:
    task: Task
    again: Task
    """The same cell, with only its fresh processes."""
    usual: UsualState
    company: tuple[Task, ...]
    """Who runs for it: itself, with its rivals if its baseline was timed in turns."""

    @property
    def undisturbed_values(self) -> list[float]:
        return [it.ns_per_op for it in self.again.verified if it.ns_per_op and not self._disturbances(it)]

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
    def shortfall(self) -> analysis.Disturbed:
        if refusal := self.again.refusal:
            return analysis.Disturbed(f"measuring again gave no figure ({refusal.reason})")
        processes = self.again.verified
        flags = frozenset[Flag]().union(*map(self._disturbances, processes))
        # The CPU time of several threads can exceed the time that passed.
        times = [min(it.cpu_ns_per_op, it.ns_per_op) for it in processes if it.cpu_ns_per_op and it.ns_per_op]
        # The baseline of a cell that always shares its core holds that waiting too.
        usual_share = (self.usual.cpu_percent or 100) / 100
        why = f"measuring again was disturbed ({flags_text(flags)})"
        return analysis.Disturbed(why, flags, analysis.typical(times) / usual_share if times else None)

    def _disturbances(self, process: Process) -> frozenset[Flag]:
        return self.usual.disturbances(process.flags, process.cpu_percent)


def check(
    store: Store, run: Run, device_id: str, device_name: str, tasks: Sequence[Task], measure: Measure
) -> analysis.CheckOutcome:
    """Steps, second values and alerts are stored in one commit, so that no step is without its alert."""
    screening = analysis.screen(store.history(run.id, limit=LOOK_BACK + 1, device_id=device_id), run.id)
    suspects = screening.suspects
    rechecks = _rechecks(store, tasks, suspects)
    _measure_again(list(rechecks.values()), measure, random.Random(f"{run.seed} {device_id} recheck"))

    second = {id: analysis.typical(it.undisturbed_values) for id, it in rechecks.items() if it.has_enough}
    outcome = analysis.confirm(
        screening, second, {id: it.shortfall for id, it in rechecks.items() if id not in second}
    )
    second |= {step.result_id: step.ns_per_op for step in outcome.steps}
    with store.write.together():
        for id in rechecks:
            no_verdict = outcome.no_verdict.get(id)
            store.verdicts.add_recheck(id, None if no_verdict else second[id], no_verdict, suspects[id].ratio)
        raised = []
        for step in sorted(outcome.steps, key=lambda step: -step.ratio):
            it = rechecks[step.result_id]
            remark = alerts.remark_on(
                step, lost_its_rivals=suspects[step.result_id].in_turns and not it.company[1:]
            )
            store.write.step(step.result_id, step.ratio, step.cause, remark)
            raised.append(alerts.of_step(step, it.task, remark))
        for alert in (*raised, *alerts.of_gaps(store, run, device_id, outcome, tasks)):
            store.verdicts.add_alert(run.id, alert.kind, device_id, device_name, alert.text, alert.result_id)
        store.verdicts.note_checked(run.id, device_id, screening.judged)
    return outcome


def _rechecks(
    store: Store, tasks: Sequence[Task], suspects: Mapping[int, analysis.Suspect]
) -> dict[int, _Recheck]:
    """Rivals share caches, so a cell can be slower in turns. It is measured again as its baseline was."""
    pairs = [(it.set_id, task) for task in tasks if not task.refusal for it in task.verified if it.set_id]
    sets = {
        set_id: tuple(task for _, task in own) for set_id, own in grouped(pairs, lambda it: it[0]).items()
    }
    rechecks = {}
    for task in tasks:
        if suspect := suspects.get(task.result_id):
            own_sets = [sets.get(it.set_id, ()) for it in task.verified if it.set_id and suspect.in_turns]
            company = max([(task,), *own_sets], key=len)
            stored = store.processes(task.result_id, "recheck")
            alike = [it for it in stored if it.state != "verified" or bool(it.set_id) == bool(company[1:])]
            rechecks[task.result_id] = _Recheck(
                task, Task(task.result_id, task.planned, alike), suspect.usual, company
            )
    return rechecks


def _measure_again(rechecks: Sequence[_Recheck], measure: Measure, shuffler: random.Random) -> None:
    """Suspects that are each other's rivals share their sets."""
    while due := list(grouped((it for it in rechecks if it.needs_more), lambda it: it.company).items()):
        shuffler.shuffle(due)
        for company, served in due:
            suspects = [it.task for it in served]
            members = [task for task in company if task in suspects or not task.refusal]
            processes = measure(shuffler.sample(members, len(members)))
            for it in served:
                it.again.processes.append(processes[it.task])
