"""What `Store.history` shows of a cell: a trend, and a difference between times of day."""

import math
from datetime import datetime

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy import special

from cryptobench.analysis.estimate import benjamini_hochberg, t_quantile, two_sided_p
from cryptobench.analysis.rows import positions_by_result

PARTS_OF_DAY = ("morning", "afternoon", "night")
"""From 05:00, 12:00 and 19:00, by the workstation's clock when the cell was measured."""
_MIN_RUNS_FOR_TREND = 5
_MIN_RUNS_A_PART = 2
_Floats = npt.NDArray[np.float64]


def part_of_day(timestamp: str) -> str:
    hour = datetime.fromisoformat(timestamp).hour
    return "morning" if 5 <= hour < 12 else "afternoon" if 12 <= hour < 19 else "night"


def trends(history: pd.DataFrame) -> pd.DataFrame:
    """For each result with five runs or more, a least-squares line through the logarithms over the dates.

    Columns: `result_id`, `runs`, `days`; `ratio`, the line's last time over its first, with `ratio_low` and
    `ratio_high`; `p`; and `significant`, after Benjamini-Hochberg over all the cells.
    """
    seconds = {text: datetime.fromisoformat(text).timestamp() for text in history["started_at"].unique()}
    days = history["started_at"].map(seconds).to_numpy(float) / 86400
    logs = np.log(history["ns_per_op"].to_numpy(float))
    rows = []
    for result_id, at in positions_by_result(history):
        x, y = days[at] - days[at].mean(), logs[at] - logs[at].mean()
        span = float(np.ptp(x))
        if len(at) < _MIN_RUNS_FOR_TREND or span == 0:
            continue
        slope, degrees = float(x @ y / (x @ x)), len(at) - 2
        error = math.sqrt(float(((y - slope * x) ** 2).sum()) / degrees / float(x @ x))
        reach = t_quantile(degrees) * error
        ratios = [math.exp(each * span) for each in (slope, slope - reach, slope + reach)]
        rows.append(
            (
                result_id,
                len(at),
                span,
                *ratios,
                two_sided_p(slope / error, degrees) if error else float(not slope),
            )
        )
    return _corrected(rows, ["result_id", "runs", "days", "ratio", "ratio_low", "ratio_high", "p"])


def times_of_day(history: pd.DataFrame) -> pd.DataFrame:
    """For each result with two runs or more in at least two parts of the day, a one-way analysis of variance.

    Columns: `result_id`; for each part, such as `morning`, its geometric mean time (NaN if it has too few
    runs) and `morning_runs`; `p`; and `significant`, after Benjamini-Hochberg over all the cells.
    """
    parts = (
        history["measured_at"]
        .map({text: part_of_day(text) for text in history["measured_at"].unique()})
        .to_numpy()
    )
    logs = np.log(history["ns_per_op"].to_numpy(float))
    rows = []
    for result_id, at in positions_by_result(history):
        groups = [logs[at][parts[at] == part] for part in PARTS_OF_DAY]
        tested = [group for group in groups if len(group) >= _MIN_RUNS_A_PART]
        if len(tested) >= 2:
            means = [
                math.exp(group.mean()) if len(group) >= _MIN_RUNS_A_PART else math.nan for group in groups
            ]
            rows.append((result_id, *means, *map(len, groups), _anova_p(tested)))
    return _corrected(rows, ["result_id", *PARTS_OF_DAY, *(f"{part}_runs" for part in PARTS_OF_DAY), "p"])


def _anova_p(groups: list[_Floats]) -> float:
    """What scipy.stats.f_oneway gives, at a hundredth of its cost for thousands of small groups."""
    everything = np.concatenate(groups)
    between = sum(len(group) * (group.mean() - everything.mean()) ** 2 for group in groups) / (
        len(groups) - 1
    )
    degrees = len(everything) - len(groups)
    within = sum(((group - group.mean()) ** 2).sum() for group in groups) / degrees
    return float(special.fdtrc(len(groups) - 1, degrees, between / within)) if within else float(not between)


def _corrected(rows: list[tuple[float, ...]], columns: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(significant=pd.Series(benjamini_hochberg(list(table["p"])), dtype=bool))
