"""One function a kind of chart."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from cryptobench.report import palette
from cryptobench.report.figures.canvas import WIDTH_PT, Canvas, Label, Lines, Markers, Patch, Place, Shape
from cryptobench.report.figures.charts import Chart, HeatMap, Plot, Point, Row, Rows, Series
from cryptobench.report.figures.lettering import SIZE_PT, width_pt
from cryptobench.report.figures.scales import Scale, scale
from cryptobench.report.palette import INK, MUTED, RULE

LINE_PT = 10.5
ROW_PT = 24.0
X_AXIS_PT = 28.0
"""The room under a panel for its ticks and label."""
MOST_MARKERS_A_LINE = 15


def draw(chart: Chart) -> Canvas:
    if isinstance(chart, Plot):
        return _plot(chart)
    return _rows(chart) if isinstance(chart, Rows) else _heat_map(chart)


def _ends(marks: Sequence[Point] | Sequence[Row]) -> list[float]:
    return [end for mark in marks for end in (mark.low, mark.high) if end is not None]


def _x_axis(x: Scale, y_pt: float, label: str) -> Iterator[Shape]:
    ticks = [(x.at(value), text) for value, text in x.ticks(width_pt)]
    marks = [[(at, y_pt), (at, y_pt + 3)] for at, _ in ticks]
    yield Lines([[(x.start_pt, y_pt), (x.end_pt, y_pt)], *marks], MUTED, 0.6)
    for at, text in ticks:
        half_pt = width_pt(text) / 2
        yield Label(min(max(at, half_pt), WIDTH_PT - half_pt), y_pt + 11.5, text, WIDTH_PT, "middle", MUTED)
    yield Label((x.start_pt + x.end_pt) / 2, y_pt + 23.5, label, x.end_pt - x.start_pt, "middle")


def _plot(chart: Plot) -> Canvas:
    panel_pt = 135.0 if len(chart.panels) == 1 else 70.0
    ys, xs = [], []
    for position, panel in enumerate(chart.panels):
        points = [point for series in panel.series for point in series.points]
        top_pt = 5 + position * (panel_pt + 10)
        ys.append(scale(panel.y, [point.y for point in points], _ends(points), top_pt + panel_pt, top_pt))
        xs += [point.x for point in points]
    y_ticks = [y.ticks(lambda _: SIZE_PT) for y in ys]
    left_pt = 18 + max((width_pt(text) for ticks in y_ticks for _, text in ticks), default=0)
    x = scale(chart.x, xs, (), left_pt, WIDTH_PT - 6)

    shapes: list[Shape] = []
    for panel, y, ticks in zip(chart.panels, ys, y_ticks, strict=True):
        across = [[(x.start_pt, y.at(value)), (x.end_pt, y.at(value))] for value, _ in ticks]
        down = [[(x.at(value), y.start_pt), (x.at(value), y.end_pt)] for value, _ in x.ticks(width_pt)]
        shapes.append(Lines(across + down, RULE, 0.5))
        shapes += [
            Label(left_pt - 3, y.at(value) + 2.6, text, left_pt, "end", MUTED) for value, text in ticks
        ]
        shapes.append(Label(8, y.end_pt + panel_pt / 2, panel.y.label, panel_pt + 8, "middle", upright=True))
        shapes += [shape for series in reversed(panel.series) for shape in _series(series, x, y)]
    shapes += _x_axis(x, ys[-1].start_pt, chart.x.label)

    legend = [series for series in chart.panels[0].series if series.label]
    widest_pt = max((width_pt(series.label) for series in legend), default=0) + 18
    columns = max(1, min(3, int((WIDTH_PT - 4) // widest_pt)))
    lines, column_pt = math.ceil(len(legend) / columns), (WIDTH_PT - 4) / columns
    top_pt = ys[-1].start_pt + X_AXIS_PT
    for position, series in enumerate(legend):
        column, line = divmod(position, lines)
        x_pt, y_pt = 4 + column * column_pt, top_pt + (line + 0.9) * LINE_PT
        shapes.append(Markers([(x_pt + 3, y_pt - 2.6)], series.marker, series.colour, 5))
        shapes.append(Label(x_pt + 10, y_pt, series.label, column_pt - 12))
    return Canvas(WIDTH_PT, top_pt + lines * LINE_PT + 3, shapes)


def _series(series: Series, x: Scale, y: Scale) -> Iterator[Shape]:
    places = [(x.at(point.x), y.at(point.y)) for point in series.points]
    if not series.joined:
        yield Markers(places, series.marker, series.colour, 3.4, opacity=0.65)
        return
    intervals = [
        [(x.at(point.x), y.at(point.low)), (x.at(point.x), y.at(point.high))]
        for point in series.points
        if point.low is not None and point.high is not None
    ]
    yield Lines([places, *intervals], series.colour, 1.1)
    yield Markers(places[:: math.ceil(len(places) / MOST_MARKERS_A_LINE)], series.marker, series.colour)


def _rows(chart: Rows) -> Canvas:
    values = [value for row in chart.rows for value in row.spread or [row.value]]
    values += [] if chart.reference is None else [chart.reference]
    x = scale(chart.x, values, _ends(chart.rows), 4, WIDTH_PT - 4)
    shapes: list[Shape] = []
    for position, row in enumerate(chart.rows):
        text_pt, y_pt = position * ROW_PT + 9, position * ROW_PT + 15.5
        shapes += [
            Label(x.start_pt, text_pt, row.label, x.end_pt - x.start_pt - width_pt(row.text) - 6),
            Label(x.end_pt, text_pt, row.text, WIDTH_PT, "end"),
            Lines([[(x.start_pt, y_pt), (x.end_pt, y_pt)]], RULE, 0.5),
            *(_box(row, x, y_pt) if row.spread else _bar(row, x, y_pt)),
        ]
        if chart.reference is not None:
            at = x.at(chart.reference)
            shapes.append(Lines([[(at, y_pt - 4.5), (at, y_pt + 4.5)]], MUTED, 0.5))
    body_pt = len(chart.rows) * ROW_PT
    return Canvas(WIDTH_PT, body_pt + X_AXIS_PT, [*shapes, *_x_axis(x, body_pt, chart.x.label)])


def _whisker(low: float, high: float, x: Scale, y_pt: float) -> list[list[Place]]:
    """An end beyond the axis has no cap, so that a cut interval does not pass for a shorter one."""
    caps = [[(x.at(end), y_pt - 2), (x.at(end), y_pt + 2)] for end in (low, high) if x.low <= end <= x.high]
    return [[(x.at(low), y_pt), (x.at(high), y_pt)], *caps]


def _bar(row: Row, x: Scale, y_pt: float) -> Iterator[Shape]:
    yield Patch(x.start_pt, y_pt - 3, max(x.at(row.value) - x.start_pt, 0.6), 6, row.colour)
    if row.low is not None and row.high is not None:
        whisker = _whisker(row.low, row.high, x, y_pt)
        yield Lines(whisker, "#ffffff", 1.4)  # keeps it visible on a dark bar
        yield Lines(whisker, INK, 0.6)


def _box(row: Row, x: Scale, y_pt: float) -> Iterator[Shape]:
    lower, median, upper = map(x.at, np.percentile(row.spread, [25, 50, 75]).tolist())
    yield Lines(_whisker(min(row.spread), max(row.spread), x, y_pt), INK, 0.6)
    span_pt = max(upper - lower, 2.5)  # a tight box must still show its colour
    yield Patch((lower + upper - span_pt) / 2, y_pt - 3.5, span_pt, 7, row.colour)
    if span_pt > 2.5:
        yield Lines([[(median, y_pt - 3.5), (median, y_pt + 3.5)]], "#ffffff", 0.8)


def _heat_map(chart: HeatMap) -> Canvas:
    texts = [*chart.columns, *(tile.text for _, tiles in chart.rows for tile in tiles)]
    column_pt = min(60.0, max(map(width_pt, texts)) + 5)
    labels_pt = min(170.0, max(map(width_pt, [chart.unit, *(label for label, _ in chart.rows)])) + 8)
    total_pt = max(WIDTH_PT, labels_pt + column_pt * len(chart.columns))
    column_pt, row_pt = (total_pt - labels_pt) / len(chart.columns), 15.0
    shapes: list[Shape] = [Label(2, 10, chart.unit, labels_pt - 4, colour=MUTED)]
    for column, title in enumerate(chart.columns):
        shapes.append(Label(labels_pt + (column + 0.5) * column_pt, 10, title, column_pt - 1, "middle"))
    for line, (label, tiles) in enumerate(chart.rows, 1):
        y_pt = line * row_pt
        shapes.append(Label(2, y_pt + 10, label, labels_pt - 4))
        for column, tile in enumerate(tiles):
            x_pt, ink = labels_pt + column * column_pt, MUTED if tile.heat is None else INK
            if tile.heat is not None:
                shapes.append(Patch(x_pt, y_pt, column_pt - 1, row_pt - 1, palette.heat(tile.heat)))
            shapes.append(Label(x_pt + column_pt / 2, y_pt + 10, tile.text, column_pt - 1, "middle", ink))
    return Canvas(total_pt, (len(chart.rows) + 1) * row_pt + 2, shapes)
