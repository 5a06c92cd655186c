"""How long the energy pass takes. `plan` needs this without the code that measures."""

from cryptobench.study.energy_sources import QUIET_S
from cryptobench.study.method import Method

WINDOW_S = {"rails": 2.0, "batterystats": 2.0, "meter": 8.0, "gauge": 20.0}
"""What each source needs. Rails are read ten times a second, a meter's log may have one row a second, and a
gauge lags by several seconds."""
LEAST_WINDOWS, MOST_WINDOWS = 3, 5
PUBLISHED_WINDOW_S, PUBLISHED_WINDOWS = 20.0, 3
"""Under `--as-published`, where nothing depends on what was measured."""
_OVERHEAD_S = 1.0
"""Starting a process, its warm-up, its proof and the dumps."""


def idle_s(window_s: float) -> float:
    return window_s / 2


def duration_s(method: Method) -> float:
    """How long one cell's pass takes on a phone on its cable, where the gauge is mute, without cooling."""
    if not method.energy:
        return 0.0
    sources = set(method.energy_sources) - {"gauge"} or {"gauge"}
    window_s = method.energy_window_s or max(WINDOW_S[source] for source in sources)
    each_s = window_s + _OVERHEAD_S + (1.0 if sources == {"batterystats"} else idle_s(window_s))
    if "meter" in sources:
        each_s += 2 * QUIET_S
    return (method.energy_repeats or LEAST_WINDOWS) * each_s
