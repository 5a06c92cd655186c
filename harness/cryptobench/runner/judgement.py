"""What a finished process is worth, and whether to do it again."""

import dataclasses
from collections.abc import Callable

from cryptobench.analysis import plausibility, summary
from cryptobench.payload.protocol import Done, Error, Transcript, Unsupported
from cryptobench.proof.verify import Verdict
from cryptobench.store.records import Process, Purpose
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag

_MIN_CPU_PERCENT = 90


def judge(
    cell: Cell, transcript: Transcript, verify: Callable[[], Verdict], *, core: int | None, by_mean: bool
) -> Process:
    """The only place where a process gets figures, and only after `verify` has passed it."""
    ready, end = transcript.ready, transcript.end
    if isinstance(end, Unsupported):
        return Process(state="unsupported", reason=end.reason)
    process = Process(state="failed")
    if ready:
        process = Process(state="failed", provider=ready.provider, path=ready.path, cpus=ready.cpus)
    if not isinstance(end, Done):
        return dataclasses.replace(process, reason=end.reason if end else "the payload did not finish")
    if not transcript.measured or any(s.ops <= 0 or s.wall_ns <= 0 for s in transcript.measured):
        return dataclasses.replace(process, reason="the payload sent no sample, or one that took no time")
    verdict = verify()
    if verdict.status != "ok":
        return dataclasses.replace(process, state=verdict.status, reason=verdict.reason)

    process = summary.with_figures(process, transcript, by_mean=by_mean)
    found = {
        Flag.SINGLE_OPERATION: transcript.measured[0].phase == "first",
        Flag.UNSETTLED: transcript.warm is not None and not transcript.warm.settled,
        Flag.UNPINNED: cell.core != "any" and process.cpus != str(core),
        # Waiting for the disk is part of a file's round trip.
        Flag.PREEMPTED: cell.operation != "file_roundtrip"
        and (process.cpu_percent or 100) < _MIN_CPU_PERCENT,
        Flag.TOO_FAST: plausibility.too_fast(
            cell, process.ns_per_op or 0, iterations_count=Flag.ITERATIONS_IGNORED not in verdict.flags
        ),
    }
    flags = frozenset(verdict.flags) | {flag for flag, holds in found.items() if holds}
    return dataclasses.replace(process, state="verified", reference=verdict.reference, flags=flags)


class Redo:
    """Counts the attempts at one process. A wrong output is never redone: it fails the cell at once."""

    def __init__(self, purpose: Purpose, *, stays_throttled: bool) -> None:
        """`stays_throttled` says that redoing did not help the process before this one."""
        # Throttling is what a sustained run is there to show, and a long energy window may well meet it.
        self._accepts_throttling = stays_throttled or purpose in ("sustained", "energy")
        self._crashes_left = 1
        self._disturbances_left = 2

    def decide(
        self, process: Process, transcript: Transcript, disturbance: str | None, detail: str | None
    ) -> Process:
        """The process as it is to be stored: `lost` or `discarded` if there is to be another attempt."""
        if isinstance(transcript.end, Error) and self._crashes_left:
            self._crashes_left -= 1
            return dataclasses.replace(process, state="lost")
        if process.state != "verified" or disturbance is None:
            return process
        if self._disturbances_left and not (disturbance == Flag.THROTTLED and self._accepts_throttling):
            self._disturbances_left -= 1
            return dataclasses.replace(process, state="discarded", reason=detail or disturbance)
        return dataclasses.replace(process, flags=process.flags | {disturbance})
