"""Who is fastest at one job on one device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis.comparison.outcome import RIVALS
from cryptobench.analysis.comparison.standing import Place, Rivalry
from cryptobench.analysis.grouping import distinct
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.document import Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Row, Rows
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.work import Work

MOST_BARS = 20
_SHARED = f"Rivals share a rank, marked =, only if they were shown to be within {RIVALS.share:.0%}."

_Ranked = Sequence[tuple[Entry, Place[ReportedResult]]]


def rankings(
    results: Sequence[ReportedResult], rivalry: Rivalry, *, across_benchmarks: bool = False
) -> Gallery:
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
            ranked = _ranked(rivalry.places(rivals))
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
        "Whiskers are 95% intervals of each speed. The ratios are surer where rivals took turns. " + _SHARED
        if with_intervals
        else "These figures have no intervals, so a small difference may be noise.",
    )


def _ranked(places: Sequence[Place[ReportedResult]]) -> _Ranked:
    sharers = Counter(place.rank for place in places)
    return [(Entry(f"={it.rank}" if sharers[it.rank] > 1 else str(it.rank), it.rank), it) for it in places]


def _table(work: Work, device: str, ranked: _Ranked) -> Table:
    results = [place.result for _, place in ranked]
    best = results[0]
    rows = []
    for rank, place in ranked:
        result = place.result
        if work.bulk:
            figure, (low, high) = entries.speed(result), result.speed_interval
            bar = entries.bar(result.library, result.speed, low, high, best.speed)
        else:
            figure, time = entries.time(result), result.time
            bar = entries.bar(result.library, time.value, time.low, time.high, results[-1].time.value)
        name = replace(entries.contender(result), text=entries.short_variant(result))
        rows.append([rank, name, replace(figure, bar=bar, detail=entries.tail(result)), _behind(place)])
    columns = [
        Column("Rank"),
        Column("Algorithm and library"),
        Column(work.unit if work.bulk else "Time", True),
        Column("Time against the best", True),
    ]
    if wire_bytes(best):
        columns.append(entries.BYTES_SENT)
        rows = [[*row, entries.bytes_sent(result)] for row, result in zip(rows, results, strict=True)]
    result_ids = [result.result_id for result in results]
    return Table(title=f"{device}: {work}", columns=columns, rows=rows, key_columns=2, result_ids=result_ids)


def _behind(place: Place[ReportedResult]) -> Entry:
    if place.standing == "best":
        return Entry("best", 1.0)
    return replace(entries.factor(place.ratio), detail="" if place.standing == "slower" else place.standing)


def _figure(work: Work, ranked: _Ranked, table: Table, name: str, priority: int) -> Figure:
    shown = [place.result for _, place in ranked[:MOST_BARS]]
    rows = [
        Row(
            label=f"{rank.text}  {result.library} {entries.short_variant(result)}",
            text=numbers.number(result.speed),
            colour=palette.colour(result.library),
            value=result.speed,
            low=result.speed_interval[0],
            high=result.speed_interval[1],
        )
        for (rank, _), result in zip(ranked, shown, strict=False)
    ]
    cut = f"The fastest {MOST_BARS} of {len(ranked)}" if len(ranked) > MOST_BARS else ""
    ties = f"{_SHARED} " if any(row.label.startswith("=") for row in rows) else ""
    return Figure(
        name=name,
        title=f"Ranking on {table.title}",
        chart=Rows(Axis(work.axis_label, from_zero=True), rows, omitted=cut),
        note=ties + entries.providers_of(shown),
        tags=entries.tags_of(shown),
        table=table,
        priority=priority,
    )
