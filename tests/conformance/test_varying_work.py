"""Work whose time varies by design must not be timed on the same few draws again and again."""

import pytest

from tests.conformance.cells import cell
from tests.conformance.targets import JVM, X86_64, Target


@pytest.mark.parametrize(
    "payload", [Target("bouncycastle", JVM), Target("boringssl", X86_64)], ids=str, indirect=True
)
def test_ml_dsa_draws_afresh_for_each_signature_so_the_seed_does_not_set_its_time(payload):
    signing = cell("ML-DSA-65", "sign", 64)
    first, second = ({proof.tail for proof in payload.measure(signing).proofs} for _ in range(2))
    assert len(first) == len(second) == 4 and not first & second
