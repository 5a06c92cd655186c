"""What every table's and figure's file is called, and which figures get one."""

from collections.abc import Mapping
from dataclasses import dataclass

from cryptobench.report.document import Document, Figure, Table
from cryptobench.report.stems import Stems

MAX_PDF_FIGURES = 150
"""Drawing is most of what a report costs."""

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {f"{port}{n}" for port in ("com", "lpt") for n in range(10)}


@dataclass(frozen=True)
class PdfFiles:
    figure_stems: Mapping[Figure, str]
    table_stems: Mapping[Table, str]
    left_out: int

    @property
    def notice(self) -> str:
        if not self.left_out:
            return ""
        written = len(self.figure_stems)
        return (
            f"To keep the report quick, {written:,} of its {self.left_out + written:,} "
            'figures were written as PDF. The HTML has them all, and "cryptobench report --all-figures" '
            "writes the rest."
        )


def pdf_files_of(document: Document, max_figures: int | None) -> PdfFiles:
    of_figures, of_tables = Stems(_WINDOWS_DEVICES), Stems(_WINDOWS_DEVICES)
    figures = {it: of_figures.new(it.name) for it in document.items() if isinstance(it, Figure)}
    tables = {it: of_tables.new(it.name) for it in document.items() if isinstance(it, Table) and it.name}
    chosen = sorted(figures, key=lambda figure: figure.priority)[:max_figures]
    return PdfFiles({figure: figures[figure] for figure in chosen}, tables, len(figures) - len(chosen))
