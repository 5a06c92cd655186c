"""The gauge read through the battery service, for phones that deny the shell `power_supply`."""

import threading
import time
from collections.abc import Callable

from cryptobench.devices.device import Device
from cryptobench.errors import DeviceLostError
from cryptobench.runner.energy.window import Span
from cryptobench.sensors import dump
from cryptobench.sensors.gather import gather
from cryptobench.sensors.gauge import Point
from cryptobench.sensors.status import BATTERY, live_battery
from cryptobench.sensors.unavailable import value_or_none

CURRENT = "cmd battery get -f current_now"
"""`-f` makes the service ask the gauge afresh, which also renews the voltage in its dump."""
_PERIOD_S = 1.0
_TIMEOUT_S = 10.0


class Poller:
    """Asks at the same pace at rest and under load, so what the asking costs drops out of the difference."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._points: list[Point] = []
        self._idle = self._load = Span(0, -1)
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self.saw_charger = False

    def rest(self, seconds: float, sleep: Callable[[float], object]) -> None:
        self._points, self.saw_charger = [], False
        start_ns = time.monotonic_ns()
        while time.monotonic_ns() - start_ns < seconds * 1e9:
            sleep(_PERIOD_S)
            self._poll()
        self._idle = Span(start_ns, time.monotonic_ns())

    def start(self) -> None:
        self._load = Span(time.monotonic_ns(), -1)
        self._stopping.clear()
        self._thread = threading.Thread(target=self._keep_polling, name="gauge", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._load = self._load._replace(end_ns=time.monotonic_ns())
            self._stopping.set()
            self._thread.join()
            self._thread = None

    def idle(self, share: float) -> list[Point]:
        return [point for point in self._points if self._idle.last(share).holds(point.at_ns)]

    def loaded(self, share: float) -> list[Point]:
        return [point for point in self._points if self._load.last(share).holds(point.at_ns)]

    def _keep_polling(self) -> None:
        try:
            while not self._stopping.wait(_PERIOD_S):
                self._poll()
        except DeviceLostError:
            return  # the thread that listens to the payload finds that out too

    def _poll(self) -> None:
        gathered = gather(self._device, [CURRENT, BATTERY], timeout_s=_TIMEOUT_S)
        current, battery = (
            dump.integer(value_or_none(gathered.dumps[CURRENT])),
            value_or_none(live_battery(gathered)),
        )
        if battery is None:
            return
        self.saw_charger |= bool(value_or_none(battery.chargers))
        if current is not None and (voltage_v := value_or_none(battery.voltage_v)):
            self._points.append(Point(time.monotonic_ns(), current, voltage_v))
