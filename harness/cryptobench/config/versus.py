"""A config as `versus` runs it: every cell in two libraries."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence

from cryptobench.config.load import load_study
from cryptobench.errors import UsageError
from cryptobench.study.study import PlannedCell, Study


def load_for_versus(config: str, base: str, new: str, *, only: Sequence[str] = ()) -> Study:
    """Each cell comes twice, the base's first. A cell that `exclude` takes from one library goes in both."""
    study = load_study(config, only=only, rivals=(base, new))
    by_work: dict[object, list[PlannedCell]] = defaultdict(list)
    for planned in study.cells:
        by_work[planned.study, planned.benchmark, dataclasses.replace(planned.cell, library="")].append(
            planned
        )
    cells = tuple(_in_turns(planned) for both in by_work.values() if len(both) == 2 for planned in both)
    if not cells:
        raise UsageError(
            f"No cell is left in both {base} and {new}. See that `exclude` and --only name neither library."
        )
    return dataclasses.replace(study, cells=cells)


def _in_turns(planned: PlannedCell) -> PlannedCell:
    """Counted repeats, windows and energy take no turns, and go."""
    method = dataclasses.replace(
        planned.method, until="decided", repeats=None, counts_first_call=False, windows=None, energy=False
    )
    return dataclasses.replace(planned, method=method)
