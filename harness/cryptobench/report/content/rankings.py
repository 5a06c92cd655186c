"""Who is fastest at one job on one device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cryptobench.analysis.estimate import Ratio
from cryptobench.analysis.grouping import distinct
from cryptobench.analysis.ranking import Rivalry
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.document import Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Row, Rows
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.work import Work

MOST_BARS = 12


@dataclass(frozen=True)
class Standing:
    winner: ReportedResult
    ties: Sequence[ReportedResult]
    slower: Sequence[tuple[ReportedResult, Ratio]]
    """Each with its time over the winner's."""


def standing_of(rivals: Sequence[ReportedResult], rivalry: Rivalry) -> Standing:
    by_id = {result.result_id: result for result in rivals}
    (winner, _), *others = [(by_id[id], place.ratio_to_best) for id, place in rivalry.places(rivals).items()]
    return Standing(
        winner,
        ties=[result for result, ratio in others if ratio.is_tie],
        slower=[(result, ratio) for result, ratio in others if not ratio.is_tie],
    )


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
            ranked = _ranked(rivals, rivalry)
            table = _table(work, device, ranked, rivalry)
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
        "Whiskers are 95% intervals of each speed. Ranks go by the ratios of times, which are surer where "
        "rivals took turns. A rank with = is a tie."
        if with_intervals
        else "These figures have no intervals, so a small difference may be noise.",
    )


def _ranked(rivals: Sequence[ReportedResult], rivalry: Rivalry) -> list[tuple[Entry, ReportedResult]]:
    by_id = {result.result_id: result for result in rivals}
    places = rivalry.places(rivals)
    sharers = Counter(place.rank for place in places.values())
    return [
        (
            Entry(f"={place.rank}" if sharers[place.rank] > 1 else str(place.rank), place.rank),
            by_id[result_id],
        )
        for result_id, place in places.items()
    ]


def _table(
    work: Work, device: str, ranked: Sequence[tuple[Entry, ReportedResult]], rivalry: Rivalry
) -> Table:
    best = ranked[0][1]
    fastest = max(result.speed for _, result in ranked)
    rows = []
    for rank, result in ranked:
        low, high = result.speed_interval
        bar = entries.bar(result.library, result.speed, low, high, fastest)
        each = "" if work.bulk else f"{numbers.duration(result.time.value)} each"
        name = replace(entries.contender(result), text=entries.short_variant(result))
        behind = entries.NOTHING if result is best else entries.factor(rivalry.ratio(result, best))
        rows.append([rank, name, replace(entries.speed(result), bar=bar, detail=each), behind])
    columns = [
        Column("Rank"),
        Column("Algorithm and library"),
        Column(work.unit, True),
        Column("Time over best", True),
    ]
    if wire_bytes(best):
        columns.append(entries.BYTES_SENT)
        rows = [[*row, entries.bytes_sent(result)] for row, (_, result) in zip(rows, ranked, strict=True)]
    result_ids = [result.result_id for _, result in ranked]
    return Table(title=f"{device}: {work}", columns=columns, rows=rows, key_columns=2, result_ids=result_ids)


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
