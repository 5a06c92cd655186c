"""The further rounds that go to cells that leave a claim open. docs/reference/method.md gives the reasons."""

from collections.abc import Sequence

from cryptobench.analysis.claim_prospects import worth_more
from cryptobench.analysis.claims import judge_claims
from cryptobench.runner.task import Task
from cryptobench.store.run_data import RunData
from cryptobench.study.method import CLAIM_ROUNDS


def too_close(data: RunData, tasks: Sequence[Task], look: int) -> list[Task]:
    """Those of one device's tasks that get further rounds after this look, which counts from 1."""
    by_id = {task.result_id: task for task in tasks if _may_go_on(task)}
    wanted: dict[Task, None] = {}
    for quotient in (it for judged in judge_claims(data) for it in worth_more(judged, by_id)):
        own = [by_id[cell.result_id] for cell in quotient.cells]
        # A resumed run looks again, and must not add what it has added before.
        if any(len(it.values) < (it.method.processes or 0) + look * CLAIM_ROUNDS for it in own):
            wanted |= dict.fromkeys(own)
    return list(wanted)


def _may_go_on(task: Task) -> bool:
    is_short = CLAIM_ROUNDS * min(task.values, default=0) / 1e9 <= task.method.max_time_s
    return bool(task.method.processes) and not task.runs_once and is_short
