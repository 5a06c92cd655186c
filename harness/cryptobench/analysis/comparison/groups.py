"""Which cells of one device are rivals."""

from collections.abc import Hashable

from cryptobench.store.records import RunMode
from cryptobench.study.cell import Cell
from cryptobench.study.work import work_of


def group_key(
    study: str, benchmark: str, cell: Cell, run_mode: RunMode = "default", *, cold: bool
) -> Hashable:
    """Rivals do the same work in one study. Under `versus` they differ in nothing but the library."""
    if run_mode == "versus":
        return study, benchmark, cell.in_any_library
    return study, work_of(cell, cold=cold)
