"""A config as `versus` runs it: every cell in two libraries."""

import dataclasses
from collections.abc import Sequence

from cryptobench.config import spelling
from cryptobench.config.load import load_study
from cryptobench.errors import UsageError
from cryptobench.study.study import Study
from cryptobench.text import printable


def load_for_versus(config: str, base: str, new: str, *, only: Sequence[str] = ()) -> Study:
    """Each cell comes twice, the base's first. Counted repeats, windows and energy take no turns, and go."""
    try:
        names = spelling.library(base), spelling.library(new)
    except ValueError as error:
        raise UsageError(printable(spelling.explain(error))) from None
    if names[0] == names[1]:
        raise UsageError(f"BASE and NEW are both {names[0]}. Name two libraries.")

    study = load_study(config, only=only)
    cells = {}
    for planned in study.cells:
        method = dataclasses.replace(
            planned.method, until="decided", repeats=None, windows=None, energy=False
        )
        for name in names:
            cell = dataclasses.replace(planned.cell, library=name)
            cells[planned.study, planned.benchmark, cell] = dataclasses.replace(
                planned, cell=cell, method=method
            )
    return dataclasses.replace(study, cells=tuple(cells.values()), presentation="{}")
