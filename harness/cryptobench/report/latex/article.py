"""report.tex, which inputs every table and includes every figure. This puts its pieces in order."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cryptobench.report.document import Accounts, Block, Document, Figure, Section, Table, Text
from cryptobench.report.latex.templates import Tex, render
from cryptobench.report.pdf_files import PdfFiles

MOST_PARTS_WITHOUT_CONTENTS = 10
_HEADINGS = ("section", "subsection", "subsubsection")
_NARROW, _WIDE = 0.48, 0.9
"""Shares of a line."""


@dataclass(frozen=True)
class _Heading:
    command: str
    title: str
    summary: str
    label: str
    kind = "heading"


@dataclass(frozen=True)
class _Paragraph:
    text: str
    is_command: bool
    kind = "text"


@dataclass(frozen=True)
class _Claims:
    block: Accounts
    kind = "accounts"


@dataclass(frozen=True)
class _Input:
    stem: Tex
    kind = "table"


@dataclass(frozen=True)
class _Plate:
    width: float
    stem: Tex
    title: str
    note: str


@dataclass(frozen=True)
class _Line:
    plates: Sequence[_Plate]
    kind = "figures"


_Piece = _Heading | _Paragraph | _Claims | _Input | _Line


def article_tex(document: Document, pdf_files: PdfFiles, wide_figures: Container[Figure]) -> str:
    labels = {it.evidence: f"claims:{number}" for number, it in enumerate(document.verdicts, 1)}
    layout = _Layout(pdf_files, wide_figures, labels)
    return render(
        "report.tex",
        document=document,
        labels=labels,
        notice=pdf_files.notice,
        has_contents=sum(len(it.sections) for it in document.sections) > MOST_PARTS_WITHOUT_CONTENTS,
        pieces=[piece for section in document.sections for piece in layout.section(section, 0)],
    )


class _Layout:
    def __init__(
        self, pdf_files: PdfFiles, wide_figures: Container[Figure], labels: Mapping[Section, str]
    ) -> None:
        self._labels = labels
        self._files = pdf_files
        self._wide = wide_figures

    def section(self, section: Section, depth: int) -> list[_Piece]:
        body = list(self._blocks(section.blocks))
        for inner in section.sections:
            body += self.section(inner, depth + 1)
        heading = _Heading(_HEADINGS[depth], section.title, section.summary, self._labels.get(section, ""))
        return [heading, *body] if body else []

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[_Piece]:
        """Figures that follow one another share lines, whichever gallery they come from."""
        waiting: list[Figure] = []
        for block in blocks:
            if isinstance(block, Text):
                yield from self._lines(waiting)
                yield _Paragraph(block.text, block.style == "command")
                continue
            if isinstance(block, Accounts):
                yield from self._lines(waiting)
                yield _Claims(block)
                continue
            for item in [block] if isinstance(block, Table) else [i for v in block.views for i in v.items]:
                if isinstance(item, Figure):
                    waiting += [item] if item in self._files.figure_stems else []
                elif item in self._files.table_stems:
                    yield from self._lines(waiting)
                    yield _Input(Tex(self._files.table_stems[item]))
        yield from self._lines(waiting)

    def _lines(self, waiting: list[Figure]) -> list[_Line]:
        """Empties the list: narrow figures two to a line, and then each wide one on its own."""
        narrow = [self._plate(figure, _NARROW) for figure in waiting if figure not in self._wide]
        wide = [self._plate(figure, _WIDE) for figure in waiting if figure in self._wide]
        waiting.clear()
        pairs = [_Line(narrow[start : start + 2]) for start in range(0, len(narrow), 2)]
        return pairs + [_Line([plate]) for plate in wide]

    def _plate(self, figure: Figure, width: float) -> _Plate:
        marks = f"Marks: {', '.join(tag.name for tag in figure.tags)}." if figure.tags else ""
        stem = Tex(self._files.figure_stems[figure])
        return _Plate(width, stem, figure.title, f"{figure.note} {marks}".strip())
