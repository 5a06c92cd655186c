"""A canvas as a vector PDF with its fonts embedded."""

import io
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from cryptobench.report.figures import lettering, pared_font
from cryptobench.report.figures.canvas import Canvas, Label, Lines, Markers, Patch, Shape
from cryptobench.text import printable

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def pdf(canvas: Canvas) -> bytes:
    characters = set(printable("".join(shape.text for shape in canvas.shapes if isinstance(shape, Label))))
    fallbacks = lettering.fallback_families(characters)
    font = FontProperties(
        family=[lettering.FAMILY, *fallbacks],
        style="normal",
        weight="normal",
        size=lettering.SIZE_PT,
        fname=pared_font.pared_font() if characters <= pared_font.CHARACTERS else None,
    )
    # All are set, whatever the user's matplotlibrc says.
    settings: dict[Any, Any] = {
        # Publishers refuse Type 3 fonts, but only TrueType outlines can be embedded as Type 42.
        "pdf.fonttype": 3 if fallbacks else 42,
        "pdf.use14corefonts": False,
        "savefig.bbox": None,
    }
    file = io.BytesIO()
    with matplotlib.rc_context(settings):
        figure = Figure(figsize=(canvas.width_pt / 72, canvas.height_pt / 72), frameon=False)
        figure.set_layout_engine("none")
        figure.add_artist(_Painter(canvas, font))
        figure.savefig(file, format="pdf", metadata={"CreationDate": None})
    return file.getvalue()


class _Painter(Artist):
    """It hands text straight to the renderer, so nothing in it is ever read as mathtext or TeX."""

    def __init__(self, canvas: Canvas, font: FontProperties) -> None:
        super().__init__()
        self._canvas, self._font = canvas, font
        self._flip = Affine2D().scale(1, -1).translate(0, canvas.height_pt)

    def draw(self, renderer: RendererBase) -> None:
        for shape in self._canvas.shapes:
            self._paint(renderer, shape)

    def _paint(self, renderer: RendererBase, shape: Shape) -> None:
        pen, colour = renderer.new_gc(), to_rgba(shape.colour)
        pen.set_foreground(colour)
        pen.set_linewidth(shape.width_pt if isinstance(shape, Lines) else 0)
        match shape:
            case Lines(runs) if runs:
                codes = [Path.LINETO if n else Path.MOVETO for run in runs for n in range(len(run))]
                renderer.draw_path(pen, Path([place for run in runs for place in run], codes), self._flip)
            case Patch(x, y, width, height):
                box = Affine2D().scale(width, height).translate(x, y) + self._flip
                renderer.draw_path(pen, Path.unit_rectangle(), box, colour)
            case Markers(places, marker, _, size_pt, opacity):
                style = MarkerStyle(marker)
                pen.set_alpha(opacity)
                sized = style.get_transform() + Affine2D().scale(size_pt)
                renderer.draw_markers(pen, style.get_path(), sized, Path(places), self._flip, colour)
            case Label(x, y, text, room_pt, anchor, _, upright) if text:
                text = lettering.shortened(lettering.for_print(printable(text)), room_pt)
                back_pt, y = lettering.width_pt(text) * _ANCHORS[anchor], self._canvas.height_pt - y
                x, y = (x, y - back_pt) if upright else (x - back_pt, y)
                renderer.draw_text(pen, x, y, text, self._font, 90 if upright else 0, ismath=False)
        pen.restore()
