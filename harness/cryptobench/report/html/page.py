"""index.html. Jinja escapes every value; only this package's own files and the figures' SVG are markup."""

from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from cryptobench.report import palette
from cryptobench.report.document import Document, Figure, Gallery, Table, Text
from cryptobench.report.figures.drawing import draw
from cryptobench.report.figures.svg import svg
from cryptobench.text import printable

_FOLDER = Path(__file__).parent
_CHARACTERS_IN_HALF = 72


def page_html(document: Document, notice: str) -> Iterator[str]:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.tests |= {
        "text": lambda block: isinstance(block, Text),
        "table": lambda block: isinstance(block, Table),
        "narrow": _narrow,
    }
    environment.filters |= {
        "heat": palette.heat,
        "css_class": palette.css_class,
        "share": lambda share: f"{100 * share:.1f}%",
        "svg": lambda chart: Markup(svg(draw(chart))),
    }
    sections = [each for section in document.sections for each in (section, *section.sections)]
    return environment.get_template("page.html").generate(
        document=document,
        notice=notice,
        anchors={section: f"s{number}" for number, section in enumerate(sections, 1)},
        style=Markup(_asset("style.css") + palette.css_rules()),
        script=Markup(_asset("script.js")),
    )


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _shown(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _narrow(block: Gallery | Table | Figure) -> bool:
    """Whether half of a wide window holds it."""
    if isinstance(block, Gallery):
        return all(len(view.items) == 1 and _narrow(view.items[0]) for view in block.views)
    if isinstance(block, Figure):
        return block.table is None or _narrow(block.table)
    rows = block.rows[:20]
    widths = [
        max(*map(len, column.title.split() or [""]), *(len(row[n].text + row[n].margin) for row in rows), 0)
        for n, column in enumerate(block.columns)
    ]
    return sum(width + 3 for width in widths) <= _CHARACTERS_IN_HALF
