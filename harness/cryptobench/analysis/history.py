"""What `Store.history` shows of a cell: a trend, and a difference between times of day."""

import math
import warnings
from datetime import datetime

import numpy as np
import numpy.typing as npt
import pandas as pd

from cryptobench.analysis.comparable import comparable_rows
from cryptobench.analysis.estimate import Estimate, benjamini_hochberg, fitted_slope
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.rows import positions_by_result

PARTS_OF_DAY = ("morning", "afternoon", "night")
"""From 05:00, 12:00 and 19:00, by the workstation's clock when the cell was measured."""
_MIN_RUNS_FOR_TREND = 5
_MIN_RUNS_PER_PART = 2
_Floats = npt.NDArray[np.float64]


def part_of_day(timestamp: str) -> str:
    hour = datetime.fromisoformat(timestamp).hour
    if 5 <= hour < 12:
        return "morning"
    return "afternoon" if 12 <= hour < 19 else "night"


def trends(history: pd.DataFrame) -> pd.DataFrame:
    """For each result with five runs or more, a least-squares line through the logarithms over the dates.

    A confirmed step is no trend, so the line starts at the last one.

    Columns: `result_id`, `runs`, `days`; `ratio`, the line's last time over its first, with `ratio_low` and
    `ratio_high`; `p`; and `significant`, after Benjamini-Hochberg over all the cells.
    """
    seconds = {text: datetime.fromisoformat(text).timestamp() for text in history["started_at"].unique()}
    days = history["started_at"].map(seconds).to_numpy(float) / 86400
    logs = np.log(history["ns_per_op"].to_numpy(float))
    is_step = history["step_ratio"].notna().to_numpy()
    rows = []
    for result_id, every_run in positions_by_result(history):
        at = every_run[max(np.flatnonzero(is_step[every_run]), default=0) :]
        span_days = float(np.ptp(days[at]))
        if len(at) < _MIN_RUNS_FOR_TREND or span_days == 0:
            continue
        slope = fitted_slope(days[at], logs[at])
        ratios = [math.exp(per_day * span_days) for per_day in (slope.value, slope.low, slope.high)]
        rows.append((result_id, len(at), span_days, *ratios, slope.p))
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
    rows, samples = [], []
    for result_id, at in positions_by_result(history):
        groups = [logs[at][parts[at] == part] for part in PARTS_OF_DAY]
        tested = [group for group in groups if len(group) >= _MIN_RUNS_PER_PART]
        if len(tested) >= 2:
            means = [
                math.exp(group.mean()) if len(group) >= _MIN_RUNS_PER_PART else math.nan for group in groups
            ]
            rows.append((result_id, *means, *map(len, groups)))
            samples.append(tested)
    with_p = [(*row, p) for row, p in zip(rows, _anova_p_values(samples), strict=True)]
    return _corrected(with_p, ["result_id", *PARTS_OF_DAY, *(f"{part}_runs" for part in PARTS_OF_DAY), "p"])


def times_by_part_of_day(history: pd.DataFrame) -> dict[int, dict[str, Estimate]]:
    """By result id, for those results that have two comparable runs or more in every part of the day."""
    history, found = comparable_rows(history), {}
    parts, times = history["measured_at"].map(part_of_day).to_numpy(), history["ns_per_op"].to_numpy(float)
    for result_id, at in positions_by_result(history):
        by_part = {part: times[at][parts[at] == part].tolist() for part in PARTS_OF_DAY}
        if min(map(len, by_part.values())) >= _MIN_RUNS_PER_PART:
            found[result_id] = {part: Estimate.of(own) for part, own in by_part.items()}
    return found


def _anova_p_values(samples: list[list[_Floats]]) -> list[float]:
    """One for each result's groups. Results whose groups have the same sizes share a call, which is slow."""
    p_values = np.ones(len(samples))
    by_sizes = grouped(range(len(samples)), lambda index: tuple(len(group) for group in samples[index]))
    for indexes in by_sizes.values():
        from scipy import stats

        by_part = zip(*(samples[index] for index in indexes), strict=True)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", stats.DegenerateDataWarning)
            p_values[indexes] = stats.f_oneway(*(np.stack(groups) for groups in by_part), axis=1).pvalue
    # scipy gives NaN where all the times are equal, which is no sign of a difference.
    return [1.0 if math.isnan(p) else float(p) for p in p_values]


def _corrected(rows: list[tuple[float, ...]], columns: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(significant=pd.Series(benjamini_hochberg(list(table["p"])), dtype=bool))
