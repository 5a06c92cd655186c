"""What a table can show and a claim can be about, and in which units."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

OPERATIONS_PER_SECOND = "op/s"

_TIME = {"ms": 1e-3, "ns": 1e-9, "µs": 1e-6, "s": 1.0}
BYTE_UNITS = {"MiB": 2.0**20, "B": 1.0, "kB": 1e3, "KiB": 2.0**10, "MB": 1e6, "GB": 1e9, "GiB": 2.0**30}
_RATE = {f"{unit}/s": factor for unit, factor in BYTE_UNITS.items()} | {OPERATIONS_PER_SECOND: 1.0}


@dataclass(frozen=True)
class Metric:
    heading: str
    units: Mapping[str, float]
    """The usual one first, each with its size in seconds, bytes, mAh, joules or percent."""
    adds_up: bool = False
    """Whether the value of a workload is the sum over its operations."""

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
    "memory": Metric("Peak memory", BYTE_UNITS),
    "allocated": Metric("Allocated", BYTE_UNITS, adds_up=True),
    "charge": Metric("Charge", {"mAh": 1.0, "µAh": 1e-3}, adds_up=True),
    "energy": Metric("Energy", {"J": 1.0, "mJ": 1e-3, "µJ": 1e-6}, adds_up=True),
}


class MetricInUnit(NamedTuple):
    metric: str
    unit: str


def with_units(metrics: Sequence[str], units: Sequence[str]) -> tuple[MetricInUnit, ...]:
    """`units` has one for each metric, one for all, or none for the usual ones."""
    if not units:
        units = [METRICS[metric].usual_unit for metric in metrics]
    elif len(units) == 1:
        units = [units[0]] * len(metrics)
    return tuple(MetricInUnit(metric, unit) for metric, unit in zip(metrics, units, strict=True))


@dataclass(frozen=True, kw_only=True)
class Workload:
    """A fixed amount of work: each operation on each size, so many times."""

    repeats: int
    size: tuple[int, ...]
    operation: tuple[str, ...]
