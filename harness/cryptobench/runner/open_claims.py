"""The further rounds that go to rivals who leave a claim open. docs/reference/method.md gives the reasons."""

from collections.abc import Sequence

from cryptobench.analysis.claims import judge_claims
from cryptobench.runner.schedule import Schedule
from cryptobench.runner.task import Task
from cryptobench.store.run_data import RunData
from cryptobench.study.method import CLAIM_ROUNDS


def too_close(data: RunData, tasks: Sequence[Task], schedule: Schedule, look: int) -> list[Task]:
    """Those of one device's tasks that get further rounds after this look, which counts from 1."""
    by_id = {task.result_id: task for task in tasks if task.method.processes and task.takes_turns}
    open_ratios = (
        [by_id[cell.result_id] for cell in quotient.cells]
        for judged in judge_claims(data)
        for quotient in judged.too_close
        if all(cell.result_id in by_id for cell in quotient.cells)
    )
    wanted: dict[Task, None] = {}
    for rivals in open_ratios:
        # Only turns outrun a device's drift.
        are_rivals = len(rivals) > 1 and len({schedule.group_of(task) for task in rivals}) == 1
        if are_rivals and any(
            len(it.values) < (it.method.processes or 0) + look * CLAIM_ROUNDS for it in rivals
        ):
            wanted |= dict.fromkeys(rivals)
    return list(wanted)
