"""What a table can show and a claim can be about, and in which units."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from cryptobench.study import fields, spelling
from cryptobench.study.fields import Many, Model, reader, suggest

OPERATIONS_PER_SECOND = "op/s"

_TIME = {"ms": 1e-3, "ns": 1e-9, "µs": 1e-6, "s": 1.0}
_BYTES = {"MiB": 2.0**20, "B": 1.0, "kB": 1e3, "KiB": 2.0**10, "MB": 1e6, "GB": 1e9, "GiB": 2.0**30}
_RATE = {f"{unit}/s": factor for unit, factor in _BYTES.items()} | {OPERATIONS_PER_SECOND: 1.0}


@dataclass(frozen=True)
class Metric:
    heading: str
    units: Mapping[str, float]
    """The usual one first, each with its size in seconds, bytes, mAh, joules or percent."""
    adds_up: bool = False
    """Whether the figure of a workload is the sum over its operations."""

    @property
    def is_rate(self) -> bool:
        return OPERATIONS_PER_SECOND in self.units

    @property
    def usual_unit(self) -> str:
        return next(iter(self.units))


METRICS = {
    "time": Metric("Time", _TIME, adds_up=True),
    "cpu_time": Metric("CPU time", _TIME, adds_up=True),
    "first_time": Metric("First operation", _TIME),
    "throughput": Metric("Throughput", _RATE),
    "worst": Metric("Worst", _RATE),
    "average": Metric("Average", _RATE),
    "best": Metric("Best", _RATE),
    "cpu_percent": Metric("CPU", {"%": 1.0}),
    "memory": Metric("Peak memory", _BYTES),
    "allocated": Metric("Allocated", _BYTES, adds_up=True),
    "charge": Metric("Charge", {"mAh": 1.0, "µAh": 1e-3}, adds_up=True),
    "energy": Metric("Energy", {"J": 1.0, "mJ": 1e-3, "µJ": 1e-6}, adds_up=True),
}

_UNITS = list(dict.fromkeys(unit for metric in METRICS.values() for unit in metric.units))
_OTHER_SPELLINGS = {"µs": "us", "µAh": "uAh", "µJ": "uJ", "%": "percent", OPERATIONS_PER_SECOND: "ops/s"}
_unit = spelling.Vocabulary("unit", {unit: _OTHER_SPELLINGS.get(unit, "") for unit in _UNITS})

MetricName = Annotated[str, reader(spelling.choice("metric", METRICS)), suggest(METRICS)]
Unit = Annotated[str, reader(_unit), suggest(_UNITS)]
SizeUnit = Annotated[str | None, reader(spelling.choice("unit", _BYTES)), suggest(_BYTES)]


class Workload(Model):
    """A fixed amount of work: each operation on each size, so many times."""

    repeats: fields.Count
    size: Many[fields.Size]
    operation: Many[fields.Operation]
