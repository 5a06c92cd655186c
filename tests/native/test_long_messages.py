"""The loop's own handling of messages over 16 MiB: windows, padding and tags at their edges, and no room."""

from dataclasses import asdict

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Unsupported
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell

WINDOWS = 17 << 20
VERIFIER = Verifier(seed=3)


@pytest.fixture(scope="module", params=["boringssl", "openssl"])
def library(request):
    return request.param


@pytest.fixture(scope="module")
def run(library):
    device = Workstation()
    launcher = Launcher(device)
    try:
        launcher.artifact(library)
    except MissingToolError as error:
        pytest.skip(str(error))
    yield lambda job: launcher.run(library, job, 120)
    device.clean_up()


def job(cell):
    return {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(Timing())}


def aes(mode, padding="NoPadding"):
    return {"algorithm": "AES", "mode": mode, "padding": padding, "key_bits": 128}


@pytest.mark.parametrize(
    ("axes", "operation", "size_bytes"),
    [
        (aes("CBC", "ISO10126Padding"), "encrypt", WINDOWS),
        (aes("CBC", "PKCS5Padding"), "file_roundtrip", WINDOWS),
        (aes("CTR", "PKCS5Padding"), "decrypt", WINDOWS),
        (aes("CTR", "PKCS5Padding"), "file_roundtrip", WINDOWS - 1),
        (aes("GCM"), "file_roundtrip", WINDOWS),
        (aes("GCM"), "file_roundtrip", WINDOWS - 5),
        (aes("GCM"), "decrypt", WINDOWS + 1),
        ({"algorithm": "RC4", "key_bits": 128}, "decrypt", WINDOWS + 1),
        ({"algorithm": "ChaCha20", "key_bits": 256}, "decrypt", WINDOWS + 1),
        ({"algorithm": "ChaCha20-Poly1305", "key_bits": 256}, "file_roundtrip", WINDOWS + 1),
        ({"algorithm": "PBEWithSHAAndAES_128", "iterations": 10}, "decrypt", WINDOWS + 1),
        ({"algorithm": "HMAC", "key_bits": 256}, "hash", WINDOWS + 1),
    ],
    ids=lambda value: "-".join(map(str, value.values())) if isinstance(value, dict) else None,
)
def test_a_long_message_is_verified(run, library, axes, operation, size_bytes):
    cell = Cell(library=library, operation=operation, size_bytes=size_bytes, **axes)
    verdict = VERIFIER.verify(cell, run(job(cell)), lambda _: pytest.fail("these cells need no witness"))
    assert verdict.status == "ok", verdict.reason


def test_a_message_that_can_neither_stream_nor_fit_is_unsupported(run, library):
    cell = Cell(library=library, algorithm="Ed25519", operation="sign", size_bytes=64)
    end = run(job(cell) | {"size": 1 << 50}).end
    assert isinstance(end, Unsupported)
    assert "only whole" in end.reason
