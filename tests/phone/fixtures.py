"""The `phones` fixture. docs/contributing/testing.md says how to use it."""

import contextlib

import pytest

from cryptobench.errors import MissingToolError
from tests.phone.lab import Lab, obstacle


@pytest.fixture
def phones(tmp_path, monkeypatch):
    """Gives a function that starts a lab. From then on, the test sees only the lab's network."""
    with contextlib.ExitStack() as labs:

        def start(count=1, *, payloads=(), runtime="jvm", disk=None, profile=None):
            if reason := obstacle(runtime):
                pytest.skip(reason)
            try:
                _build(payloads)
                lab = Lab(count, runtime, "java" in payloads, disk, profile, tmp_path, monkeypatch)
            except MissingToolError as error:
                pytest.skip(str(error))
            labs.callback(lab.close)
            return lab

        yield start


def _build(payloads):
    for name in payloads:
        from cryptobench.payload.provide import provide

        provide(name, "art" if name == "java" else "x86_64", lambda _: None)
