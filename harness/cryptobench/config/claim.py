"""A claim that a config declares: a sentence, and the test that stands for it."""

from typing import Annotated, Self

from pydantic import model_validator

from cryptobench.config import fields, spelling, units
from cryptobench.config.axes import AxisKey, SelectorBlock, axis_of, settle_selectors
from cryptobench.config.fields import SCALAR, Many, reader, suggest
from cryptobench.config.scoped import ScopedBlock
from cryptobench.study.claim import Claim
from cryptobench.study.metrics import METRICS

_quantity = spelling.choice(
    "axis", ("key_bits", "iterations", "aad_bytes", "size", "memory", "lanes", "chunk")
)
_Bound = Annotated[float | None, reader(units.parse_number), SCALAR]


class ClaimBlock(ScopedBlock):
    """It has one test, such as best, order or ratio, or says why it is left unjudged."""

    text: fields.Prose
    """The claim in words."""
    note: fields.Prose = ""
    """How the test reads the words, where that is a choice."""
    source: fields.Prose = ""
    """The paper's section or table that makes the claim."""
    published: fields.Prose = ""
    """The paper's own figure for it, in words."""
    departures: Many[fields.Prose] = ()
    """Where this study departs from the paper in a way that bears on the claim. One sentence each."""
    metric: fields.MetricName = "time"
    """What is compared. Less is better, except for rates."""
    abi: Many[Annotated[str, reader(spelling.abi), suggest(spelling.abi.names)]] = ()
    """The claim is only about devices with this ABI."""
    needs: Many[SelectorBlock] = ()
    """The claim is only about devices on which such a cell was measured."""
    for_each: Many[AxisKey] = ()
    """Test apart each group of cells that agree on these axes."""
    most: fields.Switch = False
    """It is enough that more than half of the groups pass."""
    effect_of: Annotated[str | None, reader(_quantity), suggest(_quantity.names)] = None
    """Divide each value by the same cell's at this axis's smallest value, and test the quotients."""

    best: Many[SelectorBlock] = ()
    """One of these cells beats all the others."""
    worst: Many[SelectorBlock] = ()
    """One of these cells loses to all the others."""
    places: fields.Count = 1
    """For best and worst: it is enough to be among this many."""
    order: tuple[Many[SelectorBlock], ...] = ()
    """Every cell of each entry beats every cell of the next."""
    ratio: tuple[Many[SelectorBlock], ...] = ()
    """Two entries: the first's best value, over the second's, lies within the bounds."""
    at_least: _Bound = None
    at_most: _Bound = None
    unit: Annotated[fields.UnitName | None, SCALAR] = None
    """With it, at_least and at_most bound the figures themselves."""
    unaffected_by_heat: Annotated[float | None, reader(units.parse_percent), SCALAR] = None
    """In a sustained run, the rate changes by less than this from the coolest window to the hottest."""
    unaffected_by_time_of_day: Annotated[float | None, reader(units.parse_percent), SCALAR] = None
    """Over this and earlier runs, morning, afternoon and night differ by less than this."""
    unjudged: fields.Prose = ""
    """Why no test can stand for the claim. The report lists it with this reason."""

    def settled(self) -> Claim:
        return Claim(
            where=settle_selectors(self.where),
            exclude=settle_selectors(self.exclude),
            energy_source=self.energy_source,
            text=self.text,
            note=self.note,
            source=self.source,
            published=self.published,
            departures=self.departures,
            metric=self.metric,
            abi=self.abi,
            needs=settle_selectors(self.needs),
            for_each=tuple(map(axis_of, self.for_each)),
            most=self.most,
            effect_of=axis_of(self.effect_of) if self.effect_of else None,
            best=settle_selectors(self.best),
            worst=settle_selectors(self.worst),
            places=self.places,
            order=tuple(map(settle_selectors, self.order)),
            ratio=tuple(map(settle_selectors, self.ratio)),
            at_least=self.at_least,
            at_most=self.at_most,
            unit=self.unit,
            unaffected_by_heat=self.unaffected_by_heat,
            unaffected_by_time_of_day=self.unaffected_by_time_of_day,
            unjudged=self.unjudged,
        )

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        bounded = self.at_least is not None or self.at_most is not None
        tests = (
            self.best, self.worst, self.order, self.ratio or bounded, self.unaffected_by_heat,
            self.unaffected_by_time_of_day, self.unjudged,
        )  # fmt: skip
        if len([test for test in tests if test]) != 1:
            raise ValueError(
                "a claim has exactly one test: best, worst, order, ratio, unaffected_by_heat, "
                "unaffected_by_time_of_day, unjudged or bounds"
            )
        if len(self.order) == 1:
            raise ValueError("order takes two entries or more, the best first")
        if self.ratio and (len(self.ratio) != 2 or not bounded):
            raise ValueError("ratio takes two entries, and at_least or at_most")
        if bounded and not (self.ratio or self.effect_of or self.unit):
            raise ValueError(
                "at_least and at_most bound a ratio or an effect_of, or figures in a unit; give one"
            )
        if self.unit and (self.ratio or self.effect_of or not bounded):
            raise ValueError("unit goes with at_least or at_most, and without ratio or effect_of")
        if self.unit and self.unit not in (known := METRICS[self.metric].units):
            raise ValueError(f"{self.metric} is given in {spelling.either(known)}, not {self.unit}")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("at_least is above at_most")
        return self
