"""When a cell has had enough processes."""

from collections.abc import Sequence

from cryptobench.analysis.estimate import Estimate
from cryptobench.study.method import MIN_PROCESSES

# Stopping at the first narrow interval favours runs of lucky values, and a 95% interval then covers 90%.
_CONFIRMATIONS = 3


def within(values: Sequence[float], precision: float) -> bool:
    if len(values) < MIN_PROCESSES:
        return False
    half_width = Estimate.of(values).half_width
    return half_width is not None and half_width <= precision


def precise_enough(values: Sequence[float], precision: float) -> bool:
    """The interval is narrow enough, and already was three processes ago."""
    return within(values, precision) and within(values[:-_CONFIRMATIONS], precision)
