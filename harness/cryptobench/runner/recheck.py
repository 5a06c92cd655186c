"""`run --check`: screen a device's results against their history, and measure the suspects again."""

import random
from collections.abc import Callable, Sequence

from cryptobench.analysis import check as analysis
from cryptobench.analysis.estimate import Estimate
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Result, Run
from cryptobench.store.store import Store


def check(
    store: Store, run: Run, device_id: str, tasks: Sequence[Task], measure: Callable[[Task], Process]
) -> analysis.Findings:
    """Confirmed steps are stored, so that the next run takes them as the baseline."""
    screening = analysis.screen(store.history(run.id, limit=analysis.WINDOW + 1, device_id=device_id), run.id)
    suspects = [task for task in tasks if task.result_id in screening.suspects]
    again = {task: store.processes(task.result_id, "recheck") for task in suspects}
    shuffler = random.Random(f"{run.seed} {device_id} recheck")
    while due := [task for task in suspects if _needs_more(task, again[task])]:
        shuffler.shuffle(due)
        for task in due:
            again[task].append(measure(task))

    second = {}
    for task, processes in again.items():
        if refusal := _refusal(processes):
            task.processes.append(refusal)
            store.write.result(task.result_id, Result(status="failed", reason=refusal.reason))
        else:
            second[task.result_id] = Estimate.of(_values(processes)).value
    findings = analysis.confirm(screening, second)
    with store.write.together():
        for step in findings.steps:
            store.write.step(step.result_id, step.ratio, step.cause)
    return findings


def _needs_more(task: Task, processes: Sequence[Process]) -> bool:
    lengthy = task.method.windows or any("single-operation" in process.flags for process in task.verified)
    return not _refusal(processes) and len(_values(processes)) < (
        1 if lengthy else analysis.RECHECK_PROCESSES
    )


def _values(processes: Sequence[Process]) -> list[float]:
    return [process.ns_per_op for process in processes if process.state == "verified" and process.ns_per_op]


def _refusal(processes: Sequence[Process]) -> Process | None:
    return next((process for process in processes if process.state in ("failed", "unsupported")), None)
