"""How warm a phone may be before a process, by the sensor that it has and its own temperature at rest."""

from dataclasses import dataclass

RISE_C = 5.0
_NOISE_C = 1.0


@dataclass(frozen=True, kw_only=True)
class SensorLimits:
    name: str
    """As messages say it."""
    cool_c: float
    """Nothing waits below this, however cold the phone began."""
    throttles_c: float
    """Where phones begin to slow down. Only one that rests near it is let past it."""
    never_at_rest_c: float
    least_fall_c: float
    """Between two looks at a phone that is still cooling."""

    def limit_c(self, rest_c: float) -> float:
        by_rise = max(rest_c + RISE_C, self.cool_c)
        by_throttling = max(self.throttles_c, rest_c + _NOISE_C)
        return min(by_rise, by_throttling, self.never_at_rest_c)


# Pixels throttle from a skin of 37 °C, and older phones from a die of 60 °C.
LIMITS = {
    "skin": SensorLimits(name="the skin", cool_c=34, throttles_c=37, never_at_rest_c=40, least_fall_c=0.1),
    "cpu": SensorLimits(name="the CPU", cool_c=42, throttles_c=60, never_at_rest_c=60, least_fall_c=1),
    "board": SensorLimits(name="the board", cool_c=38, throttles_c=45, never_at_rest_c=45, least_fall_c=0.1),
    "battery": SensorLimits(
        name="the battery", cool_c=36, throttles_c=45, never_at_rest_c=45, least_fall_c=0.1
    ),
}
