"""Our figures beside the papers', with how well the two agree in rank."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.metrics import MetricValue, MetricValues
from cryptobench.analysis.published_figures import Printed, PrintedSeries, papers, printed_figures
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.energy_sources import PUBLISHED_SOURCE

MIN_PAIRS = 3


@dataclass(frozen=True, kw_only=True)
class Pair:
    label: str
    size_bytes: int | None
    published: float
    ours: MetricValue
    """Always a figure."""
    known_error: str | None
    """Why the published figure is no reference value. Such a pair is in no correlation."""


@dataclass(frozen=True, kw_only=True)
class PaperComparison:
    """One kind of figure, on one of our devices and one of the paper's."""

    study: str
    citation: str
    title: str
    note: str
    unit: str
    device_id: str
    their_device: str
    pairs: tuple[Pair, ...]
    count: int
    """Of the pairs without a known error."""
    correlation: float | None
    """Spearman's. None for fewer than three pairs."""
    correlation_within_size: float | None
    """The mean of Spearman's at each size. Size alone orders most figures, so this is the harder test."""


def against_papers(data: RunData) -> list[PaperComparison]:
    """For the results of studies that bear a paper's name. Cells with no figure of ours are left out."""
    studies = [study for study in data.table["study"].unique() if study in papers()]
    if not studies:
        return []
    metric_values = MetricValues(data)
    comparisons = []
    for study in studies:
        paper = papers()[study]
        # Every published figure is with the acceleration that the library chooses.
        own = [r for r in metric_values.results if r.study == study and r.accel == "on"]
        for series in paper.series:
            groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
            for device_id, their_device, pair in _pairs(
                printed_figures(paper, series), own, series, metric_values
            ):
                groups[device_id, their_device].append(pair)
            for (device_id, their_device), pairs in groups.items():
                sound = [pair for pair in pairs if pair.known_error is None]
                comparisons.append(
                    PaperComparison(
                        study=study, citation=paper.citation, title=series.title, note=series.note,
                        unit=series.unit, device_id=device_id, their_device=their_device, pairs=tuple(pairs),
                        count=len(sound), correlation=_spearman(sound),
                        correlation_within_size=_within_size(sound),
                    )
                )  # fmt: skip
    return comparisons


def _pairs(
    printed: Sequence[Printed], results: Sequence[Result], series: PrintedSeries, metric_values: MetricValues
) -> Iterator[tuple[str, str, Pair]]:
    workload = series.workload.settled() if series.workload else None
    measure = (series.metric, series.unit, PUBLISHED_SOURCE)
    indexes: dict[tuple[str, ...], dict[tuple[object, ...], list[Result]]] = {}
    for figure in printed:
        axes = tuple(figure.cell.allowed)
        if axes not in indexes:
            indexes[axes] = _by_axes(results, axes)
        key = tuple(values[0] for values in figure.cell.allowed.values())
        for device_id, own in grouped(indexes[axes].get(key, []), lambda result: result.device_id).items():
            if workload:
                ours = metric_values.total(own, workload, *measure)
                label, size_bytes = own[0].transformation, None
                if series.is_mean:
                    ours = ours.divided_by(len(workload.operation))
            else:
                ours = metric_values.entry(own[0], *measure)
                label, size_bytes = str(own[0]), own[0].size_bytes
            if ours.status == "ok":
                pair = Pair(
                    label=label, size_bytes=size_bytes, published=figure.value, ours=ours,
                    known_error=figure.known_error,
                )  # fmt: skip
                yield device_id, figure.device, pair


def _by_axes(results: Sequence[Result], axes: Sequence[str]) -> dict[tuple[object, ...], list[Result]]:
    return grouped(results, lambda result: tuple(getattr(result, axis) for axis in axes))


def _spearman(pairs: Sequence[Pair]) -> float | None:
    theirs, ours = [pair.published for pair in pairs], [pair.ours.value for pair in pairs]
    if len(pairs) < MIN_PAIRS or len(set(theirs)) == 1 or len(set(ours)) == 1:
        return None
    from scipy import stats

    return float(stats.spearmanr(theirs, np.array(ours, float)).statistic)


def _within_size(pairs: Sequence[Pair]) -> float | None:
    sizes = dict.fromkeys(pair.size_bytes for pair in pairs)
    each = [_spearman([pair for pair in pairs if pair.size_bytes == size]) for size in sizes]
    known = [correlation for correlation in each if correlation is not None]
    return statistics.fmean(known) if known else None
