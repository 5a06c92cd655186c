"""A claim that a study declares: a sentence, and the test that stands for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cryptobench.study.selector import C, Matcher, Scoped, Selectors


@dataclass(frozen=True, kw_only=True)
class Claim(Scoped):
    """Axes bear a cell's names for them. docs/reference/config.md says what each key means."""

    text: str
    note: str = ""
    source: str = ""
    published: str = ""
    departures: tuple[str, ...] = ()
    metric: str = "time"
    abi: tuple[str, ...] = ()
    needs: Selectors = ()
    for_each: tuple[str, ...] = ()
    most: bool = False
    effect_of: str | None = None

    best: Selectors = ()
    worst: Selectors = ()
    places: int = 1
    order: tuple[Selectors, ...] = ()
    ratio: tuple[Selectors, ...] = ()
    at_least: float | None = None
    at_most: float | None = None
    unit: str | None = None
    unaffected_by_heat: float | None = None
    unaffected_by_time_of_day: float | None = None
    unjudged: str = ""

    def sides(self) -> tuple[Selectors, ...]:
        """The sets of cells that its test names."""
        if extreme := self.best or self.worst:
            return (extreme,)
        return self.order or self.ratio

    def tested(self, cells: Sequence[C]) -> list[C]:
        """Of the cells that it is about, those that its test looks at."""
        sides = self.order or self.ratio
        if not sides:
            return list(cells)
        is_on_a_side = Matcher(selector for side in sides for selector in side)
        return [cell for cell in cells if is_on_a_side(cell)]
