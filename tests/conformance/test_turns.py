"""Turns, placement, counters and the heartbeat, from each build of a timing loop."""

import dataclasses
import itertools
import os

from cryptobench.payload.job import Timing
from cryptobench.payload.launch import Launch
from cryptobench.payload.protocol import Abandoned, Alive, Done, Error
from cryptobench.payload.turns import Staging
from tests.conformance.cells import aes, cell
from tests.conformance.payloads import DEADLINE_S, VERIFIER
from tests.conformance.targets import LOOPS, X86_64, Target, on

MS = 1_000_000
CELL = aes("GCM", "encrypt", 256)
IN_TURNS = Timing(warmup_min_ns=20 * MS, warmup_max_ns=20 * MS, batch_ns=MS // 2, turns=True)
TWO = Staging(side_by_side=2)
NATIVE = [Target("boringssl", X86_64)]


def launch(payload, library, **extra):
    job = payload.job(CELL, IN_TURNS, cpu=max(os.sched_getaffinity(0)), **extra)
    return Launch(library, job, DEADLINE_S)


@on(LOOPS)
def test_rivals_of_any_runtime_measure_one_at_a_time_and_are_each_proved(payload):
    libraries = [payload.target.library, "cryptopp", payload.target.library]
    transcripts = payload.bench.launcher.run_in_turns([launch(payload, name) for name in libraries], TWO)
    for library, transcript in zip(libraries, transcripts, strict=True):
        verdict = VERIFIER.verify(
            dataclasses.replace(CELL, library=library), transcript, payload.bench.witness
        )
        assert (verdict.status, transcript.took_turns) == ("ok", True), verdict.reason

    turns = sorted(
        (sample.start_ns, sample.start_ns + sample.wall_ns, member)
        for member, transcript in enumerate(transcripts)
        for sample in transcript.measured
    )
    assert [member for _, _, member in turns] == [0, 1, 2, 2, 1, 0] * (len(turns) // 6)
    assert all(earlier[1] <= later[0] for earlier, later in itertools.pairwise(turns))
    cores = {sample.ran_on for transcript in transcripts for sample in transcript.measured}
    assert cores - {None} == {max(os.sched_getaffinity(0))}


@on(NATIVE)
def test_a_rival_that_fails_ends_its_set(payload):
    launches = [launch(payload, "boringssl"), launch(payload, "cryptopp", key=None)]
    ends = [type(transcript.end) for transcript in payload.bench.launcher.run_in_turns(launches, TWO)]
    assert ends == [Abandoned, Error]


@on(LOOPS)
def test_a_field_that_the_payload_does_not_know_is_refused(payload):
    transcript = payload.run(payload.job(CELL, rounds=12))
    assert isinstance(transcript.end, Error)
    assert "rounds" in transcript.end.reason
    assert not transcript.samples


@on(LOOPS)
def test_a_core_that_cannot_be_had_costs_no_figure(payload):
    transcript = payload.measure(CELL, cpu=1000, pin_ns=30 * MS)
    assert transcript.ready.pin_refusals >= 1
    assert transcript.ready.cpus != "1000"


@on(NATIVE)
def test_counts_are_those_of_each_sample(payload):
    """The task clock counts nanoseconds, through the same calls as the cycle counter."""
    timing = Timing(batch_ns=MS, sample_ns=20 * MS, samples=5)
    transcript = payload.measure(CELL, timing, counters="software", cpu=max(os.sched_getaffinity(0)))
    if refusal := transcript.ready.counters_reason:
        assert "perf counters" in refusal
        assert {sample.cycles for sample in transcript.samples} == {None}
        return
    for sample in transcript.measured:
        assert 0.9 * sample.cpu_ns <= sample.cycles <= 1.1 * sample.wall_ns + MS
        assert sample.instructions > 0


@on(LOOPS)
def test_counts_are_there_or_have_a_reason(payload):
    transcript = payload.measure(CELL, counters="hardware")
    assert not (transcript.ready.counters_reason and transcript.measured[0].cycles)
    assert transcript.ready.counters_reason or payload.target.library == "boringssl"


@on(LOOPS)
def test_one_long_sample_is_full_of_heartbeats(payload):
    timing, events = Timing(batch_ns=MS, sample_ns=2000 * MS), []
    payload.measure(cell("SHA-256", "hash", 64), timing, events.append, beat_ns=400 * MS)
    assert isinstance(events[-1], Done)
    assert events.count(Alive()) >= 2
