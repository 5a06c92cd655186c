"""The range and the ticks of an axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from cryptobench.report.figures.charts import Axis
from cryptobench.report.numbers import tick

_TICK_GAP_PT = 5


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool
    start_pt: float
    end_pt: float
    candidates: Sequence[tuple[float, str]]

    def at(self, value: float) -> float:
        """Where a value lies on the canvas. One beyond the axis lies at its end."""
        value = min(max(value, self.low), self.high)
        if self.log:
            share = math.log(value / self.low) / math.log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return self.start_pt + share * (self.end_pt - self.start_pt)

    def ticks(self, extent_pt: Callable[[str], float]) -> list[tuple[float, str]]:
        """Without those whose labels would touch their neighbour's."""
        kept, edge_pt = [], -math.inf
        for value, label in self.candidates:
            half_pt, length_pt = extent_pt(label) / 2, abs(self.end_pt - self.start_pt)
            # A label at either end may be moved inwards to stay on the canvas.
            centre_pt = min(max(abs(self.at(value) - self.start_pt), half_pt - 4), length_pt - half_pt + 4)
            if self.low <= value <= self.high and centre_pt - half_pt >= edge_pt + _TICK_GAP_PT:
                kept.append((value, label))
                edge_pt = centre_pt + half_pt
        return kept


def scale(
    axis: Axis, values: Sequence[float], ends: Sequence[float], start_pt: float, end_pt: float
) -> Scale:
    """Holds the values and their intervals' `ends`. A huge interval is cut, or it would flatten the rest."""
    least, most = min(values), max(values)
    reach = [min(max(end, least / 3), most * (3 if axis.log else 1.5)) for end in ends]
    least, most = min([least, *reach]), max([most, *reach])
    if axis.log:
        pad = max((most / least) ** 0.06, 1.08)
        low, high = least / pad, most * pad
    else:
        least = 0 if axis.from_zero else least
        pad = (most - least) * 0.06 if most - least > abs(most) * 1e-12 else 1
        low, high = (0 if axis.from_zero else least - pad), most + pad
    ticks = axis.ticks or [(value, tick(value)) for value in _round_values(low, high, axis.log)]
    return Scale(low, high, axis.log, start_pt, end_pt, ticks)


def _round_values(low: float, high: float, log: bool) -> list[float]:
    if log and high / low > 8:
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        steps = (1,) if high / low > 1000 else (1, 3) if high / low > 100 else (1, 2, 5)
        return [step * 10.0**decade for decade in decades for step in steps]
    return [float(value) for value in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)]
