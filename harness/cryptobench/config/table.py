"""A table that a config declares."""

from typing import Self

from pydantic import Field, ValidationError, model_validator

from cryptobench.config import fields, spelling
from cryptobench.config.axes import Axes, AxisKey, axis_of, settle_selectors
from cryptobench.config.fields import Many, Model
from cryptobench.config.scoped import ScopedBlock
from cryptobench.study.metrics import METRICS, Workload, with_units
from cryptobench.study.selector import AxisValue
from cryptobench.study.table import TableLayout, ValueLabel


class WorkloadBlock(Model):
    """A fixed amount of work: each operation on each size, so many times."""

    repeats: fields.Count
    size: Many[fields.Size]
    operation: Many[fields.Operation]

    def settled(self) -> Workload:
        return Workload(repeats=self.repeats, size=self.size, operation=self.operation)


class TableBlock(ScopedBlock):
    """One table for each device, and for each value of `split_by`."""

    name: fields.Text
    """Part of the table's file name."""
    caption: fields.Prose = ""
    """By default the name."""
    rows: Many[AxisKey]
    """The axes down the side, the outermost first."""
    columns: Many[AxisKey] = ()
    """The axes along the top. Several metrics become the innermost columns."""
    split_by: Many[AxisKey] = ()
    """Axes that get a table for each value. So does any other axis that two cells of one entry differ in."""
    metric: Many[fields.MetricName] = ("time",)
    unit: Many[fields.UnitName] = ()
    """One for all the metrics, or one for each."""
    size_unit: fields.SizeUnit = None
    """The unit in which sizes are labelled."""
    labels: dict[AxisKey, dict[str, fields.Text]] = Field(default_factory=dict)
    """Other words for an axis's values, such as {key_bits: {128: Basic}}."""
    workload: WorkloadBlock | None = None
    """Each entry is the total for this work."""

    def settled(self) -> TableLayout:
        return TableLayout(
            where=settle_selectors(self.where),
            exclude=settle_selectors(self.exclude),
            energy_source=self.energy_source,
            name=self.name,
            caption=self.caption,
            rows=tuple(map(axis_of, self.rows)),
            columns=tuple(map(axis_of, self.columns)),
            split_by=tuple(map(axis_of, self.split_by)),
            measures=with_units(self.metric, self.unit),
            size_unit=self.size_unit,
            labels=self._value_labels(),
            workload=self.workload.settled() if self.workload else None,
        )

    def _value_labels(self) -> tuple[ValueLabel, ...]:
        return tuple(
            ValueLabel(axis_of(key), _value(key, written), text)
            for key, labels in self.labels.items()
            for written, text in labels.items()
        )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        axes = [*self.rows, *self.columns, *self.split_by]
        if twice := [axis for axis in axes if axes.count(axis) > 1]:
            raise ValueError(f"{twice[0]} stands twice among rows, columns and split_by")
        if len(self.unit) not in (0, 1, len(self.metric)):
            raise ValueError("give one unit for all the metrics, or one for each")
        for name, unit in with_units(self.metric, self.unit):
            if unit not in METRICS[name].units:
                raise ValueError(f"{name} is given in {spelling.either(METRICS[name].units)}, not {unit}")
            if self.workload and not METRICS[name].adds_up:
                raise ValueError(f"{name} does not add up over a workload")
        if self.workload and {"size", "operation"} & set(axes):
            raise ValueError(
                "a workload adds up sizes and operations, so neither can be an axis of its table"
            )
        self._value_labels()
        return self


def _value(axis: str, text: str) -> AxisValue:
    if axis not in Axes.model_fields:
        return text
    try:
        (value,) = getattr(Axes.model_validate({axis: text}), axis)
    except ValidationError as error:
        raise ValueError(f"labels.{axis}: {spelling.explain(error.errors()[0]['ctx']['error'])}") from None
    settled: AxisValue = value.algorithm if axis == "algorithm" else value
    return settled
