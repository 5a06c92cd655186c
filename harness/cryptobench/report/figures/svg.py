"""A canvas as an element of the page. Its text stays text, so the browser finds a font for any script."""

import functools
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from matplotlib.markers import MarkerStyle

from cryptobench.report.figures.canvas import Canvas, Label, Lines, Markers, Patch, Place, Shape
from cryptobench.report.figures.lettering import SIZE_PT, shortened
from cryptobench.text import printable


def svg(canvas: Canvas) -> str:
    size = f'viewBox="0 0 {canvas.width_pt:.0f} {canvas.height_pt:.0f}" font-size="{SIZE_PT}"'
    return f"<svg {size}>{''.join(map(_element, canvas.shapes))}</svg>"


def _element(shape: Shape) -> str:
    match shape:
        case Lines(runs, colour, width_pt):
            return f'<path d="{_path(runs)}" fill="none" stroke="{colour}" stroke-width="{width_pt}"/>'
        case Patch(x, y, width, height, colour):
            return f'<path d="M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z" fill="{colour}"/>'
        case Markers(places, marker, colour, size_pt, opacity):
            outline = _outline(marker, size_pt)
            data = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in places)
            return f'<path d="{data}" fill="{colour}" fill-opacity="{opacity}"/>'
        case Label(x, y, text, room_pt, anchor, colour, upright):
            turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upright else ""
            words = escape(shortened(printable(text), room_pt))
            return (
                f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}"{turn}>{words}</text>'
            )


def _path(runs: Iterable[Sequence[Place]]) -> str:
    return "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs)


@functools.cache
def _outline(marker: str, size_pt: float) -> str:
    """Path data relative to the marker's centre, in the shape that matplotlib gives it in the PDF."""
    if marker == "o":
        radius = size_pt / 2
        arc = f"a{radius:g} {radius:g} 0 1 0"
        return f"m{-radius:g} 0{arc} {size_pt:g} 0{arc} {-size_pt:g} 0z"
    style = MarkerStyle(marker)
    corners = np.asarray(style.get_path().to_polygons(style.get_transform())[0])
    data, last = "m", (0.0, 0.0)
    for x, y in corners:
        data += f"{(x - last[0]) * size_pt:.2f} {(last[1] - y) * size_pt:.2f} "
        last = (x, y)
    return data + "z"
