"""What `run --check` has to tell of one device."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cryptobench.analysis.baseline import MIN_HISTORY
from cryptobench.analysis.check import CheckOutcome, Step
from cryptobench.devices.host_identity import NAME_VARIABLE, is_named
from cryptobench.runner.task import Task
from cryptobench.store.records import AlertKind, Run
from cryptobench.store.store import Store
from cryptobench.text import counted

_MOST_EMPTY_CHECKS = 2 * MIN_HISTORY
_MOST_STRANGERS = 3
_MOST_CELLS_NAMED = 3


class NewAlert(NamedTuple):
    kind: AlertKind
    result_id: int | None
    text: str


def remark_on(step: Step, *, lost_its_rivals: bool) -> str | None:
    remarks = [
        f"since {step.since}" if step.since else "",
        "by its CPU time on a disturbed device" if step.by_cpu_time else "",
        "timed alone against a baseline timed in turns" if lost_its_rivals else "",
    ]
    return ", ".join(filter(None, remarks)) or None


def of_step(step: Step, task: Task, remark: str | None) -> NewAlert:
    size = f"{abs(step.ratio - 1):,.0%} {'more' if step.regression else 'less'} time"
    if step.ratio >= 2:
        size = f"{step.ratio:,.1f} times as long"
    cause = f"; likely cause: {step.cause}" if step.cause else ""
    text = f"{task.cell}: takes {size}{f' {remark}' if remark else ''}{cause}"
    if step.regression:
        return NewAlert("regression", step.result_id, f"REGRESSION {text}")
    return NewAlert("improvement", step.result_id, f"Improvement {text}")


def of_gaps(
    store: Store, run: Run, device_id: str, outcome: CheckOutcome, tasks: Sequence[Task]
) -> Iterator[NewAlert]:
    """For what could not be judged."""
    by_id = {task.result_id: task for task in tasks}
    for task in (by_id[result_id] for result_id in store.verdicts.lost_figures(run.id, device_id)):
        reason = f": {task.refusal.reason}" if task.refusal else ""
        yield NewAlert("lost", task.result_id, f"LOST {task.cell} had a figure and has none{reason}")

    suspects = outcome.screening.suspects
    slower = sorted(
        (id for id in outcome.no_verdict if suspects[id].ratio > 1), key=lambda id: -suspects[id].ratio
    )
    if slower:
        why = "; ".join(why for why, _ in Counter(outcome.no_verdict[id] for id in slower).most_common(3))
        named = [f"{by_id[id].cell} (+{suspects[id].ratio - 1:,.0%})" for id in slower[:_MOST_CELLS_NAMED]]
        which = f"{'The worst' if len(named) < len(slower) else 'Affected'}: {', '.join(named)}"
        cells = counted(len(slower), "cell")
        yield NewAlert("unjudged", None, f"NO VERDICT on {cells} that looked slower: {why}. {which}")
    elif all(task.refusal for task in tasks):
        yield NewAlert("unjudged", None, "NO VERDICT: no cell has a figure")
    elif not outcome.screening.judged and (why_never := _why_never_checked(store, run, device_id)):
        yield NewAlert("unjudged", None, f"NO VERDICT: {why_never}")


def _why_never_checked(store: Store, run: Run, device_id: str) -> str | None:
    """A new device needs some nights of history. This tells when waiting for them is in vain."""
    alike = {it.id for it in store.runs() if (it.name, it.mode) == (run.name, run.mode)}
    visits = [it for it in store.attendances() if it.run in alike]
    visit_counts = Counter(it.device_id for it in visits)
    # The first job that has a name is new too, and is the remedy.
    hosts = [
        it for it in visits if it.kind == "workstation" and is_named(it.device_id) == is_named(device_id)
    ]
    hosts = hosts[-_MOST_STRANGERS:]
    is_among_them = len(hosts) == _MOST_STRANGERS and hosts[-1].device_id == device_id
    if is_among_them and all(visit_counts[it.device_id] == 1 for it in hosts):
        return (
            f"each of the last {_MOST_STRANGERS} runs was on a new machine, so no cell gains a history. "
            f"Set {NAME_VARIABLE} to one name in every job"
        )
    earlier = [it.checked_cells for it in visits if it.device_id == device_id and it.run != run.id]
    checks = [count for count in earlier if count is not None][-_MOST_EMPTY_CHECKS:]
    if len(checks) == _MOST_EMPTY_CHECKS and not any(checks):
        return (
            f"no cell could be checked tonight, nor in the last {_MOST_EMPTY_CHECKS} checks. A cell needs "
            f"{MIN_HISTORY} undisturbed runs with one method and one input"
        )
    return None
