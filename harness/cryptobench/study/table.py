"""A table that a study declares."""

from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.study.metrics import MetricInUnit, Workload
from cryptobench.study.selector import AxisValue, Scoped


class ValueLabel(NamedTuple):
    """Other words for one value of an axis."""

    axis: str
    value: AxisValue
    text: str


@dataclass(frozen=True, kw_only=True)
class TableLayout(Scoped):
    """Axes bear a cell's names for them. docs/reference/config.md says what each key means."""

    name: str
    caption: str = ""
    rows: tuple[str, ...]
    columns: tuple[str, ...] = ()
    split_by: tuple[str, ...] = ()
    measures: tuple[MetricInUnit, ...]
    size_unit: str | None = None
    labels: tuple[ValueLabel, ...] = ()
    workload: Workload | None = None
