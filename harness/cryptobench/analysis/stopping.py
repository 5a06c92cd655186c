"""When a cell has had enough processes."""

import math
from collections.abc import Sequence

from cryptobench.analysis.estimate import Estimate
from cryptobench.study.method import MIN_PROCESSES

# Stopping at the first narrow interval favours runs of lucky values, and a 95% interval then covers 90%.
_CONFIRMATIONS = 3
_LEAST_TO_GIVE_UP = 5
_GIVE_UP_FACTOR = 1.5


def within(values: Sequence[float], precision: float) -> bool:
    if len(values) < MIN_PROCESSES:
        return False
    half_width = Estimate.of(values).half_width
    return half_width is not None and half_width <= precision


def precise_enough(values: Sequence[float], precision: float) -> bool:
    """The interval is narrow enough, and already was three processes ago."""
    return within(values, precision) and within(values[:-_CONFIRMATIONS], precision)


def out_of_reach(values: Sequence[float], precision: float, most_processes: float) -> bool:
    """Whether the interval would still be far too wide after all the processes that there is time for."""
    log_sd = Estimate.of(values).log_sd
    if len(values) < _LEAST_TO_GIVE_UP or log_sd is None or math.isinf(most_processes):
        return False
    last_half_width = Estimate(1.0, int(most_processes), log_sd).half_width or 0
    return last_half_width > _GIVE_UP_FACTOR * precision
