"""One function a kind of chart. Sizes and colours come from the style in force, except a library's colour."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from cryptobench.report import palette
from cryptobench.report.figures import axes
from cryptobench.report.figures.charts import Axis, Chart, HeatMap, Panel, Plot, Point, Row, Rows, Series
from cryptobench.report.figures.lettering import wrapped

_MOST_MARKERS_A_LINE = 15
_CHARACTER_EM = 0.62
"""A little over the mean width of a letter or a digit."""
_LINE_EM = 1.25

Spell = Callable[[str], str]
"""Makes a user's text fit for the fonts at hand."""


def draw(chart: Chart, spell: Spell) -> Figure:
    if isinstance(chart, Plot):
        figure = _plot(chart, spell)
    else:
        figure = _rows(chart, spell) if isinstance(chart, Rows) else _heat_map(chart, spell)
    if chart.omitted:
        text = wrapped(spell(chart.omitted), _characters_across())
        figure.set_figheight(figure.get_figheight() + _inches(_LINE_EM * _line_count(text) + 0.6))
        figure.suptitle(text, x=0.01, ha="left", size="medium", style="italic")
    return figure


def _inches(ems: float) -> float:
    return ems * float(rcParams["font.size"]) / 72


def _characters_across() -> int:
    return int(rcParams["figure.figsize"][0] / _inches(_CHARACTER_EM))


def _figure(height_inches: float, width_inches: float = 0) -> Figure:
    width_inches = max(width_inches, rcParams["figure.figsize"][0])
    return Figure(figsize=(width_inches, height_inches), layout="constrained")


def _line_count(text: str) -> int:
    return text.count("\n") + 1


def _longest_line(texts: Sequence[str]) -> int:
    return max((len(line) for text in texts for line in text.split("\n")), default=0)


def _ends(marks: Sequence[Point] | Sequence[Row]) -> list[float]:
    return [end for mark in marks for end in (mark.low, mark.high) if end is not None]


def _set_x(area: Axes, axis: Axis, low: float, high: float, room_chars: int, spell: Spell) -> None:
    if axis.log:
        area.set_xscale("log")
    axes.set_ticks(area.xaxis, axis, low, high, room_chars)
    area.set_xlim(low, high)
    area.set_xlabel(wrapped(spell(axis.label), room_chars + 6))


def _plot(chart: Plot, spell: Spell) -> Figure:
    across = _characters_across()
    named = [series for series in chart.panels[0].series if series.label]
    labels = [wrapped(spell(series.label), across - 7) for series in named]
    has_lines = any(series.joined for series in named)
    columns = max(1, min(3, across // (_longest_line(labels) + (7 if has_lines else 4))))
    legend_lines = math.ceil(sum(map(_line_count, labels)) / columns)
    panels_inches = rcParams["figure.figsize"][1] * max(1, 0.55 * len(chart.panels))
    figure = _figure(panels_inches + _inches(1.4 * legend_lines))

    areas = figure.subplots(len(chart.panels), sharex=True, squeeze=False)[:, 0]
    if chart.diagonal:
        chart = _with_diagonal(areas[0], chart)
    lines = [_panel(area, panel, spell) for area, panel in zip(areas, chart.panels, strict=True)]
    xs = [point.x for panel in chart.panels for series in panel.series for point in series.points]
    _set_x(areas[-1], chart.x, *axes.limits(chart.x, xs, ()), across - 12, spell)
    _name_points(areas[0], chart.panels[0], spell)
    if named:
        handles = [
            line for line, series in zip(lines[0], chart.panels[0].series, strict=True) if series.label
        ]
        figure.legend(
            handles, labels, loc="outside lower left", ncols=columns, handlelength=None if has_lines else 0.8
        )
    return figure


def _with_diagonal(area: Axes, chart: Plot) -> Plot:
    """Draws it, and gives the chart with a y axis that reaches it."""
    (panel,) = chart.panels
    xs = [point.x for series in panel.series for point in series.points]
    ends = axes.limits(chart.x, xs, ())
    area.plot(ends, ends, color=rcParams["axes.edgecolor"], linewidth=0.6, linestyle="--", zorder=1)
    area.annotate("equal", (ends[1], ends[1]), (-8, -1), textcoords="offset points", ha="right", size="small")
    return replace(chart, panels=[replace(panel, y=replace(panel.y, holds=ends))])


def _name_points(area: Axes, panel: Panel, spell: Spell) -> None:
    """Once the axes have their range. A name goes above or below its point, unless another is there."""
    taken: list[Bbox] = []
    width, height = rcParams["figure.figsize"]
    for point in (point for series in panel.series for point in series.points if point.label):
        x, y = (area.transScale + area.transLimits).transform((point.x, point.y))
        across, up = _inches(_CHARACTER_EM * len(point.label)) / width, _inches(_LINE_EM) / height
        left = min(max(x - across / 2, 0), 1 - across)
        for bottom in (y + up / 4, y - 1.25 * up):
            box = Bbox.from_bounds(left, bottom, across, up)
            if bottom > 0 and not box.count_overlaps(taken):
                taken.append(box)
                area.text(
                    left, bottom, spell(point.label), transform=area.transAxes, size="small", va="bottom"
                )
                break


def _panel(area: Axes, panel: Panel, spell: Spell) -> list[Line2D]:
    lines = [_series(area, series) for series in panel.series]
    points = [point for series in panel.series for point in series.points]
    low, high = axes.limits(panel.y, [point.y for point in points], _ends(points))
    if panel.y.log:
        area.set_yscale("log")
    axes.set_ticks(area.yaxis, panel.y, low, high, room_chars=50)
    area.set_ylim(low, high)
    area.set_ylabel(wrapped(spell(panel.y.label), 28))
    return lines


def _series(area: Axes, series: Series) -> Line2D:
    xs, ys = [point.x for point in series.points], [point.y for point in series.points]
    if not series.joined:
        return area.plot(xs, ys, color=series.colour, marker=series.marker, linestyle="none", alpha=0.65)[0]
    spans = [(it.x, it.low, it.high) for it in series.points if it.low is not None and it.high is not None]
    if spans:
        at, lows, highs = zip(*spans, strict=True)
        area.vlines(at, lows, highs, color=series.colour)
    return area.plot(
        xs,
        ys,
        color=series.colour,
        marker=series.marker,
        linestyle=series.dashes,
        markevery=math.ceil(len(xs) / _MOST_MARKERS_A_LINE),
    )[0]


def _rows(chart: Rows, spell: Spell) -> Figure:
    across, texts = _characters_across(), [row.text for row in chart.rows]
    labels = [wrapped(spell(row.label), across // 2 - 2) for row in chart.rows]
    heights_em = np.array([_LINE_EM * _line_count(label) + 0.6 for label in labels])
    middles = np.cumsum(heights_em) - heights_em / 2
    figure = _figure(_inches(heights_em.sum() + 5.5))

    area = figure.subplots()
    if chart.rows[0].spread:
        _boxes(area, chart.rows, middles.tolist())
    else:
        _bars(area, chart.rows, middles.tolist())
    if chart.reference is not None:
        area.axvline(chart.reference, color=rcParams["axes.edgecolor"], linewidth=0.6)
    for middle, text in zip(middles, texts, strict=True):
        area.text(1.02, middle, text, transform=area.get_yaxis_transform(), va="center")

    area.set_yticks(middles, labels, color=rcParams["text.color"])
    area.set_ylim(heights_em.sum(), 0)
    area.grid(False, axis="y")
    values = [value for row in chart.rows for value in row.spread or [row.value]]
    values += [] if chart.reference is None else [chart.reference]
    room_chars = across - _longest_line(labels) - _longest_line(texts) - 3
    _set_x(area, chart.x, *axes.limits(chart.x, values, _ends(chart.rows)), room_chars, spell)
    return figure


def _bars(area: Axes, rows: Sequence[Row], middles: Sequence[float]) -> None:
    area.barh(middles, [row.value for row in rows], height=1.1, color=[row.colour for row in rows])
    spans = [(y, it.low, it.high) for y, it in zip(middles, rows, strict=True) if it.low and it.high]
    if spans:
        at, lows, highs = zip(*spans, strict=True)
        area.hlines(at, lows, highs, color="white", linewidth=1.6)  # keeps it visible on a dark bar
        area.hlines(at, lows, highs, color=palette.INK, linewidth=0.7)


def _boxes(area: Axes, rows: Sequence[Row], middles: Sequence[float]) -> None:
    """In four artists, where `Axes.boxplot` would make seven for each row."""
    least, lower, median, upper, most = np.array(
        [np.percentile(it.spread, range(0, 101, 25)) for it in rows]
    ).T
    colours = [row.colour for row in rows]
    area.hlines(middles, least, most, color=palette.INK, linewidth=0.6)
    area.hlines(middles, lower, upper, colors=colours, linewidth=7)
    # A tight box must still show its colour.
    area.vlines(median, np.subtract(middles, 0.47), np.add(middles, 0.47), colors=colours, linewidth=2.6)
    area.vlines(median, np.subtract(middles, 0.47), np.add(middles, 0.47), color="white", linewidth=0.6)


def _heat_map(chart: HeatMap, spell: Spell) -> Figure:
    labels = [wrapped(spell(label), 36) for label, _ in chart.rows]
    titles = [wrapped(spell(title), 12) for title in chart.columns]
    column_chars = _longest_line([*titles, *(tile.text for _, tiles in chart.rows for tile in tiles)]) + 1
    figure = _figure(
        _inches((0.6 + _LINE_EM * max(map(_line_count, labels))) * len(labels) + 6),
        _inches(_CHARACTER_EM * (_longest_line(labels) + column_chars * len(titles) + 3)),
    )

    area = figure.subplots()
    heats = [[math.nan if tile.heat is None else tile.heat for tile in tiles] for _, tiles in chart.rows]
    colours = LinearSegmentedColormap.from_list("heat", [palette.heat(0), palette.heat(1)])
    area.pcolormesh(heats, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for line, (_, tiles) in enumerate(chart.rows):
        for column, tile in enumerate(tiles):
            area.text(column + 0.5, line + 0.5, tile.text, ha="center", va="center", in_layout=False)

    area.set_xticks(np.arange(len(titles)) + 0.5, titles)
    area.set_yticks(np.arange(len(labels)) + 0.5, labels)
    area.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=rcParams["text.color"])
    area.set_xlabel(chart.unit)
    area.invert_yaxis()
    area.grid(False)
    area.spines[:].set_visible(False)
    return figure
