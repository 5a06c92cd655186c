"""A simulated lab of INVENTED times, whose verdicts feed its later baselines as the store's do."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cryptobench.analysis import check
from cryptobench.analysis.causes import Software
from cryptobench.analysis.nights import LOOK_BACK
from cryptobench.study.flags import Flag

NIGHT_SD = 0.01
PROCESS_SD = 0.03
"""A night's three processes and NIGHT_SD come to 2%."""
TAIL_DEGREES = 4
FIRST_NIGHTS = 30
REGRESSED_A_NIGHT = 10


@dataclass
class Tally:
    nights: int = 0
    false_alerts: int = 0
    regressions: int = 0
    caught: int = 0
    """On their first undisturbed night."""


def simulate(seed: int, nights: int, *, flagged: bool, cells: int = 1000, correlation: float = 0.0) -> Tally:
    """One night in ten is slower by 10% to 50%, also while it is measured again. Noise is Student's t."""
    random, tally = np.random.default_rng(seed), Tally(nights)
    shape = (cells, FIRST_NIGHTS + nights)
    values, again, steps = (np.full(shape, np.nan) for _ in range(3))
    flags, no_verdict = np.full(shape, "", object), np.full(shape, None, object)
    true_logs, lasting = np.zeros(cells), random.normal(0, NIGHT_SD, cells)
    untouched, due, unreported = list(range(cells)), set[int](), set[int]()
    is_disturbed = np.concatenate([random.permutation(10) == 0 for _ in range(shape[1] // 10 + 1)])

    def processes(logs: "np.typing.NDArray[np.float64]", count: int) -> "np.typing.NDArray[np.float64]":
        scale = PROCESS_SD * math.sqrt(1 - 2 / TAIL_DEGREES)
        return logs[:, None] + scale * random.standard_t(TAIL_DEGREES, (cells, count))

    for night in range(shape[1]):
        if night >= FIRST_NIGHTS:
            regressed = [untouched.pop() for _ in range(REGRESSED_A_NIGHT)]
            true_logs[regressed] += math.log(1.1)
            due.update(regressed)
            unreported.update(regressed)
        lasting = correlation * lasting + math.sqrt(1 - correlation**2) * random.normal(0, NIGHT_SD, cells)
        logs = true_logs + lasting
        if is_disturbed[night]:
            # A disturbance slows cells by unequal amounts.
            logs += np.log(np.clip(random.uniform(1.1, 1.5) + random.normal(0, 0.05, cells), 1.1, 1.5))
            flags[:, night] = "hot" if flagged else ""
        values[:, night] = np.exp(processes(logs, 3).mean(axis=1))
        if night < FIRST_NIGHTS:
            continue

        runs = np.arange(max(0, night - LOOK_BACK), night + 1)
        columns = {"ns_per_op": values, "again_ns_per_op": again, "step_ratio": steps}
        history = pd.DataFrame(
            {"result_id": np.repeat(np.arange(cells), len(runs)), "run": np.tile(runs.astype(str), cells)}
            | {name: column[:, runs].ravel() for name, column in columns.items()}
            | {"flags": flags[:, runs].ravel(), "no_verdict": no_verdict[:, runs].ravel(), "method": "{}"}
            | dict.fromkeys((*Software._fields, "jit_thresholds", "cpu_percent"))
            | {"started_at": "2001-01-01", "in_turns": False}
        )
        screening, fresh = check.screen(history, str(night)), np.exp(processes(logs, check.RECHECK_PROCESSES))
        second = {cell: check.typical(fresh[cell].tolist()) for cell in screening.suspects}
        if flags[0, night]:
            hot = {
                cell: check.Disturbed("hot", frozenset([Flag.HOT]), value) for cell, value in second.items()
            }
            outcome = check.confirm(screening, {}, hot)
        else:
            outcome = check.confirm(screening, second)
        for cell, value in second.items():
            no_verdict[cell, night] = outcome.no_verdict.get(cell)
            again[cell, night] = np.nan if cell in outcome.no_verdict else value
        for step in outcome.steps:
            steps[step.result_id, night] = step.ratio
            tally.false_alerts += not (step.regression and step.result_id in unreported)
            unreported.discard(step.result_id)
        if not is_disturbed[night]:
            tally.regressions += len(due)
            tally.caught += len(due - unreported)
            due.clear()
    return tally
