"""Finding a run's energy windows in a power meter's log, whose clock has nothing to do with ours.

The meter sees each window as a step up and a step down, with quiet on both sides. The log is slid along until
those steps meet the windows, and the match counts only if no other position does as well.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cryptobench.sensors.gauge import LEAST_RISE
from cryptobench.sensors.meter_fields import Numbers
from cryptobench.sensors.meter_log import MeterLog
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.study.energy_sources import QUIET_S

_GRID_S = 0.05
_LONGEST_S = 14 * 86_400
_CANDIDATES = 8
_SLACK_S, _DRIFT = 0.6, 100e-6
"""How far a window may lie from its place: ADB's delay, and the share by which two clocks run apart."""
_LONGEST_GAP_S = 1.1
_LEAST_STEP = 0.4
"""Of the added power. A meter that gives two means a second blurs a step by so much."""
_LEAST_OVER_NOISE = 4
_PARTS = 5
"""A rest or a window is cut into so many parts, to see how steady it is."""


@dataclass(frozen=True, kw_only=True)
class MeterWindow:
    """Times are on the workstation's clock."""

    start_s: float
    length_s: float
    rest_start_s: float
    rest_s: float


def added_watts(log: MeterLog, windows: Sequence[MeterWindow]) -> list[float | Unavailable] | Unavailable:
    """For each window, its mean power over that of its rest. Unavailable if the log cannot be lined up."""
    first_s = min(window.rest_start_s for window in windows)
    last_s = max(window.start_s + window.length_s for window in windows)
    if max(log.at_s[-1], last_s - first_s) > _LONGEST_S:
        return Unavailable("the log or the run lasts over two weeks; check the unit of the log's time")
    # However long the run, no window may reach its neighbour's place.
    slack_s = _SLACK_S + min(_DRIFT * (last_s - first_s), min(window.length_s for window in windows) / 4)
    tries = [
        [_find(log, window, offset_s, slack_s) for window in windows]
        for offset_s in _likely_offsets(log, windows, first_s, last_s, slack_s)
    ]
    best, *others = sorted(tries, key=_found, reverse=True)
    if _found(best) <= len(windows) / 2:
        return Unavailable(
            f"at best, the log shows {_found(best)} of the run's {len(windows)} windows. "
            "It must be of this run and this device, and cover all of its energy windows"
        )
    if others and _found(others[0]) == _found(best):
        return Unavailable(
            "the windows fit the log in more than one place. It must cover all the energy windows of one run"
        )
    return best


def _found(watts: Sequence[float | Unavailable]) -> int:
    return sum(not isinstance(each, Unavailable) for each in watts)


def _likely_offsets(
    log: MeterLog, windows: Sequence[MeterWindow], first_s: float, last_s: float, slack_s: float
) -> list[float]:
    """What to add to our times to get the log's, at the highest peaks of the two's correlation."""
    from scipy.signal import correlate

    shape = np.zeros(round((last_s - first_s + QUIET_S) / _GRID_S) + 2)

    def weigh(start_s: float, length_s: float, weight: float) -> None:
        first = max(round((start_s - first_s) / _GRID_S), 0)
        count = max(round(length_s / _GRID_S), 1)
        shape[first : first + count] += weight / count

    for window in windows:
        end_s = window.start_s + window.length_s
        weigh(window.start_s, window.length_s, 1)
        weigh(window.rest_start_s, window.rest_s, -1)
        for quiet_s, busy_s in ((window.start_s - QUIET_S, window.start_s), (end_s, end_s - QUIET_S)):
            weigh(quiet_s, QUIET_S, -0.5)
            weigh(busy_s, QUIET_S, 0.5)

    grid_s = np.arange(0, log.at_s[-1], _GRID_S, dtype=np.float64)
    power_w = log.joules(grid_s, grid_s + _GRID_S) / _GRID_S
    scores = correlate(power_w - np.median(power_w), shape, method="fft")
    apart = round(2.5 * slack_s / _GRID_S)
    offsets: list[float] = []
    while len(offsets) < _CANDIDATES and np.isfinite(scores[peak := int(scores.argmax())]):
        offsets.append((peak - len(shape) + 1) * _GRID_S - first_s)
        scores[max(peak - apart, 0) : peak + apart + 1] = -np.inf
    return offsets


def _find(log: MeterLog, window: MeterWindow, offset_s: float, slack_s: float) -> float | Unavailable:
    def watts(start_s: Numbers | float, length_s: float) -> Numbers:
        return log.joules(start_s, start_s + length_s) / length_s

    starts_s = window.start_s + offset_s + np.arange(-slack_s, slack_s, _GRID_S / 5)
    ends_s = starts_s + window.length_s
    rises_w = watts(starts_s, QUIET_S) - watts(starts_s - QUIET_S, QUIET_S)
    falls_w = watts(ends_s - QUIET_S, QUIET_S) - watts(ends_s, QUIET_S)
    best = int((rises_w + falls_w).argmax())

    # The first half of the rest still has the warm-up's heat and clock.
    rest_s = window.rest_s / 2
    rest_start_s = starts_s[best] + window.rest_start_s - window.start_s + rest_s
    if not log.covers(rest_start_s, ends_s[best] + QUIET_S, _LONGEST_GAP_S):
        return Unavailable("the meter's log lacks a part of this window")
    rest_w = float(watts(rest_start_s, rest_s))
    # Half of each quiet is counted in, so that the steps' blur loses nothing.
    wider_s = window.length_s + QUIET_S
    added_w = (float(watts(starts_s[best] - QUIET_S / 2, wider_s)) - rest_w) * wider_s / window.length_s

    parts_s = rest_start_s + rest_s * np.arange(_PARTS, dtype=np.float64) / _PARTS
    noise_w = float(watts(parts_s, rest_s / _PARTS).std(ddof=1))
    if rest_w <= 0 or added_w <= max(LEAST_RISE * rest_w, _LEAST_OVER_NOISE * noise_w):
        return Unavailable("the meter shows no clear rise from the rest to the window")
    if min(rises_w[best], falls_w[best]) < _LEAST_STEP * added_w:
        return Unavailable("the meter shows no step where this window starts or ends")

    # Two short bursts, such as a warm-up and a part of the true window, have the same steps.
    parts = min(max(int(window.length_s / _LONGEST_GAP_S), 1), _PARTS)
    part_s = window.length_s / parts
    least_w = float(watts(starts_s[best] + part_s * np.arange(parts, dtype=np.float64), part_s).min())
    if least_w - rest_w < _LEAST_STEP * added_w:
        return Unavailable("the meter shows a pause within this window")
    return added_w
