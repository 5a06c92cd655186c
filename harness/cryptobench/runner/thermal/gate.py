"""Waiting, before a process, for a phone to cool and for its battery to be fit."""

from collections.abc import Callable
from math import inf

from cryptobench.errors import DeviceError
from cryptobench.runner.thermal.thermometer import FRESH_S, Thermometer
from cryptobench.sensors.status import Status
from cryptobench.sensors.unavailable import value_or_none
from cryptobench.study.method import Method
from cryptobench.study.units import format_duration

_BATTERY_POLL_S = 5.0
_RESTING_MARGIN_C = 1.0
_SHORT_WAIT = 0.1
"""The share of the deadline that is left to a phone that has missed it once."""
_LIFT_S = 20.0
_TELL_AFTER_S = 10.0


class Gate:
    def __init__(
        self,
        label: str,
        thermometer: Thermometer,
        *,
        warn: Callable[[str], None],
        sleep: Callable[[float], object],
        clock: Callable[[], float],
    ) -> None:
        self._label = label
        self._thermometer = thermometer
        self._warn = warn
        self._sleep = sleep
        self._clock = clock
        self._resting_c: dict[tuple[float, float], float] = {}
        """For each limit and deadline that the phone has missed, how cool it does get."""
        self._said: set[str] = set()

    def cool(self, limit_c: float, timeout_s: float) -> tuple[Status, bool]:
        """The last reading, and whether it is still over the limit."""
        started_s, key = self._clock(), (limit_c, timeout_s)
        resting_c = self._resting_c.get(key)
        # A phone that never gets under the limit waits only to lose the heat of the last process.
        aim_c = limit_c if resting_c is None else max(limit_c, resting_c + _RESTING_MARGIN_C)
        patience_s = timeout_s if resting_c is None else timeout_s * _SHORT_WAIT
        while True:
            status = self._thermometer.heat()
            now_c, waited_s = status.temperature_c, self._clock() - started_s
            if now_c is None:
                self._say_once(f"no temperature is readable, so nothing waits for {limit_c:g} °C.")
                return status, False
            if now_c <= aim_c:
                if resting_c is not None:
                    self._resting_c[key] = min(now_c, resting_c)
                return status, now_c > limit_c
            if waited_s >= patience_s:
                if resting_c is None:
                    self._warn(self._still_hot(status, now_c, waited_s, limit_c))
                self._resting_c[key] = now_c
                return status, True
            if waited_s >= _TELL_AFTER_S:
                self._say_once(
                    f"waiting up to {format_duration(timeout_s)} for it to cool to {limit_c:g} °C."
                )
            self._sleep(FRESH_S)

    def outwait(self, throttled: Callable[[], bool], timeout_s: float) -> bool:
        """Give throttling a short while to lift, so that a redo is not in vain. Says whether it did."""
        deadline_s = self._clock() + min(_LIFT_S, timeout_s * _SHORT_WAIT)
        while throttled():
            if self._clock() >= deadline_s:
                return False
            self._sleep(FRESH_S)
        return True

    def check_battery(self, method: Method) -> None:
        """Pause while the battery is low or too hot. Raises DeviceError if it stops getting better."""
        status = self._thermometer.battery()
        if not (fault := _battery_fault(status, method)):
            return
        patience = format_duration(method.cool_timeout_s)
        self._warn(
            f"{self._label}: {fault[0]}. Pausing; the run stops after {patience} with no change. {fault[1]}"
        )
        best_level, best_c = value_or_none(status.battery_level) or 0, value_or_none(status.battery_c) or inf
        deadline_s = self._clock() + method.cool_timeout_s
        while (left_s := deadline_s - self._clock()) > 0:
            self._sleep(max(FRESH_S, min(_BATTERY_POLL_S, left_s)))
            status = self._thermometer.battery(fresh_s=FRESH_S)
            if not (fault := _battery_fault(status, method)):
                return
            level, battery_c = (
                value_or_none(status.battery_level) or 0,
                value_or_none(status.battery_c) or inf,
            )
            charging = best_level < level < method.min_battery_level
            cooling = method.max_battery_c < battery_c <= best_c - 1
            if charging or cooling:
                best_level, best_c = max(level, best_level), min(battery_c, best_c)
                deadline_s = self._clock() + method.cool_timeout_s
        raise DeviceError(
            f"{self._label}: {fault[0]}, and {patience} of rest did not mend it. {fault[1]} "
            "Then go on with `cryptobench run --resume`."
        )

    def _still_hot(self, status: Status, now_c: float, waited_s: float, limit_c: float) -> str:
        what = "the battery is still" if status.source == "battery" else "still"
        return (
            f"{self._label}: {what} at {round(now_c, 1):g} °C after {format_duration(waited_s)}, above the "
            f'{limit_c:g} °C limit. Measuring anyway; these cells are flagged "hot". Take the phone off '
            "its charger or out of its case, or raise `cool_to`."
        )

    def _say_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self._warn(f"{self._label}: {text}")


def _battery_fault(status: Status, method: Method) -> tuple[str, str] | None:
    """What is wrong, and what to do about it."""
    level, battery_c = value_or_none(status.battery_level), value_or_none(status.battery_c)
    if battery_c is not None and battery_c > method.max_battery_c:
        fault = f"the battery is too hot, at {battery_c:g} °C against a limit of {method.max_battery_c:g} °C"
        return fault, "Take the phone off its charger or out of its case."
    if level is not None and level < method.min_battery_level:
        fault = f"the battery is low, at {level}% against a minimum of {method.min_battery_level}%"
        charge = "Let the phone charge" if status.plugged is True else "Charge the phone"
        return fault, f"{charge}, or lower `min_battery_level`."
    return None
