"""A fuel gauge's raw readings, turned into the power that a load added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

from cryptobench.sensors import units
from cryptobench.sensors.unavailable import Unavailable

LEAST_RISE = 0.02
"""A load that adds less than this share of the power at rest cannot be told from noise."""
_LEAST_IDLE, _LEAST_LOADED = 2, 3
_STEADY = 0.2
_ODD_BY, _MOST_ODD = 0.9, 0.2
"""A reading is odd if it is off by so much of the current under load, and at most this share of them are."""
_HELPER_LINE = re.compile(r"gauge (\d{1,20}) (-?\d{1,20}) (-?\d{1,20})")
_CHARGING_OR_FULL = ("2", "5")
CHARGED = Unavailable("the phone was charging")


class Point(NamedTuple):
    at_ns: int
    current_raw: int
    voltage_v: float


@dataclass(frozen=True)
class Scale:
    """One phone's unit and sign. Android asks for µA, negative on battery, and vendors do as they please."""

    counts_per_amp: int
    sign: int

    def amps(self, point: Point) -> float:
        """Out of the battery."""
        return self.sign * point.current_raw / self.counts_per_amp

    def watts(self, point: Point) -> float:
        return self.amps(point) * point.voltage_v

    def __str__(self) -> str:
        unit = "mA" if self.counts_per_amp == 1000 else "µA"
        return f"{unit}, {'positive' if self.sign > 0 else 'negative'} on battery"


@dataclass(frozen=True)
class Draw:
    """Over and above the idle phone's."""

    current_a: float
    power_w: float
    steady: bool


def parse_points(lines: Sequence[str], voltage_v: float) -> list[Point] | Unavailable:
    """What the power helper printed. Other lines are skipped."""
    found = [match for line in lines if (match := _HELPER_LINE.fullmatch(line.strip()))]
    if any(match[3] in _CHARGING_OR_FULL for match in found):
        return CHARGED
    return [Point(int(match[1]), int(match[2]), voltage_v) for match in found]


def settle(loaded: Sequence[Point]) -> Scale | Unavailable:
    """From readings under load on battery, when the current is large and its direction is known."""
    if len(loaded) < _LEAST_LOADED:
        return _too_few(loaded, "under load")
    usual = median(point.current_raw for point in loaded)
    counts = units.counts_per_amp(usual, discharging=True)
    return counts if isinstance(counts, Unavailable) else Scale(counts, 1 if usual > 0 else -1)


def added_draw(idle: Sequence[Point], loaded: Sequence[Point], scale: Scale) -> Draw | Unavailable:
    if len(loaded) < _LEAST_LOADED:
        return _too_few(loaded, "under load")
    if len(idle) < _LEAST_IDLE:
        return _too_few(idle, "at rest")
    # A gauge at rest reads a little the wrong way now and then, so the median tells the direction.
    idle_a, loaded_a = (median(map(scale.amps, points)) for points in (idle, loaded))
    if min(idle_a, loaded_a) < 0:
        return Unavailable("the current changed direction, so the phone was charging")
    if not (idle_a and loaded_a):
        return Unavailable("the gauge read no current at all, which a running phone cannot draw")
    idle, loaded = (_without_odd(points, scale, _ODD_BY * loaded_a) for points in (idle, loaded))

    def watts(points: Sequence[Point]) -> float:
        return fmean(map(scale.watts, points))

    power_w = watts(loaded) - watts(idle)
    current_a = fmean(map(scale.amps, loaded)) - fmean(map(scale.amps, idle))
    if power_w <= LEAST_RISE * watts(idle) or current_a <= 0:
        return Unavailable("the gauge read no more under load than at rest; it may need a longer window")
    # A slow gauge is still on its way when the span ends, and another app's burst looks the same.
    drift_w = max(abs(watts(it[: len(it) // 2]) - watts(it[len(it) // 2 :])) for it in (idle, loaded))
    return Draw(current_a, power_w, steady=drift_w <= _STEADY * power_w)


def _without_odd(points: Sequence[Point], scale: Scale, by_a: float) -> Sequence[Point]:
    """Readings that are many are no glitch. They stay, and show as drift."""
    usual_a = median(map(scale.amps, points))
    sound = [point for point in points if abs(scale.amps(point) - usual_a) <= by_a]
    return sound if len(sound) >= (1 - _MOST_ODD) * len(points) else points


def _too_few(points: Sequence[Point], when: str) -> Unavailable:
    return Unavailable(f"the gauge gave too few readings {when} ({len(points)}); lengthen the window")
