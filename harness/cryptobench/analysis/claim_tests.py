"""A claim's test on each group of its cells. A cell with no figure leaves open only what needs it."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from cryptobench.analysis.evidence import Figures, Quotient
from cryptobench.analysis.grouping import grouped
from cryptobench.store.records import Result
from cryptobench.study.cell import AXES, Cell
from cryptobench.study.claim import Claim
from cryptobench.study.selector import Matcher


@dataclass(frozen=True)
class Finding:
    """What one ratio says of a claim."""

    passed: bool | None
    quotient: Quotient
    slack: float
    """The logarithm of how far the ratio is from failing. Below 0 it is on the wrong side."""
    leans: bool
    """Whether it would pass if it had no noise."""
    doubt: str = ""
    """What leaves it open, if that is not the width of its interval."""
    too_close: tuple[Quotient, ...] = ()
    """Every undecided ratio behind it, its own among them."""


@dataclass(frozen=True)
class Comparison:
    """The test on one group."""

    cells: Sequence[Cell]
    finding: Finding | None = None
    """The one that decides it. None if it has nothing to compare."""
    lacks_cells: bool = False
    """It is open for want of figures, and not for their noise."""
    empty_sides: tuple[int, ...] = ()
    """The entries of the test of which the config has no cell in this group."""

    @property
    def passed(self) -> bool | None:
        return None if self.lacks_cells or not self.finding else self.finding.passed


class _Subject(NamedTuple):
    cell: Cell
    base: Cell | None = None
    """Under `effect_of`, the cell by whose figure its own is divided."""

    @property
    def cells(self) -> list[Result]:
        return cast(list[Result], [cell for cell in self if cell is not None])


def is_unsupported(cell: Cell) -> bool:
    return isinstance(cell, Result) and cell.status == "unsupported"


def within(quotient: Quotient, low: float | None, high: float | None) -> Finding:
    above, below = ("faster", "slower") if quotient.is_rate else ("slower", "faster")
    value = quotient.ratio.value
    findings = []
    if low:
        findings.append(_finding(quotient, low, (above, "same"), math.log(value / low)))
    if high is not None:
        high = max(high, math.ulp(value))
        findings.append(_finding(quotient, high, (below, "same"), math.log(high / value)))
    return all_of(findings) if findings else Finding(True, quotient, math.inf, leans=True)


def all_of(findings: Iterable[Finding]) -> Finding:
    """The clearest that fails, or else the worst that is open, or else the narrowest."""
    findings = list(findings)
    weakest = min(findings, key=lambda it: (it.passed is not False, it.passed is True, it.slack))
    too_close = tuple(quotient for finding in findings for quotient in finding.too_close)
    return replace(weakest, leans=all(finding.leans for finding in findings), too_close=too_close)


def comparisons(claim: Claim, cells: Sequence[Cell], figures: Figures) -> Iterator[Comparison]:
    tests = _Tests(claim, figures)
    subjects = _effects(cells, claim.effect_of) if claim.effect_of else [_Subject(cell) for cell in cells]
    matchers = [Matcher(side) for side in claim.sides()]
    if not matchers:
        yield from map(tests.bounded, subjects)
        return
    for group in grouped(subjects, lambda it: tuple(getattr(it.cell, a) for a in claim.for_each)).values():
        sides = [[subject for subject in group if matches(subject.cell)] for matches in matchers]
        if claim.order:
            finding, lacks_cells = tests.in_order(sides)
        elif claim.ratio:
            finding, lacks_cells = tests.ratio(*sides)
        else:
            finding, lacks_cells = tests.leads(sides[0], [it for it in group if not matchers[0](it.cell)])
        empty = tuple(number for number, side in enumerate(sides) if not side)
        yield Comparison([cell for it in group for cell in it.cells], finding, lacks_cells, empty)


class _Tests:
    """Each gives the finding that decides a group, and whether a lacking figure keeps it open."""

    def __init__(self, claim: Claim, figures: Figures) -> None:
        self._claim, self._figures = claim, figures

    def bounded(self, subject: _Subject) -> Comparison:
        if not self._has(subject):
            return Comparison(subject.cells, lacks_cells=True)
        return Comparison(subject.cells, within(self._own(subject), *self._bounds))

    def ratio(self, top: Sequence[_Subject], bottom: Sequence[_Subject]) -> tuple[Finding | None, bool]:
        tops, bottoms = self._best_first(top), self._best_first(bottom)
        if not tops or not bottoms:
            return None, True
        finding = within(self._quotient(tops[0], bottoms[0]), *self._bounds)
        return finding, bool(self._awaited([*top, *bottom]))

    def in_order(self, sides: Sequence[Sequence[_Subject]]) -> tuple[Finding | None, bool]:
        """Neighbours prove the whole order, and any two refute it."""
        tiers = [tier for tier in map(self._best_first, sides) if tier]
        if len(tiers) < 2:
            return None, True
        findings = [
            finding
            for (first, earlier), (second, later) in itertools.combinations(enumerate(tiers), 2)
            for pair in itertools.product(earlier, later)
            if (finding := self._beats(*pair)).passed is False or second == first + 1
        ]
        finding = all_of(findings)
        is_whole = len(tiers) == len(sides) and not any(map(self._awaited, sides))
        return finding, finding.passed is True and not is_whole

    def leads(self, named: Sequence[_Subject], others: Sequence[_Subject]) -> tuple[Finding | None, bool]:
        """Whether one of the named is among the first `places`, counted from the best or from the worst."""
        places, at_best = self._claim.places, bool(self._claim.best)
        own, rivals = (self._best_first(side)[:: 1 if at_best else -1] for side in (named, others))
        if not own or len(rivals) < places:
            return None, True

        def ahead(one: _Subject, rival: _Subject) -> Finding:
            return self._beats(one, rival, "faster" if at_best else "slower")

        def any_ahead(rival: _Subject) -> Finding:
            return next((it for one in own if (it := ahead(one, rival)).passed), None) or ahead(own[0], rival)

        def refutation(one: _Subject) -> Finding | None:
            lost = (it for rival in rivals if (it := ahead(one, rival)).passed is False)
            return next(itertools.islice(lost, places - 1, None), None)

        by_rival = {rival: any_ahead(rival) for rival in rivals}
        findings = sorted(by_rival.values(), key=lambda it: (it.passed is True, it.slack))
        if findings[places - 1].passed:
            unbeaten = sum(not it.passed for it in findings) + self._awaited(others)
            return findings[places - 1], unbeaten >= places
        if all(map(refutation, own)):
            return refutation(own[0]), len(own) < len(named)
        undecided = next((it for it in findings if it.passed is None), findings[0])
        # The best of several is too likely to lead by luck.
        leans = len(named) == places == 1 and all(it.leans for it in findings) and not self._awaited(others)
        pairs = itertools.product(own, (rival for rival, it in by_rival.items() if not it.passed))
        too_close = tuple(quotient for pair in pairs for quotient in ahead(*pair).too_close)
        return replace(undecided, passed=None, leans=leans, too_close=too_close), False

    @property
    def _bounds(self) -> tuple[float | None, float | None]:
        return self._claim.at_least, self._claim.at_most

    def _has(self, subject: _Subject) -> bool:
        return all(map(self._figures.has, subject.cells))

    def _awaited(self, subjects: Iterable[_Subject]) -> int:
        """How many could yet get a figure. What a device does not support cannot turn a verdict on it."""
        return sum(not self._has(it) and not is_unsupported(it.cell) for it in subjects)

    def _best_first(self, subjects: Iterable[_Subject]) -> list[_Subject]:
        def value(subject: _Subject) -> float:
            own, *base = map(self._figures.value, subject.cells)
            return own / math.prod(base)

        return sorted(filter(self._has, subjects), key=value, reverse=self._figures.is_rate)

    def _own(self, subject: _Subject) -> Quotient:
        return self._figures.quotient(*subject.cells) if subject.base else self._figures.alone(*subject.cells)

    def _quotient(self, top: _Subject, bottom: _Subject) -> Quotient:
        if top.base:
            return self._own(top).over(self._own(bottom))
        return self._figures.quotient(*top.cells, *bottom.cells)

    def _beats(self, one: _Subject, other: _Subject, wanted: str = "faster") -> Finding:
        quotient = self._quotient(one, other)
        sign = 1 if (wanted == "faster") == quotient.is_rate else -1
        return _finding(quotient, 1, (wanted,), sign * math.log(quotient.ratio.value))


def _finding(quotient: Quotient, bound: float, wanted: Sequence[str], slack: float) -> Finding:
    verdict, noiseless = quotient.against(bound), quotient.at_face_value.against(bound)
    passed = None if verdict.outcome == "undecided" else verdict.outcome in wanted
    doubt = noiseless.reason or (verdict.reason if quotient.ratio.low is None else None)
    leans = bool(passed) or noiseless.outcome in wanted
    if passed is None:
        return Finding(None, quotient, slack, leans, doubt or "", too_close=(quotient,))
    return Finding(passed, quotient, slack, leans)


def _effects(cells: Sequence[Cell], axis: str) -> list[_Subject]:
    """Each cell with the same one at the smallest value of the axis that the device supports."""
    others = [other for other in AXES if other != axis]
    subjects = []
    for alike in grouped(cells, lambda cell: tuple(getattr(cell, other) for other in others)).values():
        base, *rest = sorted(alike, key=lambda cell: (is_unsupported(cell), getattr(cell, axis) or 0))
        subjects += [_Subject(cell, base) for cell in rest]
    return subjects
