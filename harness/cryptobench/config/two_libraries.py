"""A config as `versus` runs it: every cell in two libraries."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cryptobench.config.known_libraries import also_knowing, read_library
from cryptobench.config.load import load_study
from cryptobench.errors import UsageError
from cryptobench.study.study import PlannedCell, Study


def load_for_versus(config: str, base: str, new: str, *, only: Sequence[str] = ()) -> Study:
    """Each cell comes twice, the base's first. A cell that `exclude` takes from one library goes in both."""
    study = load_study(config, only=only, rivals=(base, new))
    with also_knowing(study.own_libraries), contextlib.suppress(ValueError):  # Then no pair is left.
        base = read_library(base)
    by_work: dict[object, list[PlannedCell]] = defaultdict(list)
    for planned in study.cells:
        by_work[planned.study, planned.benchmark, planned.cell.in_any_library].append(planned)
    cells = tuple(_in_turns(it) for alike in by_work.values() for it in _pairs(alike, base))
    if not cells:
        raise UsageError(
            f"No cell is left in both {base} and {new}. See that `exclude` and --only name neither library."
        )
    return dataclasses.replace(study, cells=cells)


def _pairs(alike: Sequence[PlannedCell], base: str) -> Iterator[PlannedCell]:
    """Several functions may be the same as one algorithm. Each pair then gets a benchmark of its own."""
    functions: list[str | None] = list(dict.fromkeys(it.cell.function for it in alike if it.cell.function))
    for function in functions or [None]:
        both = [it for it in alike if it.cell.function in (function, None)]
        for planned in sorted(both, key=lambda it: it.cell.library != base) if len(both) == 2 else ():
            name = f"{planned.benchmark}, {function}" if functions[1:] else planned.benchmark
            yield dataclasses.replace(planned, benchmark=name)


def _in_turns(planned: PlannedCell) -> PlannedCell:
    """Counted repeats, windows and energy take no turns, and go."""
    method = dataclasses.replace(
        planned.method, until="decided", repeats=None, counts_first_call=False, windows=None, energy=False
    )
    return dataclasses.replace(planned, method=method)
