"""A set of processes, stage by stage, with imitated payloads on a clock of ours."""

import time

import pytest

from cryptobench.payload.protocol import Abandoned, Done, Error
from cryptobench.payload.session import Session
from cryptobench.payload.turns import Staging, run_in_turns

SAMPLE = "sample phase={} start_ns=0 ops=1 wall_ns=1000 checksum=0"
STAGES = (
    ("start", ["hello protocol=2", "waiting"]),
    ("first call", [SAMPLE.format("first"), "waiting"]),
    ("warm-up", [SAMPLE.format("warmup"), "waiting port=1"]),
    ("turns", [SAMPLE.format("measure"), "done"]),
)


@pytest.fixture
def now(monkeypatch):
    now_s = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now_s[0])
    return now_s


class Payload:
    """Each stage takes a second. With `beat`, its turns never end, and it says that each second."""

    exit_code = 0

    def __init__(self, now, beat=None):
        self._now, self._beat, self._stages, self._lines = now, beat, list(STAGES), []
        self.spans = {}

    def write(self, _):
        name, self._lines = self._stages.pop(0)
        self._lines, self._due_s = list(self._lines), self._now[0] + 1
        self._is_stuck = name == "turns" and self._beat is not None
        self.spans[name] = (self._now[0], self._due_s)

    def read_line(self, timeout_s):
        if self._now[0] < self._due_s or (self._is_stuck and not self._beat):
            self._now[0] += timeout_s
            raise TimeoutError
        if self._is_stuck:
            self._due_s = self._now[0] + 1
            return self._beat
        return self._lines.pop(0) if self._lines else None

    def close(self):
        pass


def run(payloads, deadline_s=60, **staging):
    starts = [lambda it=it: Session(it, {"beat_ns": 10**9}, deadline_s) for it in payloads]
    return run_in_turns(starts, Staging(**staging))


def most_at_once(payloads, stage):
    spans = [payload.spans[stage] for payload in payloads]
    return max(sum(start <= moment < end for start, end in spans) for moment, _ in spans)


def test_rivals_start_and_warm_up_side_by_side_and_make_first_calls_alone(now):
    payloads, looks = [Payload(now) for _ in range(4)], []
    transcripts = run(payloads, side_by_side=2, before_turns=lambda: looks.append(now[0]))
    assert [most_at_once(payloads, stage) for stage in ("start", "first call", "warm-up")] == [4, 1, 2]
    warm_s, turns_s = max(it.spans["warm-up"][1] for it in payloads), payloads[0].spans["turns"][0]
    assert len(looks) == 1 and warm_s <= looks[0] <= turns_s
    assert sum(it.duration_s for it in transcripts) == pytest.approx(now[0])


def test_a_wait_to_cool_costs_no_deadline_and_no_cells_time(now):
    def cool():
        now[0] += 600

    transcripts = run([Payload(now), Payload(now)], before_turns=cool)
    assert [type(it.end) for it in transcripts] == [Done, Done]
    assert sum(it.duration_s for it in transcripts) == pytest.approx(now[0] - 600)


@pytest.mark.parametrize("holders_beat", ["alive resting=0", ""], ids=["spinning", "stopped"])
def test_the_rival_that_holds_the_turn_is_blamed(now, holders_beat):
    payloads = [Payload(now, beat) for beat in ("alive resting=1", holders_beat, "alive resting=1")]
    assert [type(it.end) for it in run(payloads, deadline_s=15)] == [Abandoned, Error, Abandoned]
