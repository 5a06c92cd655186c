"""A config after loading: its cells and what goes with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cryptobench.study.cell import Cell
from cryptobench.study.libraries import Library, library
from cryptobench.study.method import Controls, Method
from cryptobench.study.power import PhonePower
from cryptobench.study.presentation import Presentation


@dataclass(frozen=True, slots=True)
class PlannedCell:
    """A cell, the benchmark that asks for it, and how to measure it. Unique within a study."""

    study: str
    benchmark: str
    cell: Cell
    method: Method
    own_library: Library | None = None
    """The record of the cell's library, if that is one of the config's own."""

    @property
    def library(self) -> Library:
        return self.own_library or library(self.cell.library)


@dataclass(frozen=True, kw_only=True)
class Study:
    name: str
    cells: tuple[PlannedCell, ...]
    devices: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    adb_servers: tuple[str, ...] = ()
    controls: Controls = field(default_factory=Controls)
    power: Mapping[str, PhonePower] = field(default_factory=dict)
    """By serial or device id."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """The text of the config and of all that it includes, by file name."""
    presentation: str = "{}"
    """The declared tables, claims and citations, as the JSON that `study.presentation` reads."""

    @property
    def has_claims(self) -> bool:
        return bool(Presentation.from_json(self.presentation).claims)

    @property
    def own_libraries(self) -> dict[str, Library]:
        """Those of the config's `libraries` that have a cell."""
        return {planned.cell.library: planned.own_library for planned in self.cells if planned.own_library}
