"""index.html. Jinja escapes every value; only this package's own files and matplotlib's SVG are markup."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from cryptobench.report import palette
from cryptobench.report.document import Document, Figure, Gallery, Table, Text, View
from cryptobench.report.plates import Plates
from cryptobench.text import printable

_FOLDER = Path(__file__).parent


def page_html(document: Document, plates: Plates) -> Iterator[str]:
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
    }
    environment.filters |= {"heat": palette.heat, "share": lambda share: f"{100 * share:.1f}%"}
    colours = "".join(f".{name}{{--library:{colour}}}" for name, colour in palette.LIBRARY_COLOURS.items())
    return environment.get_template("page.html").generate(
        document=document,
        plates=plates,
        views_of=lambda gallery: _views(gallery, plates),
        svg_of=lambda figure: Markup(plates.figures[figure].drawing.svg),
        anchors={section: f"s{n}" for n, section in enumerate(_outline(document), 1)},
        style=Markup(_asset("style.css") + colours),
        script=Markup(_asset("script.js")),
    )


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _shown(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _outline(document: Document) -> Iterator[object]:
    return itertools.chain.from_iterable([section, *section.sections] for section in document.sections)


def _views(gallery: Gallery, plates: Plates) -> list[View]:
    """Without the figures that were not drawn and have no table to stand in for them."""
    views = (
        View(
            view.label, [i for i in view.items if not isinstance(i, Figure) or i.table or i in plates.figures]
        )
        for view in gallery.views
    )
    return [view for view in views if view.items]
