"""The faults behind published figures that were wrong, in a real payload. The host must refuse each."""

from dataclasses import asdict
from pathlib import Path

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.library import native_dir
from cryptobench.payload.native.toolchain import zig
from cryptobench.payload.protocol import Done
from cryptobench.payload.session import run_job
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell

VERIFIER = Verifier(seed=7)
SHORT = Timing(batch_ops=5, samples=2)
ONCE = Timing(long_ns=1)


def agreement(algorithm, key_bits):
    return Cell(library="boringssl", algorithm=algorithm, key_bits=key_bits, operation="agree")


def aes(mode, padding, size_bytes):
    axes = {"mode": mode, "padding": padding, "size_bytes": size_bytes}
    return Cell(library="boringssl", algorithm="AES", key_bits=128, operation="encrypt", **axes)


FAULTS = [
    pytest.param("null-buffer", agreement("DH", 2048), SHORT, id="null-buffer"),
    pytest.param("cached-secret", agreement("ECDH", 256), SHORT, id="cached-secret"),
    pytest.param("64-bytes", aes("CTR", "NoPadding", 1024), SHORT, id="64-bytes"),
    pytest.param("ignores-mode", aes("CBC", "PKCS5Padding", 1024), SHORT, id="ignores-mode"),
    pytest.param("skips-in-stream", aes("CTR", "NoPadding", 17 << 20), ONCE, id="skips-in-stream"),
]


@pytest.fixture(scope="module")
def measure():
    device = Workstation()
    abi = next((abi for abi in device.info.abis if abi in ABIS), None)
    if abi is None:
        pytest.skip("this workstation cannot run a native payload")
    honest = [file for file in (native_dir() / "boringssl").glob("*.c*") if file.name != "adapter.c"]
    adapter = [Path(__file__).with_name("broken_adapter.c"), *sorted(honest)]
    try:
        artifact = build_executable(recipe_for("boringssl", abi), zig(abi), lambda _: None, adapter=adapter)
    except MissingToolError as error:
        pytest.skip(str(error))

    def run(fault, cell, timing):
        job = {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(timing)}
        transcript = run_job(device.start([str(artifact.files[0])], {"FAULT": fault}), job, 120)
        assert isinstance(transcript.end, Done), "the payload itself must notice nothing"
        return VERIFIER.verify(cell, transcript, lambda _: pytest.fail("these cells need no witness"))

    return run


@pytest.mark.parametrize(("fault", "cell", "timing"), FAULTS)
def test_a_broken_adapter_is_refused(measure, fault, cell, timing):
    verdict = measure(fault, cell, timing)
    assert verdict.status == "failed"
    assert "output" in verdict.reason


@pytest.mark.parametrize(("fault", "cell", "timing"), FAULTS)
def test_the_same_adapter_passes_without_the_fault(measure, fault, cell, timing):
    verdict = measure(f"not {fault}", cell, timing)
    assert verdict.status == "ok", verdict.reason
