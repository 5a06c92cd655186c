"""What the CPU's cryptography instructions gain."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Row, Rows
from cryptobench.study.cell import Cell

MOST_BARS = 12
_NOTE = "How many times faster the same cell is with the instructions, with its 95% interval."


def accelerated_cells(results: Sequence[ReportedResult]) -> dict[tuple[str, Cell], ReportedResult]:
    """By device and cell, from the whole run: a config often puts the two sides in different benchmarks."""
    return {(r.device_id, r.cell): r for r in results if r.ok and r.cell.accel == "on"}


def gains(
    results: Sequence[ReportedResult],
    accelerated: Mapping[tuple[str, Cell], ReportedResult],
    rivalry: Rivalry,
) -> list[Block]:
    twins = {
        slow: fast
        for slow in results
        if slow.ok
        and slow.cell.accel != "on"
        and (fast := accelerated.get((slow.device_id, replace(slow.cell, accel="on"))))
    }
    if not twins:
        return []
    ratios = {slow: rivalry.ratio(slow, fast) for slow, fast in twins.items()}
    works = by_work(twins)
    views = [
        View(str(work), [_figure(own, twins, ratios, n) for own in by_device(works[work]).values()])
        for n, work in enumerate(headlines(works))
    ]
    return [Gallery("Gain from acceleration", views), _table(twins, ratios)]


def _figure(
    results: Sequence[ReportedResult],
    twins: Mapping[ReportedResult, ReportedResult],
    ratios: Mapping[ReportedResult, Ratio],
    priority: int,
) -> Figure:
    shown = sorted(results, key=lambda result: -ratios[result].value)[:MOST_BARS]
    rows = [
        Row(
            label=f"{result.library} {entries.short_variant(twins[result])} against {result.cell.accel}",
            text=numbers.factor(ratios[result].value),
            colour=palette.colour(result.library),
            value=ratios[result].value,
            low=ratios[result].low,
            high=ratios[result].high,
        )
        for result in shown
    ]
    first = shown[0]
    cut = f"The largest {len(shown)} of {len(results)}" if len(shown) < len(results) else ""
    return Figure(
        name=entries.file_words(first, "acceleration", first.work, first.device),
        title=f"Gain from acceleration on {first.device}: {first.work}",
        chart=Rows(
            Axis("Times faster with the instructions", from_zero=True), rows, reference=1, omitted=cut
        ),
        note=f"The thin line is no gain. {entries.providers_of(shown)}",
        tags=entries.tags_of([*shown, *(twins[result] for result in shown)]),
        priority=priority,
    )


def _table(twins: Mapping[ReportedResult, ReportedResult], ratios: Mapping[ReportedResult, Ratio]) -> Table:
    rows = []
    for slow, fast in twins.items():
        rows.append(
            [
                Entry(slow.device),
                entries.contender(slow),
                Entry(str(slow.work)),
                Entry(numbers.duration(fast.time.value), fast.time.value, tags=entries.flags_of(fast)),
                Entry(numbers.duration(slow.time.value), slow.time.value),
                entries.factor(ratios[slow]),
            ]
        )
    first = next(iter(twins))
    columns = [*map(Column, ("Device", "Algorithm and library", "Work"))]
    columns += [Column(title, True) for title in ("Time with", "Time without", "Gain")]
    name = entries.file_words(first, "acceleration")
    title = f"Gain from acceleration in {first.benchmark}"
    return entries.table(title, columns, rows, name=name, note=_NOTE, key_columns=3, folded=True)
