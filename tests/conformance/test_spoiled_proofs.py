"""Where the library draws its own random numbers, the proof still refuses whatever was not the work."""

from dataclasses import replace

import pytest

from cryptobench.payload.job import Timing
from tests.conformance.cells import cell
from tests.conformance.targets import X86_64, Target

SODIUM = Target("libsodium", X86_64)
STREAM = {"key_bits": 256, "aad_bytes": 0, "chunk_bytes": 256}
ONE_AT_A_TIME = Timing(batch_ops=1, samples=4)
CASES = [
    (SODIUM, cell("XChaCha20-Poly1305", "stream_encrypt", 1000, **STREAM)),
    (SODIUM, cell("XChaCha20-Poly1305", "stream_decrypt", 1000, **STREAM)),
    (SODIUM, cell("X25519MLKEM768", "handshake")),
    (SODIUM, cell("X25519", "handshake_server")),
    (Target("boringssl", X86_64), cell("ECDH", "handshake_client", key_bits=256)),
]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 8]) + data[at + 1 :]


@pytest.mark.parametrize(("payload", "each"), CASES, ids=str, indirect=["payload"])
def test_every_part_and_checksum_counts(payload, each):
    honest = payload.measure(each, ONE_AT_A_TIME)

    def status(**changes):
        return payload.verdict(each, replace(honest, **changes)).status

    for index, proof in enumerate(honest.proofs):
        if proof.slot:
            continue
        others = honest.proofs[:index] + honest.proofs[index + 1 :]
        assert status(proofs=others) == "failed", f"without {proof.part}"
        for at in (0, len(proof.tail) - 1):
            spoiled = replace(proof, tail=flipped(proof.tail, at))
            assert status(proofs=[*others, spoiled]) == "failed", f"byte {at} of {proof.part}"
    *earlier, last = honest.samples
    assert status(samples=[*earlier, replace(last, checksum=last.checksum ^ 1)]) == "failed"


@pytest.mark.parametrize(("payload", "each"), CASES[2:], ids=str, indirect=["payload"])
def test_a_handshake_must_be_new_each_time(payload, each):
    honest = payload.measure(each, ONE_AT_A_TIME)
    first = [proof for proof in honest.proofs if proof.slot == 0]
    repeated = [replace(proof, slot=slot) for slot in range(4) for proof in first]
    assert "not ephemeral" in payload.verdict(each, replace(honest, proofs=repeated)).reason
