"""What a claim's verdict covers, and what of the claim it does not."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from cryptobench.analysis.claim_tests import Comparison, is_unsupported
from cryptobench.analysis.claims import JudgedClaim
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content.labels import NAMED_AXES, Labels, telling
from cryptobench.study.cell import Cell
from cryptobench.study.selector import Matcher, Selectors
from cryptobench.text import counted

_MOST_NAMED = 4


@dataclass(frozen=True)
class Scope:
    judged: JudgedClaim
    labels: Labels

    @cached_property
    def _measured(self) -> list[Cell]:
        """The cells that the verdict rests on."""
        judged = self.judged
        assert judged.figures
        found = [it for it in judged.comparisons if it.finding]
        used = [it for it in found if not it.lacks_cells] or found
        return distinct(cell for it in used for cell in it.cells if judged.figures.has(cell))

    def covered(self) -> Iterator[str]:
        claim, cells = self.judged.claim, self._measured
        axes = [*claim.for_each, claim.effect_of, "size_bytes"]
        if not claim.sides():
            axes = [*(axis for axis in ("library", "algorithm") if axis in telling(self.judged.cells)), *axes]
        for axis in distinct(axes):
            if axis in NAMED_AXES and axis != "accel" and (values := self.labels.values(axis, cells)):
                yield values
        if named := claim.best or claim.worst:
            rivals = list(itertools.filterfalse(Matcher(named), cells))
            axis = next(iter(_axes_of(named)), "algorithm")
            yield f"against {self.labels.values(axis, rivals) or counted(len(rivals), 'other')}"
        yield counted(len(cells), "cell")

    def gaps(self) -> Iterator[str]:
        judged = self.judged
        unsupported = [cell for cell in judged.cells if is_unsupported(cell)]
        if lacking := [*self._names(self.lacking), *self._never_planned()]:
            yield f"not measured: {_some(lacking)}"
        if judged.unknown_cells:
            yield f"{judged.unknown_cells:,} more not in the run"
        if unsupported:
            yield f"unsupported: {_some(self._names(unsupported))}"

    @cached_property
    def lacking(self) -> list[Cell]:
        figures = self.judged.figures
        assert figures
        return [cell for cell in self.judged.cells if not figures.has(cell) and not is_unsupported(cell)]

    def _names(self, cells: Sequence[Cell]) -> list[str]:
        """As few and as short as name exactly these among the claim's cells."""
        everything, left, names = self.judged.cells, set(cells), []
        among, axes = set(cells), telling(everything) or ["algorithm"]
        for chosen in itertools.chain(*(itertools.combinations(axes, n) for n in (1, 2)), [tuple(axes)]):
            if not left:
                break
            groups = grouped(everything, partial(_values, axes=chosen))
            for key, own in groups.items():
                is_nameable = None not in key or len(chosen) == len(axes)
                if is_nameable and among.issuperset(own) and not left.isdisjoint(own):
                    names.append(self._name(own[0], chosen))
                    left.difference_update(own)
        return distinct(names)

    def _name(self, cell: Cell, axes: Sequence[str]) -> str:
        what = self.labels.cell(cell, [axis for axis in axes if axis != "size_bytes"])
        size = self.labels.cell(cell, [axis for axis in axes if axis == "size_bytes"])
        return " at ".join(filter(None, [what.replace(", ", " "), size]))

    def _never_planned(self) -> list[str]:
        """The sides of which the config has no cell in some group."""
        claim, names = self.judged.claim, []
        for comparison in self.judged.comparisons:
            group = self.labels.cell(comparison.cells[0], claim.for_each)
            sides = [self._side(claim.sides()[number]) for number in comparison.empty_sides]
            if not sides and self._has_no_rival(comparison):
                sides = ["any rival"]
            names += [" at ".join(filter(None, [side, group])) for side in sides]
        return names

    def _has_no_rival(self, comparison: Comparison) -> bool:
        claim = self.judged.claim
        named = claim.best or claim.worst
        return bool(named) and sum(not it for it in map(Matcher(named), comparison.cells)) < claim.places

    def _side(self, side: Selectors) -> str:
        axis = next(iter(_axes_of(side)), "")
        values = distinct(value for selector in side for value in selector.allowed.get(axis, ()))
        return " or ".join(self.labels.value(axis, value) for value in values) or "one side"


def _values(cell: Cell, axes: Sequence[str]) -> tuple[object, ...]:
    return tuple(getattr(cell, axis) for axis in axes)


def _axes_of(side: Selectors) -> list[str]:
    return [axis for axis in NAMED_AXES if any(axis in selector.allowed for selector in side)]


def _some(names: Sequence[str]) -> str:
    return numbers.listed(names, _MOST_NAMED)
