"""index.html. Jinja escapes every value; only this package's own files and the figures' SVG are markup."""

import base64
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from cryptobench.report import palette
from cryptobench.report.document import Document, Figure, Gallery, Table, Text
from cryptobench.report.figures.files import svgs
from cryptobench.report.html.anchors import Anchors
from cryptobench.text import printable

_FOLDER = Path(__file__).parent
_SCRIPTS = ("tables.js", "links.js", "downloads.js", "script.js")
_CHARACTERS_IN_HALF = 72
_CHARACTERS_ON_A_PHONE = 50


def page_html(document: Document, notice: str) -> Iterator[str]:
    # A figure that has a table is shown as that table.
    drawn = [item for item in document.items() if isinstance(item, Figure) and item.table is None]
    pictures = dict(zip(drawn, svgs([figure.chart for figure in drawn]), strict=True))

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
        "too_wide_for_a_phone": lambda table: _characters_across(table) > _CHARACTERS_ON_A_PHONE,
    }
    environment.filters |= {
        "heat": palette.heat,
        "css_class": palette.css_class,
        "share": lambda share: f"{100 * share:.1f}%",
        "svg": lambda figure: Markup(pictures[figure]),
        "data_url": lambda text: f"data:application/yaml;base64,{base64.b64encode(text.encode()).decode()}",
    }
    environment.globals["anchors"] = Anchors(document)
    return environment.get_template("page.html").generate(
        document=document,
        notice=notice,
        style=Markup(_asset("style.css") + palette.css_rules()),
        script=Markup("".join(map(_asset, _SCRIPTS))),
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
    return _characters_across(block) <= _CHARACTERS_IN_HALF


def _characters_across(table: Table) -> int:
    rows = table.rows[:20]
    widths = [
        max(*map(len, column.title.split() or [""]), *(len(row[n].text + row[n].margin) for row in rows), 0)
        for n, column in enumerate(table.columns)
    ]
    return sum(width + 3 for width in widths)
