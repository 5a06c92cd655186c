"""The figures that the five papers printed, read from the data in `papers/`."""

import csv
import functools
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from cryptobench.config.axes import Axes
from cryptobench.config.fields import MetricName, UnitName
from cryptobench.config.table import WorkloadBlock
from cryptobench.study.selector import Selector

_FOLDER = Path(__file__).with_name("papers")
_MISPRINT = "A misprint: the average lies outside the printed worst and best."


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class PrintedSeries(_Data):
    """Figures of one kind, in one unit."""

    name: str
    """For its files."""
    title: str
    note: str = ""
    file: str
    rows: dict[str, list[str]] = {}
    """Only the rows with these values in these columns."""
    device: str = "{device}"
    value: str
    """The column of the figure."""
    between: tuple[str, str] | None = None
    """Two columns between which the figure must lie, or it is a misprint."""
    metric: MetricName
    unit: UnitName
    workload: WorkloadBlock | None = None
    is_mean: bool = False
    """The figure is the mean over the workload's operations, and not their sum."""
    is_comparable: bool = True
    """Ours is a figure of the same thing. If not, the two only stand side by side."""
    has_scale: bool = True
    """Ours is for the same amount of work. If not, only the order compares."""
    means: dict[str, str] = {}
    """What the paper's words mean, where a config would read them otherwise."""
    cell: dict[str, str]


class _KnownError(_Data):
    rows: dict[str, list[str]]
    column: str | None = None
    """Where only one of a row's figures is wrong."""
    cause: str


class Paper(_Data):
    citation: str
    bibtex: str
    series: list[PrintedSeries]
    errors: list[_KnownError] = []


@dataclass(frozen=True)
class Printed:
    device: str
    cell: Selector
    value: float
    known_error: str | None
    """Why the figure is no reference value."""


@functools.cache
def papers() -> dict[str, Paper]:
    """By the name of the study that repeats each."""
    entries = tomllib.loads((_FOLDER / "papers.toml").read_text(encoding="utf-8"))
    return {study: Paper.model_validate(entry) for study, entry in entries.items()}


def printed_figures(paper: Paper, series: PrintedSeries) -> list[Printed]:
    with (_FOLDER / series.file).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if _has(row, series.rows)]
    figures = []
    for row in rows:
        value = float(row[series.value])
        causes = [
            error.cause
            for error in paper.errors
            if _has(row, error.rows) and error.column in (None, series.value)
        ]
        if series.between and _is_misprint(value, *(float(row[column]) for column in series.between)):
            causes.append(_MISPRINT)
        texts = {axis: template.format_map(row) for axis, template in series.cell.items()}
        written = {axis: series.means.get(text, text) for axis, text in texts.items() if text}
        (cell,) = Axes.model_validate(written).selectors()
        figures.append(Printed(series.device.format_map(row), cell, value, " ".join(causes) or None))
    return figures


def _is_misprint(average: float, worst: float, best: float) -> bool:
    """Where the best is under a worst that fits the average, it is the best that was misprinted."""
    return average < worst or worst <= best < average


def _has(row: Mapping[str, str], wanted: Mapping[str, Sequence[str]]) -> bool:
    return all(row.get(column) in values for column, values in wanted.items())
