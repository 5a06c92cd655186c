"""A chart as a PDF file's bytes, and as an SVG element to put in a page."""

import io
import re
import warnings
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.font_manager import FontProperties

from cryptobench.report.figures import lettering, pared_font
from cryptobench.report.figures.canvas import Canvas
from cryptobench.report.figures.charts import Chart
from cryptobench.report.figures.drawing import draw

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "lines.linewidth": 1.1,
    "lines.markersize": 3.8,
    "lines.markeredgewidth": 0,
    "patch.linewidth": 0.8,
    "svg.fonttype": "none",
}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


@dataclass(frozen=True)
class Drawing:
    pdf: bytes
    svg: str | None
    width_pt: float


def render(chart: Chart, name: str, *, with_svg: bool) -> Drawing:
    """`name` keeps the ids of one SVG apart from those of another in the same page."""
    foreign = lettering.foreign(chart.texts())
    fallbacks = lettering.fallback_families(foreign)
    style = _STYLE | {
        # Publishers refuse Type 3 fonts, but matplotlib can embed only TrueType outlines as Type 42.
        "pdf.fonttype": 3 if fallbacks else 42,
        "svg.hashsalt": name,
    }
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # a user's matplotlibrc could turn on TeX, or undo the layout
        matplotlib.rcParams.update(style)
        latin = pared_font.CHARACTERS.issuperset("".join(chart.texts()))
        font = FontProperties(
            family=[lettering.FAMILY, *fallbacks],
            size=lettering.SIZE_PT,
            fname=pared_font.pared_font() if latin else None,
        )
        canvas = draw(chart, lettering.Pen(font, lettering.for_print if foreign else str))
        pdf = io.BytesIO()
        canvas.figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
        if not with_svg:
            return Drawing(pdf.getvalue(), None, canvas.width_pt)
        # The reader's browser finds its own glyphs, so one that is missing here does not matter.
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from|Matplotlib currently does not support")
        return Drawing(
            pdf.getvalue(), _svg(draw(chart, lettering.Pen(font)) if foreign else canvas), canvas.width_pt
        )


def _svg(canvas: Canvas) -> str:
    file = io.StringIO()
    canvas.figure.savefig(file, format="svg", metadata=_NO_METADATA)
    body = file.getvalue().split("<svg", 1)[1].split(">", 1)[1]
    # Group ids would repeat in a page, and the style sheet would apply to all of it.
    body = re.sub(r'(?<=<g) id="[^"]*"|<style.*?</style>', "", body)
    body = re.sub(r"\s*\n\s*", " ", body)
    return f'<svg viewBox="0 0 {canvas.width_pt:g} {canvas.height_pt:g}">{body}'
