"""The latest reading of a device's heat, taken no more often than it has to be."""

from collections.abc import Callable
from math import inf

from cryptobench.devices.device import Device
from cryptobench.sensors.saver import is_saving_battery
from cryptobench.sensors.status import Status, StatusReader
from cryptobench.sensors.unavailable import SaveDump

FRESH_S = 1.0
_BATTERY_FRESH_S = 30.0


class Thermometer:
    def __init__(self, device: Device, save_dump: SaveDump, clock: Callable[[], float]) -> None:
        self._device = device
        self._save_dump = save_dump
        self._clock = clock
        self._reader: StatusReader | None = None
        self._read_at_s = self._battery_at_s = self._saver_at_s = -inf
        self._is_saving = False
        self._battery: Status | None = None

    @property
    def reader(self) -> StatusReader:
        """Probed on first use, when the run's controls are in place."""
        if self._reader is None:
            self._reader = StatusReader(self._device, self._save_dump)
            self._battery = self._reader.last
            self._read_at_s = self._battery_at_s = self._clock()
        return self._reader

    def probe_again(self) -> None:
        self._reader = None

    def heat(self) -> Status:
        """At most a second old. When the battery is due, it comes along in the same round trip."""
        reader = self.reader
        if self._clock() - self._read_at_s >= FRESH_S:
            self._read(battery=self._clock() - self._battery_at_s >= _BATTERY_FRESH_S)
        return reader.last

    def battery(self, fresh_s: float = _BATTERY_FRESH_S) -> Status:
        reader = self.reader
        if self._clock() - self._battery_at_s >= fresh_s:
            self._read(battery=True)
        return self._battery or reader.last

    def is_saving_battery(self) -> bool:
        """Read as often as the battery. On a charger, Android keeps Battery Saver off."""
        if self.battery().plugged is True:
            return False
        if self._clock() - self._saver_at_s >= _BATTERY_FRESH_S:
            self._is_saving, self._saver_at_s = is_saving_battery(self._device), self._clock()
        return self._is_saving

    def _read(self, *, battery: bool) -> None:
        status = self.reader.read(battery=battery)
        self._read_at_s = self._clock()
        if battery:
            self._battery, self._battery_at_s = status, self._read_at_s
