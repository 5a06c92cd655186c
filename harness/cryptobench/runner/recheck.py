"""`run --check`: screen a device's results against their history, and measure the suspects again."""

import random
from collections.abc import Callable, Sequence

from cryptobench.analysis import check as analysis
from cryptobench.analysis.estimate import Estimate
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Run
from cryptobench.store.store import Store


def check(
    store: Store, run: Run, device_id: str, tasks: Sequence[Task], measure: Callable[[Task], Process]
) -> analysis.CheckOutcome:
    """Confirmed steps are stored, so that the next run takes them as the baseline."""
    screening = analysis.screen(store.history(run.id, limit=analysis.WINDOW + 1, device_id=device_id), run.id)
    suspects = [task for task in tasks if task.result_id in screening.suspects]
    again = {
        task: Task(task.result_id, task.planned, store.processes(task.result_id, "recheck"))
        for task in suspects
    }
    shuffler = random.Random(f"{run.seed} {device_id} recheck")
    while due := [task for task in suspects if _needs_more(task, again[task])]:
        shuffler.shuffle(due)
        for task in due:
            again[task].processes.append(measure(task))

    second = {task.result_id: Estimate.of(it.values).value for task, it in again.items() if not it.refusal}
    outcome = analysis.confirm(screening, second)
    with store.write.together():
        for step in outcome.steps:
            store.write.step(step.result_id, step.ratio, step.cause)
    return outcome


def _needs_more(task: Task, repeat: Task) -> bool:
    lengthy = task.method.windows or task.is_single_operation
    return not repeat.refusal and len(repeat.values) < (1 if lengthy else analysis.RECHECK_PROCESSES)
