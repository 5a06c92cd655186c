"""What a figure shows. Making one costs nothing, so a report can choose which to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Axis:
    label: str
    log: bool = False
    ticks: Sequence[tuple[float, str]] = ()
    """Where ticks may stand. Those that would collide are dropped. Round numbers if empty."""
    from_zero: bool = False


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    points: Sequence[Point]
    marker: str = "o"
    joined: bool = True


@dataclass(frozen=True)
class Panel:
    y: Axis
    series: Sequence[Series]


@dataclass(frozen=True)
class Plot:
    """Panels above one another on one x axis. The first one's series make the legend."""

    x: Axis
    panels: Sequence[Panel]

    def texts(self) -> Iterator[str]:
        yield self.x.label
        for panel in self.panels:
            yield panel.y.label
            yield from (series.label for series in panel.series)


@dataclass(frozen=True, kw_only=True)
class Row:
    label: str
    text: str
    colour: str
    value: float = 0
    low: float | None = None
    high: float | None = None
    spread: Sequence[float] = ()
    """If given, the row is a box plot of these, not a bar."""


@dataclass(frozen=True)
class Rows:
    """Bars or boxes, each under its label."""

    x: Axis
    rows: Sequence[Row]
    reference: float | None = None

    def texts(self) -> Iterator[str]:
        yield self.x.label
        yield from (row.label for row in self.rows)


@dataclass(frozen=True)
class Tile:
    text: str
    heat: float | None


@dataclass(frozen=True)
class HeatMap:
    unit: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Tile]]]

    def texts(self) -> Iterator[str]:
        yield from self.columns
        yield from (label for label, _ in self.rows)


Chart = Plot | Rows | HeatMap
