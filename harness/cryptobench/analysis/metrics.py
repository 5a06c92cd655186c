"""A run's figures by metric, each with its interval, for tables, claims and published values."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cryptobench.analysis import energy, sustained
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.estimate import Estimate, mean_interval, median_interval
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import AXES
from cryptobench.study.flags import flags_text
from cryptobench.study.metrics import METRICS, OPERATIONS_PER_SECOND, Workload

NOT_MEASURED = "not measured"

_Interval = Callable[[Sequence[float], float], tuple[float, float] | None]
"""From the processes' values and the figure."""


def _around_the_figure(values: Sequence[float], figure: float) -> tuple[float, float] | None:
    """A rival's figure is on one scale with the others, and its interval moves along."""
    if not (interval := mean_interval(values)):
        return None
    reach = math.sqrt(interval[1] / interval[0])
    return figure / reach, figure * reach


def _of_the_median(values: Sequence[float], _: float) -> tuple[float, float] | None:
    return median_interval(values)


# The column of results and of processes, its unit in the metric's base unit, and the interval that suits
# how it was summed up. Memory is a maximum, which has none.
_OF_PROCESSES: dict[str, tuple[str, float, _Interval]] = {
    "cpu_time": ("cpu_ns_per_op", 1e-9, _around_the_figure),
    "first_time": ("first_op_ns", 1e-9, _of_the_median),
    "cpu_percent": ("cpu_percent", 1.0, _of_the_median),
    "memory": ("peak_rss_bytes", 1.0, lambda *_: None),
    "allocated": ("allocated_bytes_per_op", 1.0, _of_the_median),
}
_OF_ENERGY = {"charge": "mah_per_op", "energy": "j_per_op"}


@dataclass(frozen=True, slots=True)
class MetricValue:
    """A figure, or why there is none."""

    status: str
    """`ok`, a result's other statuses, or `not measured` where a verified cell lacks this figure."""
    value: float | None = None
    low: float | None = None
    high: float | None = None
    provider: str | None = None
    flags: str = ""
    reason: str | None = None
    result_id: int | None = None
    """None for the total of several results."""

    def divided_by(self, count: int) -> Self:
        value, low, high = (None if it is None else it / count for it in (self.value, self.low, self.high))
        return replace(self, value=value, low=low, high=high)


@dataclass(frozen=True, slots=True)
class _Value:
    value: float
    low: float | None = None
    high: float | None = None
    flags: str = ""
    spread: Estimate | None = None

    @classmethod
    def of(cls, value: float, low: float = math.nan, high: float = math.nan, flags: str = "") -> Self:
        return cls(value, None, None, flags) if math.isnan(low + high) else cls(value, low, high, flags)


class MetricValues:
    """Reads each of the run's frames only when a metric needs it."""

    def __init__(self, data: RunData) -> None:
        self._data = data
        self._by_metric: dict[tuple[str, str], dict[int, _Value]] = {}
        self.results = data.results
        self.rivalry = Rivalry(data)

    def entry(self, result: Result, metric: str, unit: str, source: str) -> MetricValue:
        """`source` matters only to charge and energy."""
        if result.status != "ok":
            return MetricValue(result.status, reason=result.reason, result_id=result.result_id)
        if (metric, source) not in self._by_metric:
            self._by_metric[metric, source] = self._read(metric, source)
        figure = self._by_metric[metric, source].get(result.result_id)
        per_byte = METRICS[metric].is_rate and unit != OPERATIONS_PER_SECOND
        amount = result.size_bytes if per_byte else 1
        if figure is None or math.isnan(figure.value) or amount is None:
            reason = "the operation has no size" if amount is None else _why_absent(metric, source)
            return MetricValue(
                NOT_MEASURED, provider=result.provider, reason=reason, result_id=result.result_id
            )
        scale = amount / METRICS[metric].units[unit]
        low, high = (None if end is None else end * scale for end in (figure.low, figure.high))
        flags = " ".join(dict.fromkeys(f"{flags_text(result.flags)} {figure.flags}".split()))
        return MetricValue(
            "ok", figure.value * scale, low, high, result.provider, flags, None, result.result_id
        )

    def spread(self, result: Result, metric: str, source: str) -> Estimate | None:
        """Over the processes or the energy windows, for a metric that does not follow from the time."""
        self.entry(result, metric, METRICS[metric].usual_unit, source)
        figure = self._by_metric.get((metric, source), {}).get(result.result_id)
        return figure.spread if figure else None

    def total(
        self, results: Sequence[Result], workload: Workload, metric: str, unit: str, source: str
    ) -> MetricValue:
        """The workload's figure from results that differ only in size and operation. It needs them all."""
        at_hand = {(result.size_bytes, result.operation): result for result in results}
        parts = []
        for size_bytes, operation in dict.fromkeys(itertools.product(workload.size, workload.operation)):
            if (result := at_hand.get((size_bytes, operation))) is None:
                return MetricValue(
                    NOT_MEASURED, reason=f"the run has no cell to {operation} {size_bytes} bytes"
                )
            parts.append(self.entry(result, metric, unit, source))
        if lacking := [part for part in parts if part.status != "ok"]:
            return lacking[0]

        def added(values: list[float | None]) -> float | None:
            return None if None in values else workload.repeats * sum(filter(None, values))

        return MetricValue(
            "ok",
            added([part.value for part in parts]),
            added([part.low for part in parts]),
            added([part.high for part in parts]),
            provider=", ".join(dict.fromkeys(part.provider for part in parts if part.provider)) or None,
            flags=" ".join(dict.fromkeys(flag for part in parts for flag in part.flags.split())),
        )

    @functools.cached_property
    def windows(self) -> dict[int, list[tuple[float, float]]]:
        """By result, each sustained window's operations a second and CPU temperature (NaN if unread)."""
        found = defaultdict(list)
        frame = sustained.windows(self._data)
        for result_id, rate, cpu_c in zip(
            frame["result_id"], frame["ops_per_s"], frame["cpu_c"], strict=True
        ):
            found[result_id].append((rate, cpu_c))
        return dict(found)

    def _read(self, metric: str, source: str) -> dict[int, _Value]:
        """In base units, and rates in operations a second."""
        if column := _OF_ENERGY.get(metric):
            table = energy.energy_table(self._data)
            names = ["result_id", "windows", column, f"{column}_low", f"{column}_high", "flags"]
            figures = {}
            for key, windows, *rest in table.loc[table["source"] == source, names].itertuples(index=False):
                it = _Value.of(*rest)
                figures[key] = replace(it, spread=Estimate.from_interval(it.value, windows, it.high))
            return figures
        if metric in _OF_PROCESSES:
            return self._with_spread(*_OF_PROCESSES[metric])
        if metric in ("worst", "best"):
            return {key: _Value(min(r) if metric == "worst" else max(r)) for key, r in self._rates().items()}
        ok = self._data.table.query("status == 'ok'")
        times = ok[["result_id", "ns_per_op", "ns_per_op_low", "ns_per_op_high"]].itertuples(index=False)
        if metric == "time":
            return {key: _Value.of(ns / 1e9, low / 1e9, high / 1e9) for key, ns, low, high in times}
        rates = {key: _Value.of(1e9 / ns, 1e9 / high, 1e9 / low) for key, ns, low, high in times}
        if metric == "average":
            rates |= {
                key: _Value(sum(rate for rate, _ in own) / len(own)) for key, own in self.windows.items()
            }
        return rates

    def _of_processes(self, column: str) -> dict[int, list[float]]:
        verified = self._data.processes.query("state == 'verified' and purpose == 'timing'")
        known = verified[verified[column].notna()]
        values = defaultdict(list)
        for result_id, value in zip(known["result_id"], known[column], strict=True):
            values[result_id].append(float(value))
        return values

    def _rates(self) -> dict[int, list[float]]:
        """Of each window, or else of each process. One alone is no worst or best."""
        rates = {key: [1e9 / ns for ns in times] for key, times in self._of_processes("ns_per_op").items()}
        rates |= {key: [rate for rate, _ in own] for key, own in self.windows.items()}
        return {key: own for key, own in rates.items() if len(own) > 1}

    def _with_spread(self, column: str, scale: float, interval_of: _Interval) -> dict[int, _Value]:
        values, results = self._of_processes(column), self._data.table
        figures = {}
        for result_id, stored in zip(results["result_id"], results[column].astype("float64"), strict=True):
            low, high = interval_of(values.get(result_id, []), stored) or (math.nan, math.nan)
            own = [max(value, 1.0) for value in values.get(result_id, [])]  # 0 bytes has no logarithm.
            figure = _Value.of(stored * scale, low * scale, high * scale)
            figures[result_id] = replace(figure, spread=Estimate.of(own) if own else None)
        return figures


def differing_axes(results: Sequence[Result]) -> list[str]:
    """The axes, by a cell's names for them, on which these results do not all agree."""
    return [axis for axis in AXES if len({getattr(result, axis) for result in results}) > 1]


def _why_absent(metric: str, source: str) -> str:
    if metric in _OF_ENERGY:
        return f"no figure from {source}"
    return "it takes several processes or windows" if metric in ("worst", "best") else "the payload gave none"
