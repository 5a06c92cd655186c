"""The range and the ticks of an axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from cryptobench.report.figures.charts import Axis
from cryptobench.report.numbers import tick


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        """How far along the axis a value lies."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def thinned(self, length_pt: float, extent_pt: Callable[[str], float]) -> "Scale":
        """Without the ticks whose labels would touch their neighbour's."""
        kept, edge_pt = [], -math.inf
        for value, label in self.ticks:
            centre_pt, half_pt = self.share(value) * length_pt, extent_pt(label) / 2
            if centre_pt - half_pt >= edge_pt + 5:
                kept.append((value, label))
                edge_pt = centre_pt + half_pt
        return Scale(self.low, self.high, self.log, kept)


def scale(axis: Axis, values: Sequence[float], ends: Sequence[float] = ()) -> Scale:
    """Holds the values and their intervals' `ends`. A huge interval is cut, or it would flatten the rest."""
    least, most = min(values), max(values)
    reach = [end for end in ends if least / 3 <= end <= most * (3 if axis.log else 1.5)]
    least, most = min([least, *reach]), max([most, *reach])
    if axis.log:
        pad = max((most / least) ** 0.06, 1.08)
        low, high = least / pad, most * pad
    else:
        least = 0 if axis.from_zero else least
        pad = (most - least) * 0.06 or abs(most) * 0.05 or 1
        low, high = (0 if axis.from_zero else least - pad), most + pad
    ticks = axis.ticks or [(value, tick(value)) for value in _round_values(low, high, axis.log)]
    return Scale(low, high, axis.log, [(value, label) for value, label in ticks if low <= value <= high])


def _round_values(low: float, high: float, log: bool) -> list[float]:
    if log and high / low > 8:
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        steps = (1,) if high / low > 1000 else (1, 3) if high / low > 100 else (1, 2, 5)
        return [step * 10.0**decade for decade in decades for step in steps]
    return [float(value) for value in MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)]
