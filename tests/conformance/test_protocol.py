"""What docs/contributing/protocol.md promises beyond the right bytes, from each build of a timing loop."""

import itertools
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

from cryptobench.payload import protocol
from cryptobench.payload.job import Timing
from cryptobench.payload.protocol import Done, Error, Hello, Ready, Sample, Unsupported, Waiting
from tests.conformance.cells import aes, cell
from tests.conformance.payloads import DEADLINE_S, ONCE
from tests.conformance.targets import ART, LOOPS, on

MS = 1_000_000
CELL = aes("CBC", "encrypt", 256, "PKCS5Padding")
ENDLESS = Timing(batch_ns=MS, sample_ns=10 * MS, samples=100_000)
PATIENCE_S = 60
LOCAL_LOOPS = [target for target in LOOPS if target.platform != ART]


def events(channel, until=()):
    """The events up to one of a kind, or to the payload's exit."""
    found = []
    while (line := channel.read_line(PATIENCE_S)) is not None:
        found += filter(None, [protocol.parse_event(line)])
        if found and isinstance(found[-1], until):
            break
    return found


@pytest.fixture
def channel(payload):
    channel = payload.device.start(*payload.start_arguments)
    yield channel
    channel.close()


def phases(transcript):
    return [sample.phase for sample in transcript.samples]


@on(LOOPS)
def test_a_job_with_no_operation_asks_only_for_hello(payload):
    transcript = payload.run({})
    assert transcript.hello.protocol == protocol.VERSION
    assert transcript.hello.version
    assert transcript.hello.runtime
    assert isinstance(transcript.end, Done)
    assert not transcript.samples


@on(LOOPS)
def test_another_version_is_refused_by_name(payload, channel):
    channel.write(protocol.encode_job(payload.job(CELL)).replace("protocol=2\n", "protocol=77\n"))
    last = events(channel)[-1]
    assert isinstance(last, Error)
    assert "77" in last.reason
    assert str(protocol.VERSION) in last.reason


@on(LOOPS)
def test_an_unknown_algorithm_is_unsupported(payload):
    end = payload.run(payload.job(CELL, algorithm="ROT13")).end
    assert isinstance(end, Unsupported)
    assert "ROT13" in end.reason


@on(LOOPS)
def test_a_job_without_its_key_is_an_error(payload):
    transcript = payload.run(payload.job(CELL, key=None))
    assert isinstance(transcript.end, Error)
    assert "key" in transcript.end.reason.lower()
    assert not transcript.samples


@on(LOOPS)
def test_pinning_is_read_back(payload):
    cpu = max(os.sched_getaffinity(0))
    assert payload.measure(CELL, cpu=cpu).ready.cpus == str(cpu)


@on(LOOPS)
def test_a_long_first_operation_is_the_only_one(payload):
    assert phases(payload.measure(CELL, ONCE)) == ["first"]


@on(LOOPS)
def test_warm_up_idle_and_batches(payload):
    timing = Timing(
        warmup_min_ns=50 * MS,
        warmup_max_ns=200 * MS,
        batch_ns=MS,
        sample_ns=20 * MS,
        samples=3,
        idle_ns=50 * MS,
    )
    transcript = payload.measure(CELL, timing)
    samples, measured, idle = transcript.samples, transcript.measured, transcript.idle
    assert [phase for phase, _ in itertools.groupby(phases(transcript))] == ["first", "warmup", "measure"]
    assert len(measured) == 3
    assert all(sample.wall_ns >= timing.sample_ns and sample.cpu_ns > 0 for sample in measured)
    assert all(a.start_ns + a.wall_ns <= b.start_ns for a, b in itertools.pairwise(samples))
    last_warm = samples[-4]
    warmed_ns = idle.start_ns - (samples[0].start_ns + samples[0].wall_ns)
    assert warmed_ns >= (timing.warmup_min_ns if transcript.warm.settled else timing.warmup_max_ns)
    assert idle.wall_ns >= timing.idle_ns
    assert last_warm.start_ns + last_warm.wall_ns <= idle.start_ns <= measured[0].start_ns - idle.wall_ns
    assert transcript.end.peak_rss_bytes > 0


@on(LOOPS)
def test_a_warm_up_that_is_cut_short_is_unsettled(payload):
    transcript = payload.measure(CELL, Timing(warmup_min_ns=1000 * MS, warmup_max_ns=MS))
    assert transcript.warm.settled is False


@on(LOOPS)
def test_measuring_stops_at_its_limit(payload):
    transcript = payload.measure(CELL, Timing(batch_ops=5, samples=50, measure_max_ns=1))
    assert [sample.ops for sample in transcript.measured] == [5]


@on(LOOPS)
def test_the_handshake_waits_on_both_sides_of_measuring(payload, channel):
    channel.write(protocol.encode_job(payload.job(CELL, Timing(handshake=True))))
    before = events(channel, Waiting)
    with pytest.raises(TimeoutError):
        channel.read_line(0.2)
    channel.write(protocol.GO)
    during = events(channel, Waiting)
    with pytest.raises(TimeoutError):
        channel.read_line(0.2)
    channel.write(protocol.GO)
    after = events(channel)
    assert isinstance(before[0], Hello)
    assert [event.phase for event in before if isinstance(event, Sample)] == ["first"]
    assert [event.phase for event in during if isinstance(event, Sample)] == ["measure"]
    assert isinstance(after[-1], Done)
    assert channel.exit_code == 0


@on(LOOPS)
def test_the_sampler_reads_files_on_the_samples_clock(payload, tmp_path):
    file = tmp_path / "temp"
    file.write_text("41 000%\n", encoding="utf-8")
    watch = [payload.device.deploy_input(file), "/no/such/file"]
    transcript = payload.measure(CELL, Timing(batch_ns=MS, sample_ns=300 * MS), watch=watch, watch_ns=20 * MS)
    assert {(reading.index, reading.text) for reading in transcript.readings} == {(0, "41 000%"), (1, None)}
    (sample,) = transcript.measured
    assert any(0 <= reading.at_ns - sample.start_ns <= sample.wall_ns for reading in transcript.readings)


@on(LOOPS)
def test_the_sampler_keeps_off_the_measuring_core(payload):
    allowed = os.sched_getaffinity(0)
    core, timing = max(allowed), Timing(batch_ns=MS, sample_ns=300 * MS)
    transcript = payload.measure(CELL, timing, cpu=core, watch=["/proc/thread-self/status"], watch_ns=20 * MS)
    (sample,) = transcript.measured
    during = [it.text for it in transcript.readings if 0 <= it.at_ns - sample.start_ns <= sample.wall_ns]
    masks = {int(re.search(r"Cpus_allowed:\s*(\S+)", text)[1].replace(",", ""), 16) for text in during}
    assert masks == {sum(1 << other for other in allowed - {core} or allowed)}
    assert transcript.ready.cpus == str(core)


@on(LOOPS)
def test_it_ends_itself_at_its_deadline(payload, channel):
    channel.write(protocol.encode_job(payload.job(CELL, ENDLESS, deadline_ns=300 * MS)))
    give_up = time.monotonic() + PATIENCE_S
    while (line := channel.read_line(PATIENCE_S)) is not None:
        assert not isinstance(protocol.parse_event(line), Done)
        assert time.monotonic() < give_up


@on(LOCAL_LOOPS)
def test_it_exits_when_the_host_is_gone(payload, tmp_path):
    roundtrip = aes("CBC", "file_roundtrip", 256, "PKCS5Padding")
    job = payload.job(roundtrip, ENDLESS, deadline_ns=DEADLINE_S * 10**9, work_dir=str(tmp_path))
    with subprocess.Popen(
        payload.local_command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            process.stdin.write(protocol.encode_job(job))
            process.stdin.flush()
            assert any(isinstance(protocol.parse_event(line), Ready) for line in process.stdout)
            rest, _ = process.communicate(timeout=PATIENCE_S)
        finally:
            process.kill()
    assert not any(isinstance(protocol.parse_event(line), Done) for line in rest.splitlines())
    assert not list(tmp_path.iterdir())


@on(LOCAL_LOOPS)
def test_files_are_spoiled_but_kept_while_it_waits_to_measure(payload):
    """Freed pages would go to a rival, and the first samples would pay for fresh ones."""
    roundtrip = aes("CBC", "file_roundtrip", 256, "PKCS5Padding")
    job = payload.job(roundtrip, Timing(handshake=True, warmup_min_ns=10**6, warmup_max_ns=10**6))
    sizes = set()

    def look(event):
        if isinstance(event, Waiting) and not sizes:
            sizes.update(file.stat().st_size for file in Path(payload.device.work_dir).glob("*output*"))

    transcript = payload.run(job, look)
    assert sizes == {256 + 1}
    assert payload.verdict(roundtrip, transcript).status == "ok"


@on(LOOPS)
def test_the_work_folder_is_left_clean(payload):
    def listing():
        return payload.device.run(["ls", "-a", payload.device.work_dir]).output

    payload.run({})
    before = listing()
    payload.measure(aes("CBC", "file_roundtrip", 256, "PKCS5Padding"))
    assert listing() == before


@on(LOOPS)
def test_every_sample_has_its_own_checksum(payload):
    transcript = payload.measure(cell("SHA-256", "hash", 64), Timing(batch_ops=1001, samples=4))
    assert len({sample.checksum for sample in transcript.measured}) == 4
