"""A set of payload processes that take turns on one core. docs/method.md says why, and how."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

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
_POLL_S = 0.01

Start = Callable[[bool], Session | Transcript]
"""Starts a process, or says why there is none. It is told whether it is to watch the set's sensors."""


def run_in_turns(starts: Sequence[Start], check_stop: CheckStop | None = None) -> list[Transcript]:
    """Warm each process up alone, then let them all measure in turns. If one dies, the others are ended."""
    transcripts: list[Transcript] = []
    joined: list[Session] = []
    with ExitStack() as sessions:
        for start in starts:
            started = start(not joined)
            if isinstance(started, Transcript):
                transcripts.append(started)
                continue
            session = sessions.enter_context(closing(started))
            transcripts.append(session.transcript)
            session.listen_until_waiting(check_stop)
            session.transcript.duration_s = time.monotonic() - session.started_s
            if session.waiting:
                joined.append(session)
            elif isinstance(session.transcript.end, Error):
                break
        else:
            _measure(joined, check_stop)

    transcripts += [Transcript() for _ in starts[len(transcripts) :]]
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


def _measure(sessions: Sequence[Session], check_stop: CheckStop | None) -> None:
    if not sessions:
        return
    started_s = time.monotonic()
    ports = [session.waiting.port or 0 for session in sessions if session.waiting]
    last_samples = [session.transcript.samples[-1] for session in sessions]
    plans = plans_for(ports, [sample.wall_ns / sample.ops for sample in last_samples])
    # The one that starts hears last, so that the others are ready for their turns.
    for session, plan in reversed(list(zip(sessions, plans, strict=True))):
        session.transcript.took_turns = True
        session.answer(plan)

    while running := [session for session in sessions if not session.is_over]:
        if check_stop:
            check_stop()
        for session in running:
            while not session.is_over and session.listen(_POLL_S):
                pass
            if isinstance(session.transcript.end, Error):
                return

    share_s = (time.monotonic() - started_s) / len(sessions)
    for session in sessions:
        session.transcript.duration_s += share_s
