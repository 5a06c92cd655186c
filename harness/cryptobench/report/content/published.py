"""A paper's printed figures beside ours."""

from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.published import MIN_PAIRS, Pair, PaperComparison
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.context import Context
from cryptobench.report.content.declared import figure
from cryptobench.report.content.results import sentence
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Section, Table, Tag, Text, View
from cryptobench.report.figures.charts import Axis, Panel, Plot, Point, Series

_ERROR = "known error"


def published_section(context: Context, comparisons: Sequence[PaperComparison]) -> Section:
    kinds = grouped(comparisons, lambda comparison: comparison.title)
    views: list[View] = []
    for title, alike in kinds.items():
        devices = grouped(alike, lambda comparison: comparison.device_id).values()
        if figures := [_scatter(context, own, 2 * len(views)) for own in devices if _can_plot(own)]:
            views.append(View(title, figures))
    blocks: list[Block] = [
        Text(f"The published figures are from {comparisons[0].citation.rstrip('.')}."),
        _agreement(context, comparisons),
        *([Gallery("Ours against theirs", views)] if views else []),
        *_errors(comparisons),
        *(_side_by_side(context, alike) for alike in kinds.values()),
    ]
    known = sorted(c.correlation for c in comparisons if c.correlation is not None)
    span = " to ".join(distinct(_correlation(value).text for value in known[:1] + known[-1:]))
    return Section("Against the paper", blocks, summary=span and f"rank correlation {span}", folded=True)


def _correlation(value: float | None) -> Entry:
    return entries.NOTHING if value is None else Entry(f"{value:.2f}".replace("-", numbers.MINUS), value)


def _agreement(context: Context, comparisons: Sequence[PaperComparison]) -> Table:
    rows = [
        [
            Entry(each.title),
            Entry(context.device_name(each.device_id)),
            Entry(each.their_device),
            entries.count(each.count),
            _correlation(each.correlation),
            _correlation(each.correlation_within_size),
        ]
        for each in comparisons
    ]
    columns = [*map(Column, ("Figure", "Our device", "Their device"))]
    columns += [Column(title, True) for title in ("Pairs", "Rank correlation", "Within a size")]
    note = (
        f"Spearman's correlation, from {MIN_PAIRS} pairs up: 1 is the same order. Size alone orders most "
        "figures, so the mean within a size is the harder test."
    )
    study = comparisons[0].study
    return entries.table(
        f"Agreement with {study}", columns, rows, name=f"{study}\nagreement", note=note, key_columns=3
    )


def _errors(comparisons: Sequence[PaperComparison]) -> list[Table]:
    wrong = distinct(
        (pair.known_error, each.their_device, pair.label)
        for each in comparisons
        for pair in each.pairs
        if pair.known_error
    )
    rows = [
        [Entry(sentence(cause)), entries.count(len(own)), Entry(own[0][2])]
        for cause, own in grouped(wrong, lambda error: error[0]).items()
    ]
    if not rows:
        return []
    study = comparisons[0].study
    return [
        Table(
            title=f"Known errors in {study}",
            columns=[Column("Cause"), Column("Figures", True), Column("For example")],
            rows=rows,
            note="These figures are no reference values, and are in no correlation.",
            name=f"{study}\nknown errors",
        )
    ]


def _points(pairs: Sequence[Pair]) -> list[Point]:
    """Logarithmic axes have no place for a zero."""
    return [
        Point(pair.published, pair.ours.value) for pair in pairs if pair.published > 0 and pair.ours.value
    ]


def _can_plot(comparisons: Sequence[PaperComparison]) -> bool:
    return any(len(_points(comparison.pairs)) >= MIN_PAIRS for comparison in comparisons)


def _scatter(context: Context, comparisons: Sequence[PaperComparison], priority: int) -> Figure:
    first, device = comparisons[0], context.device_name(comparisons[0].device_id)
    series = [
        Series(
            each.their_device,
            palette.NEUTRALS[position % len(palette.NEUTRALS)],
            _points([pair for pair in each.pairs if not pair.known_error]),
            palette.MARKERS[position % len(palette.MARKERS)],
            joined=False,
        )
        for position, each in enumerate(comparisons)
    ]
    wrong = _points([pair for each in comparisons for pair in each.pairs if pair.known_error])
    series.append(Series(_ERROR, palette.ALARM, wrong, "X", joined=False))
    ours = [pair.ours for each in comparisons for pair in each.pairs]
    providers = numbers.listed(distinct(entry.provider for entry in ours if entry.provider))
    return Figure(
        name=f"{first.study}\nagainst\n{first.title}\n{device}",
        title=f"{device} against {first.study}: {first.title}",
        chart=Plot(
            Axis(f"Published ({first.unit})", log=True),
            [Panel(Axis(f"Ours ({first.unit})", log=True), [line for line in series if line.points])],
        ),
        note=f"One point a cell and device of the paper. Provider: {providers}.",
        tags=tuple(distinct(tag for entry in ours for tag in figure(entry).tags)),
        priority=priority,
    )


def _printed(pair: Pair) -> Entry:
    tags = (Tag(_ERROR, sentence(pair.known_error), "bad"),) if pair.known_error else ()
    return Entry(f"{pair.published:,.10g}", pair.published, tags=tags)


def _side_by_side(context: Context, comparisons: Sequence[PaperComparison]) -> Table:
    first = comparisons[0]
    ours = distinct(f"Ours: {context.device_name(each.device_id)}" for each in comparisons)
    theirs = distinct(f"Paper: {each.their_device}" for each in comparisons)
    cells: dict[str, dict[str, Entry]] = {}
    for each in comparisons:
        for pair in each.pairs:
            row = cells.setdefault(pair.label, {"": Entry(pair.label)})
            row[f"Ours: {context.device_name(each.device_id)}"] = figure(pair.ours)
            row[f"Paper: {each.their_device}"] = _printed(pair)
            if pair.ours.provider and pair.ours.provider not in f"{pair.label} {row[''].detail}".split():
                row[""] = replace(row[""], detail=f"{row[''].detail} {pair.ours.provider}".strip())
    return Table(
        title=f"{first.title} ({first.unit}), ours and {first.study}'s",
        columns=[Column("Cell"), *(Column(title, True) for title in ours + theirs)],
        rows=[[row.get(title, entries.NOTHING) for title in ["", *ours, *theirs]] for row in cells.values()],
        note=first.note,
        name=f"{first.study}\nagainst\n{first.title}",
        folded=True,
    )
