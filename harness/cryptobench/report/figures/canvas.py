"""A figure as a list of shapes, in points from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.report.palette import INK

WIDTH_PT = 250.0
"""One column of a paper, and legible across a phone's screen."""

Place = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Lines:
    """Each is a run of places."""

    runs: Sequence[Sequence[Place]]
    colour: str
    width_pt: float


@dataclass(frozen=True, slots=True)
class Patch:
    x_pt: float
    y_pt: float
    width_pt: float
    height_pt: float
    colour: str


@dataclass(frozen=True, slots=True)
class Markers:
    places: Sequence[Place]
    marker: str
    """In matplotlib's notation."""
    colour: str
    size_pt: float = 4
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Label:
    x_pt: float
    baseline_pt: float
    text: str
    room_pt: float
    """A longer text is shortened."""
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = INK
    upright: bool = False
    """It reads from bottom to top."""


Shape = Lines | Patch | Markers | Label


@dataclass(frozen=True)
class Canvas:
    width_pt: float
    height_pt: float
    shapes: Sequence[Shape]
