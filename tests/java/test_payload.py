"""What is peculiar to the Java payload. tests/conformance has what it shares with the native ones."""

import os
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from cryptobench.analysis.summary import costs_of
from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Done, Error, Hello, Unsupported, Waiting
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell

VERIFIER = Verifier(seed=1)
TWICE = Timing(batch_ops=2)


def aes(library, mode, operation="encrypt", size_bytes=64):
    padding = "NoPadding" if mode == "GCM" else "PKCS5Padding"
    axes = {"mode": mode, "padding": padding, "key_bits": 128, "size_bytes": size_bytes}
    return Cell(library=library, algorithm="AES", operation=operation, **axes)


def run(launcher, cell, timing=TWICE, on_event=None, **changes):
    fields = {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(timing), **changes}
    return launcher.run(cell.library, fields, 120, on_event)


def measure(launcher, cell, *arguments, **changes):
    transcript = run(launcher, cell, *arguments, **changes)
    verdict = VERIFIER.verify(cell, transcript, witness=None)
    assert verdict.status == "ok", verdict.reason
    return transcript


@pytest.fixture
def jvm():
    workstation = Workstation()
    launcher = Launcher(workstation)
    try:
        launcher.artifact("platform")
    except MissingToolError as error:
        pytest.skip(str(error))
    yield launcher
    workstation.clean_up()


@pytest.mark.parametrize(("mode", "provider"), [("CBC", "Conscrypt"), ("CFB", "BC")])
def test_platform_has_androids_order_and_loads_only_what_it_needs(jvm, mode, provider, tmp_path, monkeypatch):
    log = tmp_path / "classes"
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", f"-Xlog:class+load:file={log}")
    assert measure(jvm, aes("platform", mode, "file_roundtrip")).ready.provider == provider
    assert ("org.bouncycastle.jcajce.provider.symmetric." in log.read_text(encoding="utf-8")) == (
        provider == "BC"
    )


def test_on_art_the_provider_is_the_one_that_served(phones):
    launcher = Launcher(phones(payloads=["java"], runtime="art")[0].device())
    transcript = measure(launcher, aes("platform", "CBC", "file_roundtrip"))
    assert transcript.ready.provider == "AndroidOpenSSL"
    assert transcript.hello.runtime.endswith("JIT")
    # ART counts in whole buffers, which two operations on 64 bytes do not resolve.
    assert costs_of(measure(launcher, aes("conscrypt", "CBC")), by_mean=False).allocated_bytes_per_op is None
    assert measure(launcher, aes("platform", "CFB", "file_roundtrip")).ready.provider == "BC"
    assert isinstance(run(launcher, aes("sunjce", "CBC")).end, Unsupported)


def test_an_aead_that_holds_the_message_works_while_it_fits(jvm):
    measure(jvm, aes("conscrypt", "GCM", "decrypt", 17 << 20))


@pytest.mark.parametrize("size_bytes", [40 << 20, 4 << 30], ids=["fills-the-heap", "cannot-fit"])
def test_an_aead_that_holds_the_message_is_unsupported_beyond_the_heap(jvm, size_bytes, monkeypatch):
    monkeypatch.setenv("_JAVA_OPTIONS", "-Xmx96m")
    end = run(jvm, aes("sunjce", "GCM", "decrypt", size_bytes)).end
    assert isinstance(end, Unsupported)
    assert "SunJCE holds the whole message" in end.reason


def test_a_stream_that_copies_all_it_holds_for_each_read_is_given_up(jvm):
    """JDK 17's CipherInputStream would need hours for this. One that is mended finishes."""
    cell = replace(aes("conscrypt", "GCM", "stream_decrypt", 100 * 10**6), chunk_bytes=64 << 10)
    end = run(jvm, cell, Timing(batch_ops=1)).end
    assert isinstance(end, Done) or (isinstance(end, Unsupported) and "took in only" in end.reason)


@pytest.mark.parametrize("operation", ["encrypt", "decrypt"])
def test_a_pool_of_one_gets_past_the_guard_against_a_repeated_nonce(jvm, operation):
    cell = Cell(
        library="sunjce", algorithm="ChaCha20-Poly1305", key_bits=256, size_bytes=64, operation=operation
    )
    alone = run(jvm, cell, pool=1)
    assert isinstance(alone.end, Done)
    assert alone.proofs[0] in measure(jvm, cell, Timing(batch_ops=4)).proofs


def test_the_measuring_thread_has_its_core_to_itself(jvm):
    cpus = os.sched_getaffinity(0)
    if len(cpus) < 2:
        pytest.skip("pinning shows only with two cores")
    pids, pinned = [], []

    def look(event):
        if isinstance(event, Hello):
            pids.append(event.pid)
        if isinstance(event, Waiting) and not pinned:
            tasks = Path(f"/proc/{pids[0]}/task").iterdir()
            pinned.extend(
                (task / "comm").read_text().strip()
                for task in tasks
                if max(cpus) in os.sched_getaffinity(int(task.name))
            )

    watch = {"watch": ["/proc/uptime"], "watch_ns": 10**8}
    measure(jvm, aes("sunjce", "CBC"), Timing(handshake=True), look, cpu=max(cpus), **watch)
    assert [name for name in pinned if name != "process reaper"] == ["java"]  # That one waited for taskset.


def test_allocation_is_counted_for_the_operations_alone(jvm):
    cell = Cell(library="sunjce", algorithm="JNI", size_bytes=10_000, operation="jni_copy")
    (sample,) = measure(jvm, cell, Timing(batch_ops=100)).measured
    assert 10_000 <= sample.allocated_bytes / sample.ops <= 10_100  # one string each


def test_the_jdks_bulk_code_is_compiled_after_a_few_messages(jvm, tmp_path, monkeypatch):
    log = tmp_path / "compiled"
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", f"-Xbatch -Xlog:jit+compilation=debug:file={log}")
    measure(jvm, aes("sunjce", "GCM", size_bytes=16 << 10), Timing(batch_ops=30))
    second_tier = re.findall(r" 4 +com\.sun\.crypto\.provider\.(\S+)", log.read_text(encoding="utf-8"))
    assert {"CounterMode::crypt", "GHASH::update"} <= set(second_tier)


@pytest.mark.parametrize(
    ("algorithm", "operation"),
    [("ML-KEM-768", "encapsulate"), ("ML-KEM-768", "handshake"), ("X25519MLKEM768", "handshake_client")],
)
def test_a_kem_that_the_first_provider_lacks_is_unsupported_and_not_failed(jvm, algorithm, operation):
    """Conscrypt's jar lists a KEM whose class it lacks. Unless it is named, that shows at first use."""
    cell = Cell(library="platform", algorithm=algorithm, operation=operation)
    named = run(jvm, replace(cell, library="conscrypt")).end
    assert isinstance(named, Unsupported | Done)
    assert isinstance(run(jvm, cell).end, type(named) | Done)


def test_acceleration_cannot_be_switched(jvm):
    assert isinstance(run(jvm, replace(aes("sunjce", "CBC"), accel="off")).end, Unsupported)


@pytest.mark.parametrize("fault", [{"pool": 3}, {"nonce": "xyz"}, {"size": "-1"}], ids=str)
def test_a_malformed_field_is_named(jvm, fault):
    end = run(jvm, aes("sunjce", "CBC"), **fault).end
    assert isinstance(end, Error)
    assert f"the job's {next(iter(fault))} " in end.reason
