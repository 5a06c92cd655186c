"""Going on after a phone drops."""

from collections.abc import Callable

from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.runner.clock import Clock

_LOSSES_WITHOUT_PROGRESS = 5
_WAIT_SLICE_S = 3.0


class Recovery:
    def __init__(self, device: Device, wait_s: float, clock: Clock, warn: Callable[[str], None]) -> None:
        self.gone = False
        self._device = device
        self._wait_s = wait_s
        self._clock = clock
        self._warn = warn
        self._identity = device.info
        self._losses = 0

    def made_progress(self) -> None:
        self._losses = 0

    def keep_trying(self, work: Callable[[], None]) -> None:
        """Call `work` again each time the device comes back. Raises DeviceError once it does not."""
        while True:
            try:
                return work()
            except DeviceLostError as error:
                self.gone = True
                self._losses += 1
                if self._losses >= _LOSSES_WITHOUT_PROGRESS:
                    raise DeviceLostError(f"{error} It dropped {self._losses} times in a row.") from error
                self._warn(f"{error}\nWaiting up to {self._wait_s:.0f} s for it to come back.")
                self._wait_for_return()
                self.gone = False

    def _wait_for_return(self) -> None:
        label, deadline = self._identity.label, self._clock.now_s() + self._wait_s
        # Short waits, so that Ctrl-C is heard.
        while not self._device.reconnect(_WAIT_SLICE_S):
            self._clock.check_stop()
            if self._clock.now_s() >= deadline:
                raise DeviceLostError(f"{label}: lost, and not back within {self._wait_s:.0f} s.")
        now = self._device.info
        if (now.device_id, now.fingerprint) != (self._identity.device_id, self._identity.fingerprint):
            raise DeviceError(f"{label}: came back as {now.device_id} with the build {now.fingerprint}.")
        self._warn(f"{label}: back. Redoing the unfinished process.")
