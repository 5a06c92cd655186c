"""One conversation with one payload process."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing

from cryptobench.devices.device import Channel
from cryptobench.payload import protocol
from cryptobench.payload.job import Job, TurnPlan
from cryptobench.payload.protocol import Alive, Done, Error, Event, Hello, Transcript, Waiting

MISSED_BEATS = 12
"""A payload that is silent for so many of its `beat_ns` hangs."""
POLL_S = 0.2
_EXIT_WAIT_S = 10.0
# Linux's numbers, whatever the workstation runs.
_SIGNALS = {
    1: "SIGHUP", 4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 9: "SIGKILL",
    11: "SIGSEGV", 13: "SIGPIPE", 14: "SIGALRM", 15: "SIGTERM", 31: "SIGSYS",
}  # fmt: skip

OnEvent = Callable[[Event], None]
CheckStop = Callable[[], None]
"""Called several times a second. It may raise."""


def watchdog_ns(deadline_s: float) -> int:
    """The payload's own deadline is for when the host is gone, so the host's must come first."""
    return round((deadline_s + 2 * _EXIT_WAIT_S) * 1e9)


class Session:
    """Once it is over, the transcript has an `end`: a crash, a hang or a missed deadline is an Error."""

    def __init__(
        self,
        channel: Channel,
        job: Job,
        deadline_s: float,
        on_event: OnEvent | None = None,
        *,
        last_words: Callable[[], Sequence[str]] = tuple,
        keep: Callable[[Channel, Transcript], None] | None = None,
    ) -> None:
        """`last_words` gives what a runtime that died has logged outside its own output.

        `keep` takes over a payload that stays once it is done.
        """
        self.transcript = Transcript()
        self.is_over = False
        self.waiting: Waiting | None = None
        """Set while the payload waits for an answer."""
        self._channel = channel
        self._on_event = on_event
        self._last_words = last_words
        self._keep = keep
        self._is_kept = False
        self._other_lines: deque[str] = deque(maxlen=200)
        self._deadline_s = deadline_s
        self._beat_s = job.get("beat_ns", 0) / 1e9
        self._silence_s = MISSED_BEATS * self._beat_s
        self._resting_until_s = 0.0
        self.started_s = self._heard_s = time.monotonic()
        self._give_up_s = self.started_s + deadline_s

        try:
            channel.write(protocol.encode_job(Job(deadline_ns=watchdog_ns(deadline_s)) | job))
        except BaseException:
            channel.close()
            raise

    def listen(self, timeout_s: float) -> bool:
        """Take in one line. Says whether one came in time."""
        try:
            line = self._channel.read_line(timeout_s)
        except TimeoutError:
            self._check_silence()
            return False

        if line is None:
            self._note_exit()
        elif event := protocol.parse_event(line):
            self._take(event)
        else:
            self._other_lines.append(line.strip())
        if time.monotonic() > self._give_up_s + _EXIT_WAIT_S:
            self._miss_deadline()  # It talks, and never finishes.
        return True

    def listen_until_waiting(self, check_stop: CheckStop | None) -> None:
        """Or until it is over."""
        while not (self.waiting or self.is_over):
            if check_stop:
                check_stop()
            self.listen(POLL_S)

    def answer(self, plan: TurnPlan) -> None:
        self.waiting = None
        self._heard_s = time.monotonic()
        self._channel.write(protocol.encode_fields(plan))

    def postpone(self, by_s: float) -> None:
        self._give_up_s += by_s

    def close(self) -> None:
        self.is_over = True
        if not self._is_kept:
            self._channel.close()

    def _take(self, event: Event) -> None:
        self.transcript.add(event)
        if isinstance(event, Hello) and event.protocol != protocol.VERSION:
            versions = f"protocol {event.protocol}, and this cryptobench speaks {protocol.VERSION}"
            self._fail(f"the payload speaks {versions}")
            return
        if self._on_event:
            self._on_event(event)
        if isinstance(event, Waiting):
            self.waiting = event
        self._heard_s = time.monotonic()
        if isinstance(event, Alive):
            self._resting_until_s = self._heard_s + 2 * self._beat_s if event.resting else 0.0
        if self.transcript.end:
            self._give_up_s = self._heard_s + _EXIT_WAIT_S
        if isinstance(event, Done) and self._keep:
            self.is_over = self._is_kept = True
            self._keep(self._channel, self.transcript)

    def _check_silence(self) -> None:
        now_s = time.monotonic()
        # One that waits for its turn is late by the fault of the rival that holds the turn.
        if now_s > max(self._give_up_s, self._resting_until_s):
            self._miss_deadline()
        elif self._silence_s and now_s - self._heard_s > self._silence_s and not self.transcript.end:
            self._fail(f"the payload hung: it sent no heartbeat for {self._silence_s:.0f} s")

    def _miss_deadline(self) -> None:
        if self.transcript.end:
            self.close()
        else:
            self._fail(f"the payload missed its deadline of {self._deadline_s:.0f} s")

    def _note_exit(self) -> None:
        end, exit_code = self.transcript.end, self._channel.exit_code
        if end is None or (isinstance(end, Done) and exit_code):
            self._fail(_death(exit_code, [*self._other_lines, *self._last_words()]))
        else:
            self.close()

    def _fail(self, reason: str) -> None:
        self.transcript.end = Error(reason)
        self.close()


def run_alone(session: Session, check_stop: CheckStop | None = None) -> Transcript:
    """Listen until the payload ends. Each `waiting` is answered as soon as `on_event` has returned."""
    with closing(session):
        while True:
            session.listen_until_waiting(check_stop)
            if session.is_over:
                break
            session.answer({})
    session.transcript.duration_s = time.monotonic() - session.started_s
    return session.transcript


def run_job(channel: Channel, job: Job, deadline_s: float) -> Transcript:
    return run_alone(Session(channel, job, deadline_s))


def _death(exit_code: int | None, lines: Sequence[str]) -> str:
    if exit_code is not None and exit_code > 128:
        number = exit_code - 128
        how = f"was ended by {_SIGNALS.get(number, 'a signal')} (signal {number})"
    else:
        how = f"ended early, with exit code {exit_code}"
    # A stack trace names its cause above its frames.
    words = [line for line in lines if line and not line.startswith(("at ", "#", "..."))]
    return f"the payload {how}" + (f": {' | '.join(words[-3:])[:400]}" if words else "")
