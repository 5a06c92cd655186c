"""Throughput against size."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device
from cryptobench.report.document import Figure, Gallery, View
from cryptobench.report.figures.charts import Axis, Panel, Plot, Point, Series
from cryptobench.study.units import format_size

MOST_LINES = 9

Line = list[ReportedResult]
_COARSER: Sequence[tuple[str, Callable[[ReportedResult], Hashable]]] = (
    (
        "the fastest variant of each algorithm and mode",
        lambda r: (r.library, r.cell.algorithm, r.cell.mode, r.cell.accel),
    ),
    ("the fastest variant of each algorithm", lambda r: (r.library, r.cell.algorithm, r.cell.accel)),
)


def curves(results: Sequence[ReportedResult]) -> Gallery:
    sized = [r for r in results if r.ok and r.work.size_bytes and not r.work.input]
    views: list[View] = []
    for task, alike in grouped(sized, lambda result: result.work.task).items():
        for variant, part in _parts(alike):
            label = ", ".join(filter(None, [variant, str(task)]))
            figures = [_figure(label, device, own, 2 * len(views)) for device, own in by_device(part).items()]
            if any(figures):
                views.append(View(label, [figure for figure in figures if figure]))
    return Gallery("Speed against size", views)


def _parts(results: Sequence[ReportedResult]) -> list[tuple[str, Sequence[ReportedResult]]]:
    """Where several libraries have several algorithms, each algorithm gets a figure to itself."""
    lines = distinct(result.name for result in results)
    if len(lines) > MOST_LINES and len(distinct(result.library for result in results)) > 1:
        return list(grouped(results, lambda result: result.variant).items())
    return [("", results)]


def _figure(label: str, device: str, results: Sequence[ReportedResult], priority: int) -> Figure | None:
    lines = [sorted(line, key=_size) for line in grouped(results, lambda result: result.name).values()]
    if all(len(line) < 2 for line in lines):
        return None
    lines, cut = _fewer(sorted(lines, key=lambda line: -line[-1].speed))
    shown = [result for line in lines for result in line]
    # By name, so that a line keeps its style on a device where the order of speeds is another.
    firsts = sorted((line[0] for line in lines), key=lambda result: (result.variant, result.library))
    styles = dict(zip(firsts, line_styles(firsts), strict=True))
    series = [
        replace(styles[line[0]], points=[Point(_size(r), r.speed, *r.speed_interval) for r in line])
        for line in lines
    ]
    ticks = [(size, format_size(size)) for size in sorted(set(map(_size, shown)))]
    return Figure(
        name=entries.file_words(shown[0], "size", label, device),
        title=f"{device}: {shared_name(shown, label)}",
        chart=Plot(
            Axis("Size", log=True, ticks=ticks),
            [Panel(Axis(shown[0].work.axis_label, log=True), series)],
            omitted=cut,
        ),
        note=entries.providers_of(shown),
        tags=entries.tags_of(shown),
        priority=priority,
    )


def _size(result: ReportedResult) -> int:
    return result.work.size_bytes or 0


def _fewer(lines: list[Line]) -> tuple[list[Line], str]:
    """As many lines as can be told apart, and how they were chosen. They come fastest first."""
    if len(lines) <= MOST_LINES:
        return lines, ""
    for how, key in _COARSER:
        leaders = [alike[0] for alike in grouped(lines, lambda line: key(line[0])).values()]  # noqa: B023
        if len(leaders) <= MOST_LINES:
            return leaders, f"{len(leaders)} of {len(lines)} lines: {how}"
    return leaders[:MOST_LINES], f"The fastest {MOST_LINES} of {len(leaders)} algorithms"


def shared_name(results: Sequence[ReportedResult], label: str) -> str:
    """The label, after whatever `line_styles` leaves out of the legend."""
    libraries, variants = distinct(r.library for r in results), distinct(r.variant for r in results)
    shared = [names[0] for names in (libraries, variants) if len(names) == 1 and names[0] not in label]
    return ", ".join(filter(None, [" ".join(shared), label]))


def line_styles(results: Sequence[ReportedResult]) -> list[Series]:
    """A series without points for each. The colour says the library, and dashes and markers the algorithm."""
    libraries, variants = distinct(r.library for r in results), distinct(r.variant for r in results)
    styles = []
    for position, result in enumerate(results):
        label, colour = f"{result.library} {entries.short_variant(result)}", palette.colour(result.library)
        marker = dashes = variants.index(result.variant)
        if len(libraries) == 1:
            label = entries.short_variant(result) if len(results) > 1 else ""
            colour, marker, dashes = palette.shade(result.library, position, len(results)), position, position
        elif len(variants) == 1:
            label, marker = result.library, palette.marker_number(result.library)
        styles.append(
            Series(
                label,
                colour,
                points=(),
                marker=palette.MARKERS[marker % len(palette.MARKERS)],
                dashes=palette.DASHES[dashes % len(palette.DASHES)],
            )
        )
    return styles
