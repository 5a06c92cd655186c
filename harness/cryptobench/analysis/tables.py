"""The tables that a study declares, filled with a run's figures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.metrics import MetricValue, MetricValues, differing_axes
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.metrics import METRICS
from cryptobench.study.presentation import Declared, Presentation
from cryptobench.study.table import TableLayout
from cryptobench.study.units import format_size

_HEADINGS = {
    "key_bits": "Key bits",
    "aad_bytes": "AAD bytes",
    "accel": "Acceleration",
    "size_bytes": "Size",
    "memory_bytes": "Memory",
    "chunk_bytes": "Chunk",
}

_Key = tuple[object, ...]


@dataclass(frozen=True, kw_only=True)
class Grid:
    """One table on one device. All its text is plain."""

    study: str
    name: str
    caption: str
    device_id: str
    part: tuple[tuple[str, str], ...]
    """What sets it apart from the same declaration's other tables: pairs of heading and label."""
    unit: str
    """Empty where the columns differ in unit, and so name their own."""
    row_headings: tuple[str, ...]
    row_labels: tuple[tuple[str, ...], ...]
    column_headings: tuple[str, ...]
    column_labels: tuple[tuple[str, ...], ...]
    """For each column, one label a heading."""
    entries: tuple[tuple[MetricValue | None, ...], ...]
    """By row and column. None where the run has no such cell."""


def declared_tables(data: RunData) -> list[Grid]:
    """In the config's order. A table that would hold no figure is left out."""
    declarations = Presentation.from_json(data.run.presentation).tables
    if not declarations:
        return []
    metric_values = MetricValues(data)
    return [
        grid
        for declared in declarations
        for grid in _grids(declared, metric_values)
        if any(entry and entry.status == "ok" for row in grid.entries for entry in row)
    ]


def _grouped(results: Iterable[Result], axes: Sequence[str]) -> dict[_Key, list[Result]]:
    return grouped(results, lambda result: tuple(getattr(result, axis) for axis in axes))


def _grids(declared: Declared[TableLayout], metric_values: MetricValues) -> Iterator[Grid]:
    table = declared.spec
    results = table.pick(result for result in metric_values.results if result.study in declared.scope)
    rows, columns, split = table.rows, table.columns, list(table.split_by)
    split += _hidden_axes(results, [*rows, *columns, *split], is_total=table.workload is not None)
    label = _Labeller(table)
    measures = table.measures
    units = {unit for _, unit in measures}
    names = [METRICS[metric].heading + (f" ({unit})" if len(units) > 1 else "") for metric, unit in measures]
    shows_metric = len(measures) > 1 or not columns

    def entry(own: list[Result] | None, metric: str, unit: str) -> MetricValue | None:
        if own and table.workload:
            return metric_values.total(own, table.workload, metric, unit, table.energy_source)
        return metric_values.entry(own[0], metric, unit, table.energy_source) if own else None

    for (device_id, *part), own in _grouped(results, ["device_id", *split]).items():
        row_keys, column_keys = _ordered(own, rows), _ordered(own, columns)
        at = _grouped(own, [*rows, *columns])
        # An axis that is empty throughout, such as a hash's mode, gets no column of its own.
        shown = [i for i in range(len(rows)) if any(key[i] is not None for key in row_keys)] or [0]
        yield Grid(
            study=declared.study,
            name=table.name,
            caption=table.caption or table.name,
            device_id=str(device_id),
            part=tuple((_heading(a), label(a, v)) for a, v in zip(split, part, strict=True) if v is not None),
            unit=measures[0][1] if len(units) == 1 else "",
            row_headings=tuple(_heading(rows[i]) for i in shown),
            row_labels=tuple(tuple(label(rows[i], key[i]) for i in shown) for key in row_keys),
            column_headings=(*map(_heading, columns), *([""] if shows_metric else [])),
            column_labels=tuple(
                (*map(label, columns, key), *([name] if shows_metric else []))
                for key in column_keys
                for name in names
            ),
            entries=tuple(
                tuple(
                    entry(at.get((*row, *column)), *measure) for column in column_keys for measure in measures
                )
                for row in row_keys
            ),
        )


def _hidden_axes(results: Sequence[Result], shown: list[str], *, is_total: bool) -> list[str]:
    """Those that must split the table further, so that no entry stands for two results."""
    known = ["device_id", *shown, *(["size_bytes", "operation"] if is_total else [])]
    hidden: list[str] = []
    while crowded := [own for own in _grouped(results, [*known, *hidden]).values() if len(own) > 1]:
        hidden += differing_axes(crowded[0])[:1] or ["study", "benchmark"]
    return hidden


def _ordered(results: Sequence[Result], axes: Sequence[str]) -> list[_Key]:
    """Numbers rise. Names keep the config's order."""
    keys = list(_grouped(results, axes))
    names = [list(dict.fromkeys(values)) for values in zip(*keys, strict=True)]
    places = [{name: place for place, name in enumerate(of_axis)} for of_axis in names]

    def position(key: _Key) -> list[int]:
        return [value if isinstance(value, int) else places[axis][value] for axis, value in enumerate(key)]

    return sorted(keys, key=position)


def _heading(axis: str) -> str:
    return _HEADINGS.get(axis, axis.capitalize())


class _Labeller:
    def __init__(self, table: TableLayout) -> None:
        self._size_unit = table.size_unit
        self._labels: dict[tuple[str, object], str] = {
            (axis, value): text for axis, value, text in table.labels
        }

    def __call__(self, axis: str, value: object) -> str:
        if (axis, value) in self._labels:
            return self._labels[axis, value]
        if axis == "size_bytes" and isinstance(value, int):
            return format_size(value, self._size_unit)
        if axis in ("memory_bytes", "chunk_bytes") and isinstance(value, int):
            return format_size(value)
        if axis == "input" and isinstance(value, str):
            return PurePath(value).name
        return "" if value is None else str(value)
