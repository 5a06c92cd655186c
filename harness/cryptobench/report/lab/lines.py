"""A line is a cell across nights and devices: all the figures that may be set against each other."""

import hashlib
from typing import NamedTuple

from cryptobench.analysis.comparable import method_name
from cryptobench.report.content.names import contender_name
from cryptobench.store import overview
from cryptobench.store.overview import FindingRow, ResultRow
from cryptobench.store.records import RunMode
from cryptobench.store.store import Store
from cryptobench.study.work import work_of


class Line(NamedTuple):
    study: str
    benchmark: str
    cell_id: int
    method: str

    @property
    def where(self) -> str:
        return f"{self.study} / {self.benchmark}, {self.method}"


class Lines:
    def __init__(self, store: Store) -> None:
        self.cells = overview.cells(store)
        self.settings = overview.method_settings(store)

    def of(self, row: ResultRow | FindingRow, mode: RunMode) -> Line:
        method = method_name(self.settings[row.method_id], row.jit_thresholds)
        return Line(
            row.study, row.benchmark, row.cell_id, method if mode == "default" else f"{mode}: {method}"
        )

    def anchor(self, line: Line) -> str:
        """It stays the same from night to night, so that a link can be shared."""
        cell = self.cells[line.cell_id]
        named = repr((line.study, line.benchmark, cell.key, cell.input, line.method))
        return f"cell-{hashlib.sha256(named.encode()).hexdigest()[:10]}"

    def title(self, line: Line) -> str:
        """In the words of a run's report."""
        cell = self.cells[line.cell_id]
        return f"{cell.library} {contender_name(cell)}, {work_of(cell)}"
