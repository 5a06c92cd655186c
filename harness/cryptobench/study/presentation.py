"""A study's declared tables, claims and citations, and the JSON in which the store keeps them.

The JSON holds settled values and is read back unchecked, so a stored run does not depend on today's rules.
A field that is added later needs a default.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Self, TypeVar

from cryptobench.study.cell import AXES, Cell
from cryptobench.study.claim import Claim
from cryptobench.study.metrics import MetricInUnit, Workload
from cryptobench.study.selector import Scoped, Selector, Selectors
from cryptobench.study.table import TableLayout, ValueLabel

S = TypeVar("S", bound=Scoped)
_Stored = dict[str, Any]
_CLAIMED_AXES = ("study", "benchmark", *(axis for axis in AXES if axis != "input"))
"""An input's path is the measuring machine's own."""


@dataclass(frozen=True, kw_only=True)
class ClaimedCell(Cell):
    study: str
    benchmark: str


def claimed_key(cell: object) -> tuple[object, ...]:
    """The same for a cell that a claim is about and for its result."""
    return tuple(getattr(cell, axis) for axis in _CLAIMED_AXES)


def claimed_columns(cells: Iterable[object]) -> dict[str, list[object]]:
    columns = zip(*dict.fromkeys(map(claimed_key, cells)), strict=True)
    by_axis = zip(_CLAIMED_AXES, columns, strict=False)
    return {axis: list(values) for axis, values in by_axis if any(it is not None for it in values)}


@dataclass(frozen=True)
class Declared(Generic[S]):
    spec: S
    study: str
    scope: tuple[str, ...]
    """The studies whose cells it may use: its own, and those that its file includes."""
    cells: int
    """How many cells it covers in the whole study, before any --only."""


@dataclass(frozen=True)
class Presentation:
    tables: Sequence[Declared[TableLayout]] = ()
    claims: Sequence[Declared[Claim]] = ()
    citations: Mapping[str, str] = field(default_factory=dict)
    """By study."""
    claimed: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The cells that the claims are about, before any --only, so that a verdict can name what a run lacks."""

    def claimed_cells(self) -> list[ClaimedCell]:
        columns = {axis: values for axis, values in self.claimed.items() if axis in _CLAIMED_AXES}
        rows = zip(*columns.values(), strict=True)
        return [ClaimedCell(**dict(zip(columns, row, strict=True))) for row in rows]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(
            tables=declarations(stored.get("tables", ()), _table),
            claims=declarations(stored.get("claims", ()), _claim),
            citations=stored.get("citations", {}),
            claimed=stored.get("claimed", {}),
        )


def declarations(entries: Sequence[_Stored], read_spec: Callable[[_Stored], S]) -> list[Declared[S]]:
    return [
        Declared(read_spec(entry["spec"]), entry["study"], tuple(entry["scope"]), entry["cells"])
        for entry in entries
    ]


def _table(stored: _Stored) -> TableLayout:
    values = _with_tuples(stored)
    for key in ("where", "exclude"):
        values[key] = _selectors(stored[key])
    values["measures"] = tuple(MetricInUnit(*measure) for measure in stored["measures"])
    values["labels"] = tuple(ValueLabel(*label) for label in stored["labels"])
    if stored["workload"]:
        values["workload"] = Workload(**_with_tuples(stored["workload"]))
    return TableLayout(**values)


def _claim(stored: _Stored) -> Claim:
    values = _with_tuples(stored)
    for key in ("where", "exclude", "needs", "best", "worst"):
        values[key] = _selectors(stored[key])
    for key in ("order", "ratio"):
        values[key] = tuple(_selectors(side) for side in stored[key])
    return Claim(**values)


def _selectors(stored: Sequence[_Stored]) -> Selectors:
    return tuple(Selector(_with_tuples(selector["allowed"])) for selector in stored)


def _with_tuples(stored: _Stored) -> _Stored:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
