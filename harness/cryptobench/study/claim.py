"""A claim that a config declares: a sentence, and the test that stands for it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import model_validator

from cryptobench.study import fields, spelling, units
from cryptobench.study.fields import SCALAR, Many, reader, suggest
from cryptobench.study.metrics import MetricName
from cryptobench.study.selector import AxisName, C, Matcher, Scoped, Selector

_abi = spelling.Vocabulary(
    "ABI", {"arm64-v8a": "arm64 aarch64 ARMv8", "armeabi-v7a": "ARMv7", "x86_64": "amd64 x64"}
)
_quantity = spelling.choice("axis", ("key_bits", "iterations", "aad_bytes", "size"))
_Bound = Annotated[float | None, reader(units.parse_number), SCALAR]


class Claim(Scoped):
    """It has one test: best, worst, order, ratio, unaffected_by_heat, or bounds on an effect."""

    text: fields.Prose
    """The claim in words."""
    note: fields.Prose = ""
    """How the test reads the words, where that is a choice."""
    metric: MetricName = "time"
    """What is compared. Less is better, except for rates."""
    abi: Many[Annotated[str, reader(_abi), suggest(_abi.names)]] = ()
    """The claim is only about devices with this ABI."""
    needs: Many[Selector] = ()
    """The claim is only about devices on which such a cell was measured."""
    for_each: Many[AxisName] = ()
    """Test apart each group of cells that agree on these axes."""
    most: fields.Switch = False
    """It is enough that more than half of the groups pass."""
    effect_of: Annotated[str | None, reader(_quantity), suggest(_quantity.names)] = None
    """Divide each figure by the same cell's at this axis's smallest value, and test the quotients."""

    best: Many[Selector] = ()
    """One of these cells beats all the others."""
    worst: Many[Selector] = ()
    """One of these cells loses to all the others."""
    places: fields.Count = 1
    """For best and worst: it is enough to be among this many."""
    order: tuple[Many[Selector], ...] = ()
    """Every cell of each entry beats every cell of the next."""
    ratio: tuple[Many[Selector], ...] = ()
    """Two entries: the first's best figure, over the second's, lies within the bounds."""
    at_least: _Bound = None
    at_most: _Bound = None
    unaffected_by_heat: Annotated[float | None, reader(units.parse_percent), SCALAR] = None
    """In a sustained run, the rate changes by less than this from the coolest window to the hottest."""

    def sides(self) -> tuple[tuple[Selector, ...], ...]:
        """The sets of cells that its test names."""
        return self.order or self.ratio or tuple(side for side in (self.best, self.worst) if side)

    def tested(self, cells: Sequence[C]) -> list[C]:
        """Of the cells that it is about, those that its test looks at."""
        sides = self.order or self.ratio
        return list(filter(Matcher(s for side in sides for s in side), cells) if sides else cells)

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        bounded = self.at_least is not None or self.at_most is not None
        tests = (self.best, self.worst, self.order, self.ratio or bounded, self.unaffected_by_heat)
        if sum(map(bool, tests)) != 1:
            raise ValueError(
                "a claim has exactly one test: best, worst, order, ratio, unaffected_by_heat or bounds"
            )
        if len(self.order) == 1:
            raise ValueError("order takes two entries or more, the best first")
        if self.ratio and (len(self.ratio) != 2 or not bounded):
            raise ValueError("ratio takes two entries, and at_least or at_most")
        if bounded and not (self.ratio or self.effect_of):
            raise ValueError("at_least and at_most bound a ratio or an effect_of; give one")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("at_least is above at_most")
        return self
