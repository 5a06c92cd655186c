"""Every library against every algorithm, for one job."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.document import Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import HeatMap, Tile
from cryptobench.study.work import Work

MOST_PRINTED_ROWS = 24
_SHORT_STATUSES = {"unsupported": "n/a"}


def heat_maps(results: Sequence[ReportedResult]) -> Gallery:
    works = by_work(results)
    printed = headlines(works)
    views = []
    for work, alike in works.items():
        items: list[Table | Figure] = []
        for device, own in by_device(alike).items():
            measured = [result for result in own if result.ok]
            if len({r.library for r in measured}) < 2 or len({r.variant for r in measured}) < 2:
                continue
            table = _table(work, device, own)
            items.append(
                _figure(work, device, own, table, 2 + printed.index(work)) if work in printed else table
            )
        if items:
            views.append(View(str(work), items))
    return Gallery("Library by algorithm", views, "Darker is faster, on a logarithmic scale.")


def _table(work: Work, device: str, results: Sequence[ReportedResult]) -> Table:
    libraries = distinct(result.library for result in results)
    speeds = [result.speed for result in results if result.ok]
    least, span = min(speeds), math.log(max(speeds) / min(speeds)) or 1

    def tile(result: ReportedResult | None) -> Entry:
        if result is None or not result.ok:
            return entries.NOTHING if result is None else entries.status(result)
        provider = "" if result.library in result.provider.lower() else result.provider
        heat = math.log(result.speed / least) / span
        return replace(
            entries.speed(result), margin="", heat=heat, detail=provider, tags=entries.flags_of(result)
        )

    rows = []
    for own in grouped(results, lambda result: result.variant).values():
        by_library = {result.library: result for result in own}
        concerns = entries.concerns_of(own[0])
        rows.append(
            [
                Entry(entries.short_variant(own[0]), tags=concerns),
                *(tile(by_library.get(name)) for name in libraries),
            ]
        )
    columns = [Column("Algorithm"), *(Column(library, True) for library in libraries)]
    return Table(title=f"{device}: {work}, in {work.unit}", columns=columns, rows=rows)


def _figure(
    work: Work, device: str, results: Sequence[ReportedResult], table: Table, priority: int
) -> Figure:
    rows = [
        (name.text, [Tile(_SHORT_STATUSES.get(e.text, e.text), e.heat) for e in tiles])
        for name, *tiles in table.rows[:MOST_PRINTED_ROWS]
    ]
    cut = f"The first {len(rows)} of {len(table.rows)} algorithms" if len(table.rows) > len(rows) else ""
    return Figure(
        name=entries.file_words(results[0], "heat map", work, device),
        title=f"Library by algorithm on {table.title}",
        chart=HeatMap(work.unit, [column.title for column in table.columns[1:]], rows, omitted=cut),
        note=f"Darker is faster. {entries.providers_of(results)}",
        tags=entries.tags_of(results),
        table=table,
        priority=priority,
    )
