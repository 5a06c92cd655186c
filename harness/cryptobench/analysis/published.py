"""Our figures beside the papers', with how well the two agree in order."""

import functools
import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.metrics import MetricValue, MetricValues
from cryptobench.analysis.published_figures import Printed, PrintedSeries, papers, printed_figures
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.energy_sources import PUBLISHED_SOURCE
from cryptobench.study.metrics import METRICS, OPERATIONS_PER_SECOND

MIN_PAIRS = 3
_OF_WALL_TIME = {"time", "throughput", "average"}


@dataclass(frozen=True, kw_only=True)
class Pair:
    cell: Result
    """For the figure of a whole workload, any one of its cells."""
    published: float
    ours: MetricValue
    """Always a figure."""
    known_error: str | None
    """Why the published figure is no reference value. Such a pair is in no measure of agreement."""

    @property
    def ratio(self) -> float | None:
        """Ours over the paper's."""
        return self.ours.value / self.published if self.ours.value and self.published else None


@dataclass(frozen=True, kw_only=True)
class PaperComparison:
    """One kind of figure, on one of our devices and one of the paper's."""

    study: str
    citation: str
    series: PrintedSeries
    device_id: str
    their_device: str
    pairs: tuple[Pair, ...]

    @property
    def sound(self) -> list[Pair]:
        """None at all where the two figures are of different things."""
        return [pair for pair in self.pairs if pair.known_error is None and self.series.is_comparable]

    @property
    def median_ratio(self) -> float | None:
        ratios = [pair.ratio for pair in self.sound if pair.ratio]
        return statistics.median(ratios) if ratios and self.series.has_scale else None

    @functools.cached_property
    def orders(self) -> tuple[int, int]:
        """How many times two cells are in the paper's order, and out of how many.

        Only cells of one size and operation are set against each other, since those alone order most figures.
        """
        jobs = grouped(self.sound, lambda pair: (pair.cell.size_bytes, pair.cell.operation))
        products = [
            (a.published - b.published) * ((a.ours.value or 0) - (b.ours.value or 0))
            for rivals in jobs.values()
            for a, b in itertools.combinations(rivals, 2)
        ]
        return sum(product > 0 for product in products), sum(product != 0 for product in products)


@dataclass(frozen=True)
class PublishedRatio:
    device: str
    value: float
    has_known_error: bool


def against_papers(data: RunData) -> list[PaperComparison]:
    """For the results of studies that bear a paper's name. Cells with no figure of ours are left out."""
    studies = [study for study in data.table["study"].unique() if study in papers()]
    if not studies:
        return []
    metric_values = MetricValues(data)
    comparisons = []
    for study in studies:
        paper = papers()[study]
        own = [result for result in metric_values.results if result.study == study]
        for number, series in enumerate(paper.series):
            groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
            for their_device, pair in _pairs(_printed(study, number), own, series, metric_values):
                groups[pair.cell.device_id, their_device].append(pair)
            comparisons += [
                PaperComparison(
                    study=study, citation=paper.citation, series=series, device_id=device_id,
                    their_device=their_device, pairs=tuple(pairs),
                )
                for (device_id, their_device), pairs in groups.items()
            ]  # fmt: skip
    return comparisons


def published_ratios(study: str, metric: str, unit: str, top: Cell, bottom: Cell) -> list[PublishedRatio]:
    """The paper's figure for one cell over that for another, on each of its devices that has both."""
    tops, bottoms = (_in_metric(study, metric, unit, cell) for cell in (top, bottom))
    return [
        PublishedRatio(device, value / bottoms[device][0], is_wrong or bottoms[device][1])
        for device, (value, is_wrong) in tops.items()
        if device in bottoms
    ]


def _in_metric(study: str, metric: str, unit: str, cell: Cell) -> dict[str, tuple[float, bool]]:
    """By the paper's device: the figure in base units, and whether it is a known error."""
    found: dict[str, tuple[float, bool]] = {}
    for number, series in enumerate(papers()[study].series if study in papers() else ()):
        if series.workload or not (series.metric == metric or {series.metric, metric} <= _OF_WALL_TIME):
            continue
        for figure in _printed(study, number):
            if figure.value and all(getattr(cell, axis) == it for axis, it in _axes(figure).items()):
                value = figure.value * METRICS[series.metric].units[series.unit]
                for each, in_unit in ((series.metric, series.unit), (metric, unit)):
                    if METRICS[each].is_rate:  # From a rate to a time, and from a time to a rate.
                        value = (1 if in_unit == OPERATIONS_PER_SECOND else cell.size_bytes or 1) / value
                found.setdefault(figure.device, (value, figure.known_error is not None))
    return found


@functools.cache
def _printed(study: str, series_number: int) -> list[Printed]:
    paper = papers()[study]
    return printed_figures(paper, paper.series[series_number])


def _axes(figure: Printed) -> dict[str, object]:
    """Every published figure is with the acceleration that the library chooses."""
    return {axis: values[0] for axis, values in figure.cell.allowed.items()} | {"accel": "on"}


def _pairs(
    printed: Sequence[Printed], results: Sequence[Result], series: PrintedSeries, metric_values: MetricValues
) -> Iterator[tuple[str, Pair]]:
    workload = series.workload.settled() if series.workload else None
    measure = (series.metric, series.unit, PUBLISHED_SOURCE)
    indexes: dict[tuple[str, ...], dict[tuple[object, ...], list[Result]]] = {}
    for figure in printed:
        axes, key = zip(*_axes(figure).items(), strict=True)
        if axes not in indexes:
            indexes[axes] = _by_axes(results, axes)
        for own in grouped(indexes[axes].get(key, []), lambda result: result.device_id).values():
            if workload:
                ours = metric_values.total(own, workload, *measure)
                ours = ours.divided_by(len(workload.operation)) if series.is_mean else ours
            else:
                ours = metric_values.entry(own[0], *measure)
            if ours.status == "ok":
                pair = Pair(cell=own[0], published=figure.value, ours=ours, known_error=figure.known_error)
                yield figure.device, pair


def _by_axes(results: Sequence[Result], axes: Sequence[str]) -> dict[tuple[object, ...], list[Result]]:
    return grouped(results, lambda result: tuple(getattr(result, axis) for axis in axes))
