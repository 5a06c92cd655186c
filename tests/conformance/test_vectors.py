"""Published test vectors through the payloads, with no reference implementation in between."""

import pytest

from cryptobench.payload.protocol import Done
from cryptobench.proof.vectors import vectors
from cryptobench.proof.witness import encryption_job
from tests.conformance.cells import cell
from tests.conformance.supported import is_supported
from tests.conformance.targets import JVM, NATIVE_TARGETS, Target

TARGETS = [Target("bouncycastle", JVM), *NATIVE_TARGETS]


def vectors_for(target):
    def as_cell(work):
        padding = "NoPadding" if work.mode else None
        return cell(work.algorithm, "encrypt", mode=work.mode, padding=padding, key_bits=work.key_bits)

    supported = [vector for vector in vectors() if is_supported(target, as_cell(vector.work))]
    if target.platform.name == "x86_64":
        return supported
    return list({(v.work.algorithm, v.work.mode): v for v in supported}.values())


@pytest.mark.parametrize("payload", TARGETS, ids=str, indirect=True)
def test_published_vectors(payload):
    wanted, got = {}, {}
    for index, vector in enumerate(vectors_for(payload.target)):
        transcript = payload.run(encryption_job(vector.work, len(vector.ciphertext)))
        name = f"{index} {vector.work.name}"
        wanted[name] = vector.ciphertext.hex()
        got[name] = transcript.proofs[0].tail.hex() if isinstance(transcript.end, Done) else transcript.end
    assert wanted
    assert got == wanted
