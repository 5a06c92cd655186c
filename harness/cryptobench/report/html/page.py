"""index.html. Jinja escapes every value; only this package's own files and the figures' SVG are markup."""

import base64
import math
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from cryptobench.report import numbers, palette
from cryptobench.report.document import Accounts, Document, Entry, Figure, Gallery, Table, Text
from cryptobench.report.figures.files import svgs
from cryptobench.report.html.anchors import Anchors
from cryptobench.report.spellings import filter_script
from cryptobench.study.units import SIZE_UNITS
from cryptobench.text import printable

_FOLDER = Path(__file__).parent
_SCRIPTS = ("tables.js", "links.js", "downloads.js", "marks.js", "printing.js", "script.js")
_QUANTITY = re.compile(r"(\d[\d,]*(?:\.\d+)?) ?(\S+)")
_UNITS = {
    **{name: (scale, "ns") for scale, name in numbers.TIME_UNITS},
    **{name: (scale, "J") for scale, name in numbers.ENERGY_UNITS},
    **{name: (scale, "bytes") for name, scale in SIZE_UNITS.items()},
    numbers.TIMES: (1, "ratio"),
}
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
        "accounts": lambda block: isinstance(block, Accounts),
        "narrow": _narrow,
        "too_wide_for_a_phone": lambda table: _characters_across(table) > _CHARACTERS_ON_A_PHONE,
    }
    environment.filters |= {
        "heat": palette.heat,
        "unit": _unit_of_value,
        "css_class": palette.css_class,
        "share": lambda share: f"{100 * share:.1f}%",
        "svg": lambda figure: Markup(pictures[figure]),
        "data_url": lambda text: f"data:application/yaml;base64,{base64.b64encode(text.encode()).decode()}",
    }
    environment.globals["anchors"] = Anchors(document)
    return environment.get_template("page.html").generate(
        document=document,
        notice=notice,
        style=Markup(_asset("style.css") + _asset("claims.css") + palette.css_rules()),
        script=Markup(filter_script() + "".join(map(_asset, _SCRIPTS))),
    )


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _shown(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _unit_of_value(entry: Entry) -> str:
    """For a download: the unit of an entry's `value`, where its text is that value in some unit."""
    shown = _QUANTITY.fullmatch(entry.text)
    if not shown or shown[2] not in _UNITS or entry.value is None:
        return ""
    scale, unit = _UNITS[shown[2]]
    return unit if math.isclose(float(shown[1].replace(",", "")) * scale, entry.value, rel_tol=0.01) else ""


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
