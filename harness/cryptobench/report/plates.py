"""Which of a document's figures get drawn, and what every table's and figure's file is called."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cryptobench.report.document import Document, Figure, Table
from cryptobench.report.figures.output import Drawing, render
from cryptobench.text import slug

MAX_FIGURES = 80
"""A figure takes about a tenth of a second, far more than its table."""

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {f"{port}{n}" for port in ("com", "lpt") for n in range(10)}


@dataclass(frozen=True)
class Plate:
    stem: str
    drawing: Drawing


@dataclass(frozen=True)
class Plates:
    figures: Mapping[Figure, Plate]
    table_stems: Mapping[Table, str]
    left_out: int

    @property
    def notice(self) -> str:
        if not self.left_out:
            return ""
        return (
            f"This run has {self.left_out + len(self.figures):,} figures, and {len(self.figures):,} were drawn "
            "to keep the report quick. The tables hold every result. "
            "cryptobench report --all-figures draws the rest."
        )


def draw_plates(document: Document, max_figures: int | None) -> Plates:
    figures = [item for item in document.items() if isinstance(item, Figure)]
    tables = [item for item in document.items() if isinstance(item, Table) and item.name is not None]
    stems = dict(zip(figures, _stems(figure.name for figure in figures), strict=True))
    chosen = sorted(figures, key=lambda figure: figure.priority)[:max_figures]
    return Plates(
        {f: Plate(stems[f], render(f.chart, stems[f], with_svg=f.table is None)) for f in chosen},
        dict(zip(tables, _stems(table.name or "" for table in tables), strict=True)),
        len(figures) - len(chosen),
    )


def _stems(names: Iterable[str]) -> list[str]:
    """Safe file names, each different from the rest."""
    stems, taken = [], set(_WINDOWS_DEVICES)
    for name in names:
        # Each part is cut on its own, so that a long study name cannot push out the parts that differ.
        stem = base = "-".join(slug(part)[:32].strip("-") for part in name.split("\n")[:6])
        copy = 1
        while stem in taken:
            copy += 1
            stem = f"{base}-{copy}"
        taken.add(stem)
        stems.append(stem)
    return stems
