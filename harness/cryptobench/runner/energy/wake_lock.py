"""A partial wake lock. Without one, a phone with its screen off suspends even under a busy thread."""

from collections.abc import Callable

from cryptobench.devices.device import Channel, Device
from cryptobench.payload.launch import Launcher
from cryptobench.runner.energy.power_helper import is_running, start_helper
from cryptobench.sensors.battery import Battery
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.unavailable import Unavailable


def could_suspend(battery: Battery, *, wireless: bool) -> bool:
    """The kernel keeps a phone awake while it is on a computer's USB port."""
    if isinstance(battery.chargers, Unavailable):
        return wireless
    return not battery.chargers or (wireless and "usb" not in battery.chargers)


class WakeLock:
    def __init__(self, device: Device, launcher: Launcher, warn: Callable[[str], None]) -> None:
        self._device = device
        self._launcher = launcher
        self._warn = warn
        self._holder: Channel | None = None
        self._wanted = False
        self._refused = False

    @property
    def is_held(self) -> bool:
        return self._holder is not None

    def want(self) -> None:
        self._wanted = True

    def keep(self) -> None:
        """Take the lock if it is wanted, and again if its process has died."""
        if not self._wanted or self._refused or (self._holder and is_running(self._holder)):
            return
        self.release()
        if refusal := self._take():
            self.release()
            self._refused = True
            self._warn(
                f"{self._device.info.label}: no wake lock ({refusal.reason}). It may sleep in mid-run, and "
                "such processes are redone. Keep its screen on, or attach it by USB."
            )

    def release(self) -> None:
        if self._holder:
            self._holder.close()
        self._holder = None

    def _take(self) -> Unavailable | None:
        holder = start_helper(self._device, self._launcher, "wake-lock")
        if isinstance(holder, Unavailable):
            return holder
        self._holder = holder
        listed = run_one(self._device, "dumpsys power")
        if isinstance(listed, str) and "Wake Locks:" in listed and "'cryptobench'" not in listed:
            return Unavailable("Android took the call, and does not list the lock")
        return None
