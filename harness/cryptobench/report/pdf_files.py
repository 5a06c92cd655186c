"""What every table's and figure's file is called, and which figures get one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cryptobench.report.document import Document, Figure, Table
from cryptobench.report.figures.canvas import Canvas
from cryptobench.report.figures.drawing import draw
from cryptobench.text import slug

MAX_PDF_FIGURES = 150
"""A PDF takes far longer than the same figure in the HTML."""

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {f"{port}{n}" for port in ("com", "lpt") for n in range(10)}


@dataclass(frozen=True)
class FigureFile:
    stem: str
    canvas: Canvas


@dataclass(frozen=True)
class PdfFiles:
    figures: Mapping[Figure, FigureFile]
    table_stems: Mapping[Table, str]
    left_out: int

    @property
    def notice(self) -> str:
        if not self.left_out:
            return ""
        return (
            f"To keep the report quick, {len(self.figures):,} of its {self.left_out + len(self.figures):,} "
            'figures were written as PDF. The HTML has them all, and "cryptobench report --all-figures" '
            "writes the rest."
        )


def pdf_files_of(document: Document, max_figures: int | None) -> PdfFiles:
    figures = [item for item in document.items() if isinstance(item, Figure)]
    tables = [item for item in document.items() if isinstance(item, Table) and item.name is not None]
    stems = dict(zip(figures, _stems(figure.name for figure in figures), strict=True))
    chosen = sorted(figures, key=lambda figure: figure.priority)[:max_figures]
    return PdfFiles(
        {figure: FigureFile(stems[figure], draw(figure.chart)) for figure in chosen},
        dict(zip(tables, _stems(table.name or "" for table in tables), strict=True)),
        len(figures) - len(chosen),
    )


def _stems(names: Iterable[str]) -> list[str]:
    """Safe file names, each different from the rest. A name has one part a line."""
    stems, taken = [], set(_WINDOWS_DEVICES)
    for name in names:
        # Each part is cut on its own, so that a long study name cannot push out the parts that differ.
        stem = base = "-".join(slug(part)[:28].strip("-") for part in name.split("\n")[:6])
        copy = 1
        while stem in taken:
            copy += 1
            stem = f"{base}-{copy}"
        taken.add(stem)
        stems.append(stem)
    return stems
