"""A table that a config declares."""

from typing import Self

from pydantic import Field, ValidationError, model_validator

from cryptobench.study import fields, spelling
from cryptobench.study.fields import Many
from cryptobench.study.metrics import METRICS, MetricName, SizeUnit, Unit, Workload
from cryptobench.study.selector import Axes, AxisName, Scoped


class Table(Scoped):
    """One table for each device, and for each value of `split_by`."""

    name: fields.Text
    """Part of the table's file name."""
    caption: fields.Prose = ""
    """By default the name."""
    rows: Many[AxisName]
    """The axes down the side, the outermost first."""
    columns: Many[AxisName] = ()
    """The axes along the top. Several metrics become the innermost columns."""
    split_by: Many[AxisName] = ()
    """Axes that get a table for each value. So does any other axis that two cells of one entry differ in."""
    metric: Many[MetricName] = ("time",)
    unit: Many[Unit] = ()
    """One for all the metrics, or one for each."""
    size_unit: SizeUnit = None
    """The unit in which sizes are labelled."""
    labels: dict[AxisName, dict[str, fields.Text]] = Field(default_factory=dict)
    """Other words for an axis's values, such as {key_bits: {128: Basic}}."""
    workload: Workload | None = None
    """Each entry is the total for this work."""

    def measures(self) -> list[tuple[str, str]]:
        """Each metric with its unit."""
        units = self.unit * len(self.metric) if len(self.unit) == 1 else self.unit
        return list(
            zip(self.metric, units or [METRICS[name].usual_unit for name in self.metric], strict=True)
        )

    def value_labels(self) -> dict[tuple[str, object], str]:
        """By axis and value, in the catalogue's spelling."""
        return {
            (axis, _value(axis, text)): label
            for axis, labels in self.labels.items()
            for text, label in labels.items()
        }

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        axes = [*self.rows, *self.columns, *self.split_by]
        if twice := [axis for axis in axes if axes.count(axis) > 1]:
            raise ValueError(f"{twice[0]} stands twice among rows, columns and split_by")
        if len(self.unit) not in (0, 1, len(self.metric)):
            raise ValueError("give one unit for all the metrics, or one for each")
        for name, unit in self.measures():
            if unit not in METRICS[name].units:
                raise ValueError(f"{name} is given in {spelling.either(METRICS[name].units)}, not {unit}")
            if self.workload and not METRICS[name].adds_up:
                raise ValueError(f"{name} does not add up over a workload")
        if self.workload and {"size", "operation"} & set(axes):
            raise ValueError(
                "a workload adds up sizes and operations, so neither can be an axis of its table"
            )
        self.value_labels()
        return self


def _value(axis: str, text: str) -> object:
    if axis not in Axes.model_fields:
        return text
    try:
        (value,) = getattr(Axes.model_validate({axis: text}), axis)
    except ValidationError as error:
        raise ValueError(f"labels.{axis}: {spelling.explain(error.errors()[0]['ctx']['error'])}") from None
    return value.algorithm if axis == "algorithm" else value
