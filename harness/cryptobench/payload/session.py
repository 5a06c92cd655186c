"""One conversation with one payload process."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from cryptobench.devices.device import Channel
from cryptobench.payload import protocol
from cryptobench.payload.protocol import Done, Error, Event, Fields, Hello, Transcript, Waiting

_POLL_S = 0.2
_EXIT_WAIT_S = 10.0
# The payload's own deadline is for when the host is gone, so the host's must come first.
_WATCHDOG_MARGIN_S = 10.0
# Linux's numbers, whatever the workstation runs.
_SIGNALS = {
    1: "SIGHUP", 4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 9: "SIGKILL",
    11: "SIGSEGV", 13: "SIGPIPE", 14: "SIGALRM", 15: "SIGTERM", 31: "SIGSYS",
}  # fmt: skip


def run_job(
    channel: Channel,
    fields: Fields,
    deadline_s: float,
    on_event: Callable[[Event], None] | None = None,
    check_stop: Callable[[], None] | None = None,
) -> Transcript:
    """Send a job, listen until the payload ends, and close the channel.

    The transcript always has an `end`: a crash or a missed deadline becomes an Error. A `waiting` is
    answered when `on_event` returns. `check_stop` is called several times a second, and may raise.
    """
    transcript = Transcript()
    other_lines: deque[str] = deque(maxlen=200)
    deadline = time.monotonic() + deadline_s
    try:
        watchdog_ns = round((deadline_s + _WATCHDOG_MARGIN_S) * 1e9)
        channel.write(protocol.encode_job({"deadline_ns": watchdog_ns, **fields}))
        while (line := _next_line(channel, deadline, check_stop)) is not None:
            event = protocol.parse_event(line)
            if event is None:
                other_lines.append(line.strip())
                continue
            transcript.add(event)
            if isinstance(event, Hello) and event.protocol != protocol.VERSION:
                versions = f"protocol {event.protocol}, and this cryptobench speaks {protocol.VERSION}"
                transcript.end = Error(f"the payload speaks {versions}")
                return transcript
            if on_event:
                on_event(event)
            if isinstance(event, Waiting):
                channel.write(protocol.GO)
            if transcript.end:
                deadline = time.monotonic() + _EXIT_WAIT_S
        if transcript.end is None or (isinstance(transcript.end, Done) and channel.exit_code):
            transcript.end = Error(_death(channel.exit_code, other_lines))
    except TimeoutError:
        transcript.end = transcript.end or Error(f"the payload missed its deadline of {deadline_s:.0f} s")
    finally:
        channel.close()
    return transcript


def _next_line(channel: Channel, deadline: float, check_stop: Callable[[], None] | None) -> str | None:
    while True:
        if check_stop:
            check_stop()
        try:
            line = channel.read_line(_POLL_S)
        except TimeoutError:
            if time.monotonic() > deadline:
                raise
        else:
            if line is not None and time.monotonic() > deadline + _EXIT_WAIT_S:
                raise TimeoutError  # it talks, and never finishes
            return line


def _death(exit_code: int | None, lines: Sequence[str]) -> str:
    if exit_code is not None and exit_code > 128:
        number = exit_code - 128
        how = f"was ended by {_SIGNALS.get(number, 'a signal')} (signal {number})"
    else:
        how = f"ended early, with exit code {exit_code}"
    # A stack trace names its cause above its frames.
    words = [line for line in lines if line and not line.startswith(("at ", "#", "..."))]
    return f"the payload {how}" + (f": {' | '.join(words[-3:])[:400]}" if words else "")
