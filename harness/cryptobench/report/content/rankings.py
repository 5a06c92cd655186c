"""Who is fastest at one job on one device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct
from cryptobench.analysis.ranking import rank_estimates
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.content.work import Work
from cryptobench.report.document import Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Row, Rows

MOST_BARS = 12


def rankings(results: Sequence[ReportedResult], *, across_benchmarks: bool = False) -> Gallery:
    works = by_work(result for result in results if result.ok)
    printed = headlines(works)
    views = []
    for work, alike in works.items():
        if across_benchmarks and len(distinct(result.benchmark for result in alike)) < 2:
            continue
        items: list[Table | Figure] = []
        for device, rivals in by_device(alike).items():
            if len(rivals) < 2:
                continue
            ranked = _ranked(rivals)
            table = _table(work, device, ranked)
            if work in printed:
                owner = "all" if across_benchmarks else rivals[0].benchmark
                name = "\n".join(distinct([rivals[0].study, owner, "ranking", str(work), device]))
                priority = printed.index(work) + (0 if across_benchmarks else 2)
                items.append(_figure(work, ranked, table, name, priority))
            else:
                items.append(table)
        if items:
            views.append(View(str(work), items))
    with_intervals = any(result.log_sd is not None for result in results)
    return Gallery(
        "Ranking across benchmarks" if across_benchmarks else "Ranking",
        views,
        "Whiskers are 95% intervals. A rank with = is a tie."
        if with_intervals
        else "These figures have no intervals, so a small difference may be noise.",
    )


def _ranked(rivals: Sequence[ReportedResult]) -> list[tuple[Entry, ReportedResult]]:
    rivals = sorted(rivals, key=lambda result: result.time.value)
    ranks = rank_estimates([result.time for result in rivals])
    sharers = Counter(ranks)
    return [
        (Entry(f"={rank}" if sharers[rank] > 1 else str(rank), rank), result)
        for rank, result in zip(ranks, rivals, strict=True)
    ]


def _table(work: Work, device: str, ranked: Sequence[tuple[Entry, ReportedResult]]) -> Table:
    fastest = ranked[0][1].speed
    rows = []
    for rank, result in ranked:
        low, high = result.speed_interval
        bar = entries.bar(result.library, result.speed, low, high, fastest)
        each = "" if work.bulk else f"{numbers.duration(result.time.value)} each"
        name = replace(entries.contender(result), text=entries.short_variant(result))
        rows.append([rank, name, replace(entries.speed(result), bar=bar, detail=each)])
    columns = [Column("Rank"), Column("Algorithm and library"), Column(work.unit, True)]
    return Table(title=f"{device}: {work}", columns=columns, rows=rows)


def _figure(
    work: Work, ranked: Sequence[tuple[Entry, ReportedResult]], table: Table, name: str, priority: int
) -> Figure:
    shown = [result for _, result in ranked[:MOST_BARS]]
    rows = [
        Row(
            label=f"{rank.text}  {result.library} {entries.short_variant(result)}",
            text=numbers.number(result.speed),
            colour=palette.colour(result.library),
            value=result.speed,
            low=result.speed_interval[0],
            high=result.speed_interval[1],
        )
        for rank, result in ranked[:MOST_BARS]
    ]
    cut = f"The fastest {MOST_BARS} of {len(ranked)}. " if len(ranked) > MOST_BARS else ""
    ties = "A rank with = is a tie. " if any(row.label.startswith("=") for row in rows) else ""
    return Figure(
        name=name,
        title=f"Ranking on {table.title}",
        chart=Rows(Axis(work.axis_label, from_zero=True), rows),
        note=cut + ties + entries.providers_of(shown),
        tags=entries.tags_of(shown),
        table=table,
        priority=priority,
    )
