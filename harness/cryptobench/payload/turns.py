"""A set of payload processes that take turns on one core. docs/reference/method.md says why, and how."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

from cryptobench.payload.job import TurnPlan
from cryptobench.payload.protocol import Abandoned, Error, Transcript
from cryptobench.payload.session import CheckStop, Session

_MS = 1_000_000
_SHORTEST_TURN_NS = 3 * _MS
_LONGEST_TURN_NS = 50 * _MS
"""Unless one operation takes longer."""
_MEASURE_NS = 120 * _MS
"""For each process."""
_LEAD_IN_UP_TO_NS = 1 * _MS
"""Cold caches are a small part of a longer operation."""
_GLANCE_S = 0.001
_POLL_S = 0.01
_POLL_IN_TURNS_S = 0.2

Start = Callable[[], Session | Transcript]
"""Starts a process, or says why there is none."""


@dataclass(frozen=True, kw_only=True)
class Staging:
    """How a set gets ready for its turns."""

    side_by_side: int = 1
    """How many of its processes may warm up at once."""
    before_turns: Callable[[], object] = tuple
    """Called while all are warm and asleep. Its time counts against no deadline of the host."""


class _RivalDiedError(Exception):
    pass


def run_in_turns(
    starts: Sequence[Start], staging: Staging, check_stop: CheckStop | None = None
) -> list[Transcript]:
    """If one process dies, the others are ended."""
    with ExitStack() as stack:
        started: list[Session | Transcript] = []
        for start in starts:
            started.append(process := start())
            if isinstance(process, Session):
                stack.enter_context(closing(process))
        with suppress(_RivalDiedError):
            _Set([it for it in started if isinstance(it, Session)], check_stop).run(staging)

    transcripts = [it.transcript if isinstance(it, Session) else it for it in started]
    for transcript in transcripts:
        transcript.end = transcript.end or Abandoned("a rival in its set did not finish")
    return transcripts


def plans_for(ports: Sequence[int], op_ns: Sequence[float]) -> list[TurnPlan]:
    """The order goes forth and back, as A B C C B A, so that a steady drift falls on all alike."""
    turn_ns = round(min(max(_SHORTEST_TURN_NS, *op_ns), _LONGEST_TURN_NS))
    there_and_back = max(1, round(_MEASURE_NS / (2 * max(turn_ns, *op_ns))))
    forth = list(range(len(ports)))
    order = (forth + forth[::-1]) * there_and_back + forth

    next_ports: list[list[int]] = [[] for _ in ports]
    for position, member in enumerate(order):
        is_last = position == len(order) - 1
        next_ports[member].append(0 if is_last else ports[order[position + 1]])

    token = secrets.token_hex(8)
    return [
        TurnPlan(
            token=token,
            next=next_ports[member],
            starts=member == 0,
            turn_ns=turn_ns,
            lead_in=op_ns[member] <= _LEAD_IN_UP_TO_NS,
        )
        for member in forth
    ]


class _Set:
    """Each process waits for the host after every stage. The set's time is shared out among them."""

    def __init__(self, sessions: Sequence[Session], check_stop: CheckStop | None) -> None:
        self._sessions = sessions
        self._check_stop = check_stop or tuple
        self._shared_until_s = min((it.started_s for it in sessions), default=0.0)

    def run(self, staging: Staging) -> None:
        self._finish(self._sessions)
        self._make_first_calls()
        self._warm_up(staging.side_by_side)
        if self._waiting():
            self._pause_for(staging.before_turns)
        # One that was refused a socket measures alone.
        for session in self._waiting():
            if session.waiting and not session.waiting.port:
                session.answer({})
                self._finish([session])
        if rivals := self._waiting():
            self._measure(rivals)

    def _make_first_calls(self) -> None:
        """One at a time, since that is a measurement too. One process watches the sensors for all."""
        is_watched = False
        for session in self._waiting():
            session.answer(TurnPlan(watches=not is_watched))
            self._finish([session])
            is_watched = is_watched or bool(session.waiting)

    def _warm_up(self, side_by_side: int) -> None:
        # The slowest to start is likely the slowest to warm up, and goes first.
        cold = sorted(self._waiting(), key=lambda session: session.transcript.duration_s)
        warming: list[Session] = []
        while cold or warming:
            while cold and len(warming) < side_by_side:
                warming.append(cold.pop())
                warming[-1].answer({})
            warming = self._listen(warming, _POLL_S)

    def _pause_for(self, wait: Callable[[], object]) -> None:
        started_s = time.monotonic()
        wait()
        waited_s = time.monotonic() - started_s
        self._shared_until_s += waited_s
        for session in self._sessions:
            session.postpone(waited_s)

    def _measure(self, rivals: Sequence[Session]) -> None:
        ports = [session.waiting.port or 0 for session in rivals if session.waiting]
        last_samples = [session.transcript.samples[-1] for session in rivals]
        op_ns = [sample.wall_ns / sample.ops for sample in last_samples]
        plans = plans_for(ports, op_ns)
        # The one that starts hears last, so that the others are ready for their turns.
        for session, plan in reversed(list(zip(rivals, plans, strict=True))):
            session.transcript.took_turns = True
            session.answer(plan)

        turns_ns = {it: max(ns, plans[0]["turn_ns"]) for it, ns in zip(rivals, op_ns, strict=True)}
        while rivals:
            rivals = self._listen(rivals, _POLL_IN_TURNS_S, turns_ns.__getitem__)

    def _waiting(self) -> list[Session]:
        return [session for session in self._sessions if session.waiting and not session.is_over]

    def _finish(self, busy: Sequence[Session]) -> None:
        """Listen until each has come to the end of its stage."""
        while busy:
            busy = self._listen(busy, _POLL_S)

    def _listen(
        self, busy: Sequence[Session], poll_s: float, weight: Callable[[Session], float] = lambda _: 1
    ) -> list[Session]:
        """Gives those that are still busy."""
        self._check_stop()
        for session in busy:
            timeout_s = poll_s if session is busy[0] else _GLANCE_S
            while not (session.is_over or session.waiting) and session.listen(timeout_s):
                self._check_stop()
                timeout_s = _GLANCE_S

        now_s, total = time.monotonic(), sum(map(weight, busy))
        for session in busy:
            session.transcript.duration_s += (now_s - self._shared_until_s) * weight(session) / total
        self._shared_until_s = now_s
        if any(isinstance(session.transcript.end, Error) for session in busy):
            raise _RivalDiedError
        return [session for session in busy if not (session.is_over or session.waiting)]
