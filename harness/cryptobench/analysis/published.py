"""Our figures beside the papers', with how well the two agree in rank."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from cryptobench.analysis.metrics import MetricValue, MetricValues, Result
from cryptobench.analysis.published_figures import Printed, PrintedSeries, papers, printed_figures
from cryptobench.store.run_data import RunData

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
    studies = [study for study in data.results["study"].unique() if study in papers()]
    if not studies:
        return []
    figures = MetricValues(data)
    comparisons = []
    for study in studies:
        paper = papers()[study]
        # Every published figure is with the acceleration that the library chooses.
        own = [r for r in figures.results if r.study == study and r.accel == "on"]
        for series in paper.series:
            groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
            for device_id, their_device, pair in _pairs(printed_figures(paper, series), own, series, figures):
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
    printed: Sequence[Printed], results: Sequence[Result], series: PrintedSeries, figures: MetricValues
) -> Iterator[tuple[str, str, Pair]]:
    indexes: dict[tuple[str, ...], dict[tuple[object, ...], dict[str, list[Result]]]] = {}
    for figure in printed:
        (clause,) = figure.cell.clauses()
        axes = tuple(clause)
        if axes not in indexes:
            indexes[axes] = defaultdict(lambda: defaultdict(list))
            for result in results:
                indexes[axes][tuple(getattr(result, axis) for axis in axes)][result.device_id].append(result)
        key = tuple(value for values in clause.values() for value in values)
        for device_id, own in indexes[axes].get(key, {}).items():
            measure = (series.metric, series.unit, "batterystats")
            if series.workload:
                ours, label, size_bytes = (
                    figures.total(own, series.workload, *measure),
                    own[0].transformation,
                    None,
                )
            else:
                ours, label, size_bytes = figures.entry(own[0], *measure), str(own[0]), own[0].size_bytes
            if ours.status == "ok":
                pair = Pair(
                    label=label, size_bytes=size_bytes, published=figure.value, ours=ours,
                    known_error=figure.known_error,
                )  # fmt: skip
                yield device_id, figure.device, pair


def _spearman(pairs: Sequence[Pair]) -> float | None:
    theirs, ours = [pair.published for pair in pairs], [pair.ours.value for pair in pairs]
    if len(pairs) < MIN_PAIRS or len(set(theirs)) == 1 or len(set(ours)) == 1:
        return None
    return statistics.correlation(pd.Series(theirs).rank().tolist(), pd.Series(ours).rank().tolist())


def _within_size(pairs: Sequence[Pair]) -> float | None:
    sizes = dict.fromkeys(pair.size_bytes for pair in pairs)
    each = [_spearman([pair for pair in pairs if pair.size_bytes == size]) for size in sizes]
    known = [correlation for correlation in each if correlation is not None]
    return statistics.fmean(known) if known else None
