"""A run's time, and stopping every device's thread at a safe point."""

import threading
import time


class StoppedError(BaseException):
    """Raised in a device's thread once the run is to stop. It passes error handlers, as Ctrl-C does."""


class Clock:
    """The runner reads the time and sleeps only through this, so a test can script both."""

    def __init__(self) -> None:
        self._stop = threading.Event()

    def now_s(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        self._stop.wait(max(seconds, 0))
        self.check_stop()

    def request_stop(self) -> None:
        """Any thread or signal handler may call it."""
        self._stop.set()

    @property
    def stop_requested(self) -> bool:
        return self._stop.is_set()

    def check_stop(self) -> None:
        if self.stop_requested:
            raise StoppedError
