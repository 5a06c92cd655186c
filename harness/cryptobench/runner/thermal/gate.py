"""Waiting, before a process, for a phone to cool and for its battery to be fit."""

from collections.abc import Callable
from math import inf
from typing import Literal

from cryptobench.errors import DeviceError
from cryptobench.runner.thermal.limits import LIMITS
from cryptobench.runner.thermal.thermometer import FRESH_S, Thermometer
from cryptobench.sensors.saver import SAVER_ON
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
_LOOK_S = 5.0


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
        self._rest_c: dict[str, float] = {}
        """The coolest that each sensor has been."""
        self._coolest_since_miss_c: dict[tuple[object, float], float] = {}
        """For each limit and deadline that the phone has missed, how cool it does get."""
        self._said: set[str] = set()

    def cool(self, cool_to: float | Literal["auto"], timeout_s: float) -> tuple[Status, bool]:
        """The last reading, and whether it is still over the limit."""
        started_s, key = self._clock(), (cool_to, timeout_s)
        coolest_c = self._coolest_since_miss_c.get(key)
        patience_s = timeout_s if coolest_c is None else timeout_s * _SHORT_WAIT
        if cool_to == "auto" and not self._rest_c:
            self._let_settle(started_s + timeout_s)

        while True:
            status = self._thermometer.heat()
            if status.gate is None:
                self._say_once("no temperature is readable, so nothing waits for it to cool.")
                return status, False
            sensor, now_c = status.gate
            self._rest_c[sensor] = min(now_c, self._rest_c.get(sensor, now_c))
            limit_c = LIMITS[sensor].limit_c(self._rest_c[sensor]) if cool_to == "auto" else cool_to
            waited_s = self._clock() - started_s

            # A phone that never gets under the limit waits only to lose the heat of the last process.
            if coolest_c is not None and now_c <= max(limit_c, coolest_c + _RESTING_MARGIN_C):
                self._coolest_since_miss_c[key] = min(now_c, coolest_c)
                return status, now_c > limit_c
            if now_c <= limit_c:
                return status, False
            if waited_s >= patience_s:
                if coolest_c is None:
                    self._warn(self._still_hot(LIMITS[sensor].name, now_c, waited_s, limit_c))
                self._coolest_since_miss_c[key] = now_c
                return status, True
            if waited_s >= _TELL_AFTER_S:
                what = f"{LIMITS[sensor].name} to cool to {round(limit_c, 1):g} °C"
                self._say_once(f"waiting up to {format_duration(timeout_s)} for {what}.")
            self._sleep(FRESH_S)

    def _let_settle(self, give_up_s: float) -> None:
        """A phone that begins warm is at rest only if it is not still cooling from earlier work."""
        reading = self._thermometer.heat().gate
        while reading and reading[1] > LIMITS[reading[0]].cool_c and self._clock() + _LOOK_S <= give_up_s:
            sensor, before_c = reading
            self._sleep(_LOOK_S)
            reading = self._thermometer.heat().gate
            if not reading or round(before_c - reading[1], 3) < LIMITS[sensor].least_fall_c:
                return
            self._say_once("it is still cooling from earlier work; waiting for it to come to rest.")

    def outwait(self, throttled: Callable[[], bool], timeout_s: float) -> bool:
        """Give throttling a short while to lift, so that a redo is not in vain. Says whether it did."""
        deadline_s = self._clock() + min(_LIFT_S, timeout_s * _SHORT_WAIT)
        while throttled():
            if self._clock() >= deadline_s:
                return False
            self._sleep(FRESH_S)
        return True

    def is_held_back(self) -> bool:
        """Whether Battery Saver is on."""
        if is_on := self._thermometer.is_saving_battery():
            self._say_once(SAVER_ON)
        return is_on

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

    def _still_hot(self, sensor_name: str, now_c: float, waited_s: float, limit_c: float) -> str:
        what = f"{sensor_name} is still"
        return (
            f"{self._label}: {what} at {round(now_c, 1):g} °C after {format_duration(waited_s)}, above the "
            f'{round(limit_c, 1):g} °C limit. Measuring anyway; these cells are flagged "hot". '
            "Take the phone off its charger or out of its case, or set `cool_to`."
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
