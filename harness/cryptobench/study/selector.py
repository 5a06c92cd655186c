"""Partial cells, which `exclude`, `--only`, tables and claims all use to pick cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from cryptobench.study.catalogue import key_spellings
from cryptobench.study.energy_sources import PUBLISHED_SOURCE

AxisValue = str | int


class HasAlgorithm(Protocol):
    """A cell, or a row of results: anything with the axes as attributes."""

    @property
    def algorithm(self) -> str: ...


C = TypeVar("C", bound=HasAlgorithm)


@dataclass(frozen=True, slots=True)
class Selector:
    allowed: Mapping[str, tuple[AxisValue, ...]]
    """By axis, `study` or `benchmark`. Any value passes on an axis that is not named."""


Selectors = tuple[Selector, ...]
"""They pick a cell if any one of them does."""


@dataclass(frozen=True, kw_only=True)
class Scoped:
    """What tables and claims share."""

    where: Selectors = ()
    """The cells that it is about. Empty for all of its study's."""
    exclude: Selectors = ()
    energy_source: str = PUBLISHED_SOURCE

    def pick(self, cells: Iterable[C]) -> list[C]:
        if self.where:
            cells = filter(Matcher(self.where), cells)
        is_excluded = Matcher(self.exclude)
        return [cell for cell in cells if not is_excluded(cell)]


class Matcher:
    """Whether any of the selectors picks a cell.

    A config may have thousands of selectors and 100,000 cells, so they are not tried in pairs. Each selector
    has a number, and an index gives the numbers that accept a value. The cell is picked if some number is
    left after every axis.
    """

    def __init__(self, selectors: Iterable[Selector]) -> None:
        numbered = list(enumerate(selectors))
        self._everyone = _number_set(number for number, _ in numbered)
        named_axes = {axis for _, selector in numbered for axis in selector.allowed}
        self._accept_anything = {
            axis: _number_set(number for number, selector in numbered if axis not in selector.allowed)
            for axis in named_axes
        }
        numbers: dict[tuple[str, object], list[int]] = defaultdict(list)
        for number, selector in numbered:
            for axis, values in selector.allowed.items():
                for value in values:
                    numbers[axis, value].append(number)
        self._accept_value = {key: _number_set(own) for key, own in numbers.items()}

    def __call__(self, cell: HasAlgorithm) -> bool:
        return self.picking(cell) != _NOBODY

    def picking(self, cell: HasAlgorithm) -> int:
        """The numbers of the selectors that pick the cell, as the bits of an integer."""
        remaining = self._everyone
        for axis, accept_anything in self._accept_anything.items():
            accepting = accept_anything
            for value in _spellings(cell, axis):
                accepting = accepting | self._accept_value.get((axis, value), _NOBODY)
            remaining = remaining & accepting
        return remaining


def _spellings(cell: HasAlgorithm, axis: str) -> Iterable[object]:
    value = getattr(cell, axis)
    if axis == "key_bits" and value is not None:
        return key_spellings(cell.algorithm, value)
    return (value,)


_NOBODY = 0


def _number_set(numbers: Iterable[int]) -> int:
    """A set as the bits of an integer. `|` and `&` work as on `set`, in a time that hardly grows with it."""
    bits = _NOBODY
    for number in numbers:
        bits |= 1 << number
    return bits
