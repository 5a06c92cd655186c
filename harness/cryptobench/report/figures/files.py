"""Charts as SVG elements and as PDF files, drawn on several cores where there are many."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import matplotlib
import matplotlib.style

from cryptobench.errors import UsageError
from cryptobench.report.figures import lettering
from cryptobench.report.figures.charts import Chart
from cryptobench.report.figures.drawing import draw
from cryptobench.text import printable

Style = Mapping[Any, Any]
"""matplotlib's settings."""

_OUR_STYLE = Path(__file__).with_name("cryptobench.mplstyle")
# Whatever a style says: users' text is never read as TeX, and a figure keeps its width.
_FIXED: Style = {"text.usetex": False, "text.parse_math": False, "savefig.bbox": None}
_CHARTS_WORTH_A_PROCESS = 12
_MOST_PROCESSES = 4
_SVG_BALLAST = re.compile(
    r'<metadata>.*?</metadata>|<style.*?</style>|(?<=<g) id="[^"]*"|(?<=>)\s+(?=<)', re.DOTALL
)
_LONG_DECIMAL = re.compile(r"(?<=\d\.\d\d)\d+(?=[^<>]*>)")
_settings_lock = threading.Lock()
"""matplotlib's settings belong to the whole process."""


@dataclass(frozen=True)
class Pdf:
    content: bytes
    is_wide: bool
    """Wider than the style's figures, as a heat map can be."""


def read_style(name: str) -> Style:
    """A style file, or one of matplotlib's own styles by name."""
    if not Path(name).is_file() and name not in matplotlib.style.library:
        raise UsageError(f"--style: {name} is no file, and none of matplotlib's styles.")
    if not Path(name).is_file():
        return dict(matplotlib.style.library[name])
    return dict(matplotlib.rc_params_from_file(name, use_default_template=False))


def svgs(charts: Sequence[Chart]) -> list[str]:
    return list(_parallel(len(charts))(map(joblib.delayed(_svg), charts, range(len(charts)))))


def pdfs(charts: Sequence[Chart], style: Style) -> Iterator[Pdf]:
    yield from (_parallel(len(charts))(joblib.delayed(pdf)(chart, style) for chart in charts))


def _parallel(chart_count: int) -> joblib.Parallel:
    processes = min(_MOST_PROCESSES, joblib.cpu_count(), chart_count // _CHARTS_WORTH_A_PROCESS)
    return joblib.Parallel(max(1, processes), return_as="generator")


@contextmanager
def _styled(style: Style) -> Iterator[None]:
    with _settings_lock, matplotlib.style.context(_OUR_STYLE, after_reset=True), warnings.catch_warnings():
        # A browser finds its own fonts, and a style's may lack a letter.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcParams.update({**style, **_FIXED})
        yield


def _svg(chart: Chart, number: int) -> str:
    """Its text stays text. `number` keeps its ids apart from those of the page's other figures."""
    file = io.StringIO()
    with _styled({"svg.fonttype": "none", "svg.hashsalt": str(number)}):
        draw(chart, printable).savefig(file, format="svg")
    element = file.getvalue()[file.getvalue().index("<svg") :]
    return _LONG_DECIMAL.sub("", _SVG_BALLAST.sub("", element)).replace(" \n", "")


def pdf(chart: Chart, style: Style) -> Pdf:
    file = io.BytesIO()
    with _styled(style):
        if others := lettering.other_families(repr(chart)):
            matplotlib.rcParams["font.family"] = [*matplotlib.rcParams["font.family"], *others]
            matplotlib.rcParams["pdf.fonttype"] = 3  # Only TrueType outlines can be embedded as Type 42.
        figure = draw(chart, lettering.for_print)
        figure.savefig(file, format="pdf", metadata={"CreationDate": None})
        return Pdf(file.getvalue(), figure.get_figwidth() > 1.15 * matplotlib.rcParams["figure.figsize"][0])
