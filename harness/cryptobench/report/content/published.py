"""A paper's printed figures beside ours."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.published import MIN_PAIRS, Pair, PaperComparison
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.context import Context
from cryptobench.report.content.declared import figure
from cryptobench.report.content.labels import CIPHER_AXES, Labels, telling, varying
from cryptobench.report.content.listings import INTERVAL_NOTE
from cryptobench.report.content.results import sentence
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Section, Table, Tag, Text, View
from cryptobench.report.figures.charts import Axis, Panel, Plot, Point, Series
from cryptobench.study.catalogue import algorithms
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import OWN_COLOURS

_ERROR = "known error"
_MOST_ROWS = 36
"""A longer table cannot float on a page."""
_MOST_RATIO_COLUMNS = 2


def published_section(context: Context, comparisons: Sequence[PaperComparison], labels: Labels) -> Section:
    kinds = grouped(comparisons, lambda comparison: comparison.series.title)
    plots: list[View] = []
    tables: list[View] = []
    for title, alike in kinds.items():
        devices = list(grouped(alike, lambda comparison: comparison.device_id).values())
        if figures := [_scatter(context, own, labels, 2 * len(plots)) for own in devices if _can_plot(own)]:
            plots.append(View(title, figures))
        cells = distinct(pair.cell.cell for each in alike for pair in each.pairs)
        for part, own_cells in _parts(cells, labels):
            items = [it for own in devices if (it := _side_by_side(context, own, labels, part, own_cells))]
            tables.append(View(": ".join(filter(None, [title, part])), items))
    blocks: list[Block] = [
        Text(f"The published figures are from {comparisons[0].citation.rstrip('.')}."),
        *_agreement(context, comparisons),
        *([Gallery("Ours against theirs", plots)] if plots else []),
        *_errors(comparisons, labels),
        Gallery("Side by side", tables),
    ]
    agreeing, count = (sum(each.orders[n] for each in comparisons) for n in (0, 1))
    return Section("Against the paper", blocks, summary=order_in_words(agreeing, count), folded=True)


def order_in_words(agreeing: int, count: int) -> str:
    if not count:
        return ""
    if agreeing in (0, count):
        return "the same order" if agreeing else "the reverse order"
    if 3 * agreeing >= 2 * count:
        return "mostly the same order"
    return "mostly the reverse order" if 3 * agreeing <= count else "another order"


def _ratio(value: float | None) -> Entry:
    return entries.NOTHING if value is None else Entry(numbers.number(value), value)


def _agreement(context: Context, comparisons: Sequence[PaperComparison]) -> list[Table]:
    devices = distinct(context.device_name(each.device_id) for each in comparisons)
    rows = [
        [
            Entry(each.series.title),
            Entry(context.device_name(each.device_id) if devices[1:] else ""),
            Entry(each.their_device),
            entries.count(len(each.sound)),
            _ratio(each.median_ratio),
            Entry(order_in_words(*each.orders)),
            Entry("{:,} of {:,}".format(*each.orders) if each.orders[1] else ""),
        ]
        for each in comparisons
        if each.sound
    ]
    columns = [*map(Column, ("Figure", "Our device", "Their device"))]
    columns += [Column("Cells", True), Column("Ours / theirs", True), Column("Order"), Column("Pairs", True)]
    note = (
        "The ratio is the median over the cells. The last column counts the pairs of cells, of one size and "
        "operation, whose figures are in the paper's order. It takes no account of noise."
    )
    study = comparisons[0].study
    title = f"Agreement with {study}" + ("" if devices[1:] else f" on {devices[0]}")
    name, keys = f"{study}\nagreement", 3 if devices[1:] else 2
    return [entries.table(title, columns, rows, name=name, note=note, key_columns=keys)] if rows else []


def _errors(comparisons: Sequence[PaperComparison], labels: Labels) -> list[Table]:
    axes = telling([pair.cell for each in comparisons for pair in each.pairs]) or CIPHER_AXES
    wrong = distinct(
        (pair.known_error, each.their_device, labels.cell(pair.cell, axes))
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
            note="These figures are no reference values. They have no ratio, and count in no order.",
            name=f"{study}\nknown errors",
        )
    ]


def _plotted(pairs: Sequence[Pair]) -> list[Pair]:
    """Logarithmic axes have no place for a zero."""
    return [pair for pair in pairs if pair.ratio]


def _can_plot(comparisons: Sequence[PaperComparison]) -> bool:
    return any(it.series.is_comparable and len(_plotted(it.pairs)) >= MIN_PAIRS for it in comparisons)


def _scatter(
    context: Context, comparisons: Sequence[PaperComparison], labels: Labels, priority: int
) -> Figure:
    """Colour tells the rivals apart, and shape the paper's devices. One point of each rival has its name."""
    first, device = comparisons[0], context.device_name(comparisons[0].device_id)
    pairs = [pair for each in comparisons for pair in _plotted(each.pairs)]
    cells = distinct(pair.cell for pair in pairs)
    axes = telling(cells)
    rival_axis = "library" if "library" in axes else "algorithm"

    def rival(pair: Pair) -> str:
        return pair.cell.library if rival_axis == "library" else labels.value(rival_axis, _family(pair.cell))

    rivals = distinct(map(rival, pairs))
    colours = {
        name: palette.colour(name) if rival_axis == "library" else OWN_COLOURS[n % len(OWN_COLOURS)]
        for n, name in enumerate(rivals)
    }
    series, key = [], [Series(name, colour, [], "s", joined=False) for name, colour in colours.items()]
    for position, each in enumerate(comparisons):
        marker = palette.MARKERS[position % len(palette.MARKERS)]
        key.append(Series(each.their_device, palette.NEUTRALS[0], [], marker, joined=False))
        sound = [pair for pair in _plotted(each.pairs) if not pair.known_error]
        for name, own in grouped(sound, rival).items():
            points = [Point(it.published, it.ours.value or 0) for it in own]
            points[-1] = replace(points[-1], label="" if position else name)
            series.append(Series("", colours[name], points, marker, joined=False))
    if wrong := [Point(it.published, it.ours.value or 0) for it in pairs if it.known_error]:
        series.append(Series(_ERROR, palette.ALARM, wrong, "X", joined=False))
    unit = first.series.unit
    providers = numbers.listed(distinct(pair.ours.provider for pair in pairs if pair.ours.provider))
    return Figure(
        name=f"{first.study}\nagainst\n{first.series.name}\n{device}",
        title=f"{device} against {first.study}: {first.series.title}",
        chart=Plot(
            Axis(f"Published ({unit})", log=True),
            [Panel(Axis(f"Ours ({unit})", log=True), [*key, *series])],
            diagonal=True,
        ),
        note=f"One point for each cell and each device of the paper. Provider: {providers}.",
        tags=tuple(distinct(tag for pair in pairs for tag in figure(pair.ours).tags)),
        priority=priority,
    )


def _parts(cells: Sequence[Cell], labels: Labels) -> list[tuple[str, Sequence[Cell]]]:
    """Named parts that each fit a page: by algorithm if there are many cells, and then as few as will do."""
    if len(cells) <= _MOST_ROWS:
        return [("", cells)]
    families = grouped(cells, _family)
    if len(cells) > 2 * _MOST_ROWS and len(families) > 1:
        groups = families
    else:
        axes = [axis for axis in varying(cells) if all(getattr(cell, axis) for cell in cells)]
        splits = [_split_by(cells, axis, labels) for axis in axes]
        if not splits:
            return [("", cells)]
        groups = min(splits, key=lambda it: (max(map(len, it.values())) > _MOST_ROWS, len(it)))
    return [
        (", ".join(filter(None, [name, inner])), own)
        for name, group in groups.items()
        for inner, own in _parts(group, labels)
    ]


def _split_by(cells: Sequence[Cell], axis: str, labels: Labels) -> dict[str, list[Cell]]:
    return grouped(cells, lambda cell: labels.value(axis, getattr(cell, axis)))


def _family(cell: Cell) -> str:
    return "PBE" if algorithms()[cell.algorithm].family == "pbe" else cell.algorithm


def _printed(pair: Pair) -> Entry:
    tags = (Tag(_ERROR, sentence(pair.known_error), "bad"),) if pair.known_error else ()
    return Entry(f"{pair.published:,.10g}", pair.published, tags=tags)


def _side_by_side(
    context: Context, comparisons: Sequence[PaperComparison], labels: Labels, part: str, cells: Sequence[Cell]
) -> Table | None:
    """Of one of our devices. Our figure is among the columns that name a row, so every part has it."""
    first, wanted = comparisons[0], set(cells)
    series, device = first.series, context.device_name(first.device_id)
    by_device = [{it.cell.cell: it for it in each.pairs if it.cell.cell in wanted} for each in comparisons]
    ours = {cell: pair.ours for pairs in by_device for cell, pair in pairs.items()}
    if not ours:
        return None
    of_workload = ("size_bytes", "operation") if series.workload else ()
    axes = [axis for axis in telling(list(ours)) if axis not in of_workload]
    shared = [
        a
        for a in ("library", *CIPHER_AXES, "size_bytes", "operation")
        if a not in (*varying(list(ours)), *of_workload)
    ]
    has_ratio = series.is_comparable and series.has_scale
    providers = distinct(it.provider for it in ours.values() if it.provider)
    names_provider = bool(providers[1:]) and "library" not in axes

    columns = [Column("Cell"), Column("Ours", True)]
    ratio_to_each = has_ratio and len(comparisons) <= _MOST_RATIO_COLUMNS
    ratio_to_all = has_ratio and not ratio_to_each
    for each in comparisons:
        columns += [Column(each.their_device, True), *([Column("Ratio", True)] if ratio_to_each else [])]
    columns += [Column("Ratio", True)] if ratio_to_all else []
    rows = []
    for cell, value in ours.items():
        name = Entry(labels.cell(cell, axes or CIPHER_AXES))
        row = [replace(name, detail=value.provider or "") if names_provider else name, figure(value)]
        ratios = []
        for pair in (pairs.get(cell) for pairs in by_device):
            row.append(_printed(pair) if pair else entries.NOTHING)
            ratios.append(pair.ratio if pair and not pair.known_error else None)
            row += [_ratio(ratios[-1])] if ratio_to_each else []
        if ratio_to_all:
            row.append(_ratio(statistics.median(filter(None, ratios)) if any(ratios) else None))
        rows.append(row)
    notes = [
        f"All: {common}." if (common := labels.cell(next(iter(ours)), shared)) and axes else "",
        "A ratio is our figure over the published one to its left." if ratio_to_each else "",
        "The ratio is our figure over the published one, in the median over the paper's devices."
        if ratio_to_all
        else "",
        "" if providers[1:] or not providers else f"Provider: {providers[0]}.",
        INTERVAL_NOTE if any(row[1].margin for row in rows) else "",
        series.note,
    ]
    title = ": ".join(filter(None, [series.title, part]))
    return Table(
        title=f"{title} ({series.unit}), on {device} and in {first.study}",
        columns=columns,
        rows=rows,
        note=" ".join(filter(None, notes)),
        key_columns=2,
        name="\n".join(filter(None, [first.study, "against", series.name, part, device])),
    )
