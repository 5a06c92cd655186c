"""Which figures an interpreter can have slowed."""

import pytest

from cryptobench.runner.judgement import is_nearly_all_native
from tests.report.synthetic import gcm


@pytest.mark.parametrize(
    ("cell", "ns_per_op", "is_exempt"),
    [
        (gcm("libsodium-jni", 1 << 20), 500_000, True),
        (gcm("libsodium-jni", 1024), 2000, False),
        (gcm("libsodium-jni", 1 << 20, operation="stream_encrypt", chunk_bytes=1 << 16), 700_000, True),
        (gcm("libsodium-jni", 1 << 20, operation="stream_encrypt", chunk_bytes=128), 9_000_000, False),
        (gcm("bouncycastle", 1 << 20), 500_000, False),
    ],
)
def test_only_long_calls_into_a_native_library_are_exempt(cell, ns_per_op, is_exempt):
    assert is_nearly_all_native(cell, ns_per_op) == is_exempt
