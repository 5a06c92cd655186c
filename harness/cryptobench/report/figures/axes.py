"""The range and the ticks of an axis."""

import math
from collections.abc import Sequence

from matplotlib.axis import Axis as DrawnAxis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from cryptobench.report.figures.charts import Axis
from cryptobench.report.numbers import tick


def limits(axis: Axis, values: Sequence[float], ends: Sequence[float]) -> tuple[float, float]:
    """They hold the values and their intervals' `ends`. A huge interval is cut, to flatten nothing."""
    least, most = min([*values, *axis.holds]), max([*values, *axis.holds])
    reach = [min(max(end, least / 3), most * (3 if axis.log else 1.5)) for end in ends]
    least, most = min([least, *reach]), max([most, *reach])
    if axis.log:
        factor = max((most / least) ** 0.06, 1.08)
        return least / factor, most * factor
    least = 0 if axis.from_zero else least
    pad = (most - least) * 0.06 if most - least > abs(most) * 1e-12 else 1
    return (0 if axis.from_zero else least - pad), most + pad


def set_ticks(drawn: DrawnAxis, axis: Axis, low: float, high: float, room_chars: int) -> None:
    """`room_chars` is the axis's length, in characters of a label."""
    drawn.set_minor_locator(NullLocator())
    if axis.ticks:
        kept = _spaced(axis, low, high, room_chars)
        drawn.set_ticks([value for value, _ in kept], [label for _, label in kept])
        return

    most_ticks = max(2, min(6, room_chars // (len(tick(float(f"{high:.1e}"))) + 3)))
    if axis.log and high / low > 8:
        steps = (1.0,) if high / low > 100 else (1.0, 3.0)
        drawn.set_major_locator(LogLocator(subs=steps, numticks=most_ticks + 3 if steps[1:] else most_ticks))
    else:
        drawn.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]))
    drawn.set_major_formatter(FuncFormatter(lambda value, _: tick(value)))


def _spaced(axis: Axis, low: float, high: float, room_chars: int) -> list[tuple[float, str]]:
    """Without the ticks whose labels would touch their neighbour's."""
    kept, edge = [], -math.inf
    for value, label in axis.ticks:
        if not low <= value <= high:
            continue
        share = math.log(value / low) / math.log(high / low) if axis.log else (value - low) / (high - low)
        if share * room_chars - len(label) / 2 >= edge + 1:
            kept.append((value, label))
            edge = share * room_chars + len(label) / 2
    return kept
