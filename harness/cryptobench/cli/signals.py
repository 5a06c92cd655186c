"""Stopping a run on Ctrl-C."""

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator

from cryptobench.errors import ExitCode


@contextlib.contextmanager
def on_signals(request_stop: Callable[[], None]) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM stops the run cleanly. A second Ctrl-C ends it at once."""
    asked = False

    def handle(number: int, _: object) -> None:
        nonlocal asked
        if asked and number == signal.SIGINT:
            os.write(2, b"\nStopped at once. `cryptobench restore` undoes what is left changed on a phone.\n")
            os._exit(ExitCode.INTERRUPTED)
        asked = True
        request_stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a hang-up is to be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
