"""How long the energy pass takes. `plan` needs this without the code that measures."""

from cryptobench.study.energy_sources import QUIET_S
from cryptobench.study.method import Method

ACCOUNTING_S = 1.1
"""batterystats reads CPU times at most once a second."""
_OVERHEAD_S = 2.0
"""Starting a process, its warm-up, its proof and the dumps."""


def idle_s(window_s: float) -> float:
    return window_s / 2


def resets_history(method: Method) -> bool:
    return method.energy and "batterystats" in method.energy_sources


def duration_s(method: Method) -> float:
    """How long one cell's pass takes on a phone that has every source, without cooling."""
    if not method.energy:
        return 0.0
    each_s = method.energy_window_s + _OVERHEAD_S
    if resets_history(method):
        each_s += 2 * ACCOUNTING_S
    if {"gauge", "meter", "rails"}.intersection(method.energy_sources):
        each_s += idle_s(method.energy_window_s) + 2 * QUIET_S
    return method.energy_repeats * each_s
