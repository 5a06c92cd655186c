"""Whether and when a phone's ART leaves the interpreter. Releases differ, so it is tried."""

import contextlib
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cryptobench.devices.device import Channel
from cryptobench.payload.job import Job
from cryptobench.payload.protocol import Transcript

THRESHOLDS = (128, 1024)
"""What to ask for, best first. ART's own is 10,000 to 65,535 calls, which a short warm-up never reaches.

Android 11 on ARM rounds the first to a setting at which it compiles nothing.
"""
NEVER = 1 << 40
"""The threshold of code that was not seen to be compiled."""
WAIT_S = 30.0
"""How long a warm-up may wait for a slow JIT, as in the payload's JitProgress."""
PROBE_CLASS = "cryptobench.system.JitProbe"

_LOOP_NS_PER_CALL = 100_000
"""As in JitProgress: a long operation's inner loops are compiled after this, per call of the threshold."""
_ANSWER = re.compile(r"jit (-?\d{1,12}) (-?\d{1,12})|no ART")
_ANSWER_S = 120.0


@dataclass(frozen=True)
class Jit:
    """After how many calls a method was seen to be compiled. 0: ahead of time."""

    asked: int
    own: int
    system: int
    """For a method of the system's own classes, which Android 13 and 14 count apart."""

    @property
    def is_as_asked(self) -> bool:
        return max(self.own, self.system) <= self.asked

    def __str__(self) -> str:
        own, system = (-1 if calls == NEVER else calls for calls in (self.own, self.system))
        return f"asked {self.asked}: own {own}, system {system}"


def options(threshold: int) -> list[str]:
    # Each time that its cache has to grow, ART first throws compiled code away.
    return [f"-Xjitwarmupthreshold:{threshold // 2}", f"-Xjitthreshold:{threshold}", "-Xjitinitialsize:16m"]


def try_thresholds(thresholds: Sequence[int], start_probe: Callable[[int], Channel]) -> list[Jit]:
    """What each threshold gave, up to the first at which our code was compiled. The last one counts."""
    seen = []
    for threshold in thresholds:
        jit = _probe(threshold, start_probe)
        if not jit.is_as_asked:
            # A disturbed probe sees a method compiled too late, and never too early.
            again = _probe(threshold, start_probe)
            jit = Jit(threshold, min(jit.own, again.own), min(jit.system, again.system))
        seen.append(jit)
        if jit.own != NEVER:
            break
    return seen


def _probe(threshold: int, start_probe: Callable[[int], Channel]) -> Jit:
    deadline_s = time.monotonic() + _ANSWER_S
    with contextlib.closing(start_probe(threshold)) as channel, contextlib.suppress(TimeoutError):
        while (line := channel.read_line(deadline_s - time.monotonic())) is not None:
            if answer := _ANSWER.fullmatch(line.strip()):
                own, system = (int(calls or threshold) for calls in answer.groups())
                return Jit(threshold, NEVER if own < 0 else own, NEVER if system < 0 else system)
    return Jit(threshold, NEVER, NEVER)


def is_slow(job: Job) -> bool:
    """Whether the phone keeps to a threshold of its own, which a warm-up may not reach."""
    return (job.get("jit_threshold") or 0) > max(THRESHOLDS)


def may_be_interpreted(job: Job, transcript: Transcript) -> bool:
    """Whether a figure holds interpreted code that an app in steady use would have compiled."""
    threshold = job.get("jit_threshold") or 0
    if threshold == NEVER or not is_slow(job):
        return threshold == NEVER
    if transcript.warm:
        return not transcript.warm.jit_done
    # A first call is cold by design. A long one stands for all the later ones too.
    is_cold_by_design = not job.get("warmup_max_ns")
    return not is_cold_by_design and transcript.measured[0].wall_ns < threshold * _LOOP_NS_PER_CALL
