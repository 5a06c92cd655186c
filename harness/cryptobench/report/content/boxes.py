"""How the values of single processes spread, by library and device."""

from collections.abc import Mapping, Sequence

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_work, headlines
from cryptobench.report.document import Figure, Gallery, View
from cryptobench.report.figures.charts import Axis, Row, Rows

FEWEST_VALUES = 3
MOST_BOXES = 18


def boxes(results: Sequence[ReportedResult], times_ns: Mapping[int, Sequence[float]]) -> Gallery:
    """`times_ns` has, for each result, the time of an operation in each process or sustained window."""
    works = by_work(r for r in results if r.ok and len(times_ns.get(r.result_id, ())) >= FEWEST_VALUES)
    views: list[View] = []
    for work in headlines(works):
        alike = works[work]
        if len(alike) <= MOST_BOXES or len(distinct(result.library for result in alike)) == 1:
            parts = {str(work): alike}
        else:
            parts = grouped(alike, lambda result: f"{result.variant}, {result.work}")
        for label, part in parts.items():
            if len(part) > 1:
                views.append(View(label, [_figure(label, part, times_ns, 1 + 2 * len(views))]))
    return Gallery("Spread by library and device", views)


def _figure(
    label: str, results: Sequence[ReportedResult], times_ns: Mapping[int, Sequence[float]], priority: int
) -> Figure:
    devices = distinct(result.device for result in results)
    contenders = sorted(grouped(results, lambda r: r.name).values(), key=lambda own: -own[0].speed)
    shown = [result for own in contenders[: max(1, MOST_BOXES // len(devices))] for result in own]
    parts = [(r.library, entries.short_variant(r), r.device) for r in shown]
    varying = [len(set(values)) > 1 for values in zip(*parts, strict=True)]
    shared = [part for part, varies in zip(parts[0], varying, strict=True) if not varies]
    rows = [
        Row(
            label=" · ".join(part for part, varies in zip(names, varying, strict=True) if varies),
            text=numbers.number(result.speed),
            colour=palette.colour(result.library),
            spread=[result.work.speed(ns) for ns in times_ns[result.result_id]],
        )
        for result, names in zip(shown, parts, strict=True)
    ]
    speeds = [result.speed for result in shown]
    cut = f"The fastest {len(shown)} of {len(results)}" if len(shown) < len(results) else ""
    return Figure(
        name=entries.file_words(shown[0], "spread", label),
        title="Spread: " + ", ".join([*shared, str(shown[0].work)]),
        chart=Rows(Axis(shown[0].work.axis_label, log=max(speeds) > 10 * min(speeds)), rows, omitted=cut),
        note=f"Quartiles and extremes of single processes or windows. {entries.providers_of(shown)}",
        tags=entries.tags_of(shown),
        priority=priority,
    )
