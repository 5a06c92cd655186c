"""One function a kind of chart."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from cryptobench.report import palette
from cryptobench.report.figures.canvas import LINE_PT, WIDTH_PT, X_AXIS_PT, Canvas
from cryptobench.report.figures.charts import Chart, HeatMap, Plot, Point, Row, Rows, Series
from cryptobench.report.figures.lettering import SIZE_PT, Pen, width_pt
from cryptobench.report.figures.scales import Scale, scale

ROW_PT = 21.0


def draw(chart: Chart, pen: Pen) -> Canvas:
    if isinstance(chart, Plot):
        return _plot(chart, pen)
    return _rows(chart, pen) if isinstance(chart, Rows) else _heat_map(chart, pen)


def _ends(marks: Sequence[Point] | Sequence[Row]) -> list[float]:
    return [end for mark in marks for end in (mark.low, mark.high) if end is not None]


def _plot(chart: Plot, pen: Pen) -> Canvas:
    panel_pt, gap_pt = (128.0 if len(chart.panels) == 1 else 84.0), 8.0
    y_scales = []
    for panel in chart.panels:
        points = [point for series in panel.series for point in series.points]
        y = scale(panel.y, [point.y for point in points], _ends(points))
        y_scales.append(y.thinned(panel_pt, lambda _: SIZE_PT))
    left_pt = 18 + max((width_pt(label) for y in y_scales for _, label in y.ticks), default=0)
    length_pt = WIDTH_PT - left_pt - 12
    xs = [point.x for panel in chart.panels for series in panel.series for point in series.points]
    x = scale(chart.x, xs).thinned(length_pt, width_pt)

    legend = [series for series in chart.panels[0].series if series.label]
    widest_pt = max((width_pt(pen.spell(series.label)) for series in legend), default=0) + 18
    columns = max(1, min(3, int((WIDTH_PT - 4) // widest_pt)))
    lines = math.ceil(len(legend) / columns)
    axis_pt = len(chart.panels) * (panel_pt + gap_pt) - 3
    canvas = Canvas(axis_pt + X_AXIS_PT + lines * LINE_PT + 3, pen)

    for position, (panel, y) in enumerate(zip(chart.panels, y_scales, strict=True)):
        top_pt = 5 + position * (panel_pt + gap_pt)
        axes = canvas.panel(left_pt, top_pt, length_pt, panel_pt, x, y)
        canvas.text(8, top_pt + panel_pt / 2, panel.y.label, panel_pt + 6, "center", angle=90)
        for series in reversed(panel.series):
            _series(axes, series)
    canvas.x_axis(left_pt, axis_pt, length_pt, x, chart.x.label)
    column_pt = (WIDTH_PT - 4) / columns
    for position, series in enumerate(legend):
        column, line = divmod(position, lines)
        x_pt, y_pt = 4 + column * column_pt, axis_pt + X_AXIS_PT + (line + 0.9) * LINE_PT
        canvas.marker(x_pt + 3, y_pt - 2.6, series.marker, series.colour)
        canvas.text(x_pt + 10, y_pt, series.label, column_pt - 12)
    return canvas


def _series(axes: Axes, series: Series) -> None:
    axes.plot(
        [point.x for point in series.points],
        [point.y for point in series.points],
        color=series.colour,
        marker=series.marker,
        markevery=max(1, len(series.points) // 20) if series.joined else None,
        linestyle="-" if series.joined else "",
        alpha=1 if series.joined else 0.7,
    )
    spans = [(p.x, p.low, p.high) for p in series.points if p.low is not None and p.high is not None]
    if spans:
        axes.vlines(*np.transpose(spans), color=series.colour, linewidth=0.8)


def _rows(chart: Rows, pen: Pen) -> Canvas:
    left_pt, length_pt, body_pt = 6.0, WIDTH_PT - 18, len(chart.rows) * ROW_PT + 3
    values = [value for row in chart.rows for value in row.spread or [row.value]]
    if chart.reference is not None:
        values.append(chart.reference)
    x = scale(chart.x, values, _ends(chart.rows)).thinned(length_pt, width_pt)
    canvas = Canvas(body_pt + X_AXIS_PT, pen)
    axes = canvas.panel(left_pt, 0, length_pt, body_pt, x, Scale(body_pt, 0, False, ()))
    for position, row in enumerate(chart.rows):
        top_pt = position * ROW_PT
        canvas.text(left_pt, top_pt + 9.5, row.label, length_pt - width_pt(row.text) - 6)
        canvas.text(left_pt + length_pt, top_pt + 9.5, row.text, length_pt, "right")
        (_box if row.spread else _bar)(axes, row, top_pt + 16, x)
    middles_pt = np.arange(len(chart.rows)) * ROW_PT + 16
    axes.hlines(middles_pt, x.low, x.high, color=palette.RULE, linewidth=0.5, zorder=0)
    if chart.reference is not None:
        at = np.full(len(middles_pt), chart.reference)
        axes.vlines(at, middles_pt - 4.5, middles_pt + 4.5, color=palette.MUTED, linewidth=0.6, zorder=3)
    canvas.x_axis(left_pt, body_pt, length_pt, x, chart.x.label)
    return canvas


def _bar(axes: Axes, row: Row, y_pt: float, x: Scale) -> None:
    if x.log:  # a bar's length means nothing on an axis without a zero
        axes.plot([row.value], [y_pt], marker="o", markersize=5, color=row.colour)
    else:
        axes.add_artist(Rectangle((0, y_pt - 3), row.value, 6, facecolor=row.colour))
    if row.low is not None and row.high is not None:
        _whisker(axes, row.low, row.high, y_pt)


def _box(axes: Axes, row: Row, y_pt: float, x: Scale) -> None:
    least, lower, median, upper, most = map(float, np.percentile(row.spread, [0, 25, 50, 75, 100]))
    _whisker(axes, least, most, y_pt)
    axes.add_artist(
        Rectangle((lower, y_pt - 3.5), upper - lower, 7, facecolor=row.colour, edgecolor=row.colour, zorder=3)
    )
    axes.plot(
        [median],
        [y_pt],
        marker="o",
        markersize=2.2,
        color="white",
        markeredgewidth=0.5,
        markeredgecolor=palette.INK,
        zorder=4,
    )


def _whisker(axes: Axes, low: float, high: float, y_pt: float) -> None:
    axes.plot([low, high], [y_pt, y_pt], color=palette.INK, linewidth=0.7, marker="|", markeredgewidth=0.7)


def _heat_map(chart: HeatMap, pen: Pen) -> Canvas:
    texts = [*chart.columns, *(tile.text for _, tiles in chart.rows for tile in tiles)]
    column_pt = min(60.0, max(map(width_pt, texts)) + 5)
    labels_pt = min(170.0, max(width_pt(label) for label, _ in [*chart.rows, (chart.unit, ())]) + 8)
    total_pt = max(WIDTH_PT, labels_pt + column_pt * len(chart.columns))
    column_pt, row_pt = (total_pt - labels_pt) / len(chart.columns), 15.0
    canvas = Canvas((len(chart.rows) + 1) * row_pt + 2, pen, total_pt)
    canvas.text(2, 10, chart.unit, labels_pt - 4, colour=palette.MUTED)
    for column, title in enumerate(chart.columns):
        canvas.text(labels_pt + (column + 0.5) * column_pt, 10, title, column_pt - 1, "center")
    for line, (label, tiles) in enumerate(chart.rows, 1):
        canvas.text(2, line * row_pt + 10, label, labels_pt - 4)
        for column, tile in enumerate(tiles):
            x_pt = labels_pt + column * column_pt
            if tile.heat is not None:
                canvas.tile(x_pt, line * row_pt, column_pt - 1, row_pt - 1, palette.heat(tile.heat))
            ink = palette.MUTED if tile.heat is None else palette.INK
            canvas.text(x_pt + column_pt / 2, line * row_pt + 10, tile.text, column_pt - 1, "center", ink)
    return canvas
