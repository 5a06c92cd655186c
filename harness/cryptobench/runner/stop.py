"""Stopping every device's thread at a safe point."""

import threading


class StoppedError(BaseException):
    """Raised in a device's thread once the run is to stop. It passes error handlers, as Ctrl-C does."""


class Stop:
    def __init__(self) -> None:
        self._event = threading.Event()

    def request(self) -> None:
        self._event.set()

    @property
    def requested(self) -> bool:
        return self._event.is_set()

    def check(self) -> None:
        if self.requested:
            raise StoppedError

    def sleep(self, seconds: float) -> None:
        self._event.wait(max(seconds, 0))
        self.check()
