"""What a figure shows."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Axis:
    label: str
    log: bool = False
    ticks: Sequence[tuple[float, str]] = ()
    """Where ticks may stand. Those that would collide are dropped. Round numbers if empty."""
    from_zero: bool = False
    holds: Sequence[float] = ()
    """Values that it must reach besides its own, so that figures side by side have one scale."""


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    low: float | None = None
    high: float | None = None
    label: str = ""


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    points: Sequence[Point]
    marker: str = "o"
    """In matplotlib's notation, as is `dashes`."""
    joined: bool = True
    dashes: str = "-"


@dataclass(frozen=True)
class Panel:
    y: Axis
    series: Sequence[Series]


@dataclass(frozen=True, kw_only=True)
class _Chart:
    omitted: str = ""
    """What it leaves out. That is drawn in the figure, which may be used without our caption."""


@dataclass(frozen=True)
class Plot(_Chart):
    """Panels above one another on one x axis. The first one's series make the legend."""

    x: Axis
    panels: Sequence[Panel]
    diagonal: bool = False
    """It draws the line on which x and y are equal, and reaches far enough to show it."""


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
class Rows(_Chart):
    """Bars or boxes, each beside its label."""

    x: Axis
    rows: Sequence[Row]
    reference: float | None = None


@dataclass(frozen=True)
class Tile:
    text: str
    heat: float | None


@dataclass(frozen=True)
class HeatMap(_Chart):
    unit: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Tile]]]


Chart = Plot | Rows | HeatMap
