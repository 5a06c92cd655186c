"""The check of hashes, HMAC and the JNI copy."""

from collections.abc import Iterator
from typing import Any

from Crypto.Hash import HMAC, MD5, SHA3_256, SHA256, SHA512, BLAKE2b

from cryptobench.proof.evidence import Checked, Evidence
from cryptobench.proof.fingerprint import WORD_BYTES, Fingerprint, word_of
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.message import Message
from cryptobench.proof.references import References
from cryptobench.study.cell import Cell

_HASHES: dict[str, Any] = {
    "MD5": MD5,
    "SHA-256": SHA256,
    "SHA-512": SHA512,
    "SHA3-256": SHA3_256,
    "BLAKE2b": BLAKE2b,
}
_REFERENCE = "pycryptodome"


def check_digest(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    def expected(slot: int) -> Fingerprint:
        key = inputs.keys[slot if cell.operation == "key_setup" else 0] if inputs.keys else b""
        work = cell.algorithm, key, inputs.message(slot)
        return references.output(work, lambda: _digest(*work))

    if cell.operation == "key_setup":
        evidence.match(evidence.last_slot, "output", expected(evidence.last_slot), _REFERENCE)
        evidence.check_zero_checksums()
        return Checked(_REFERENCE)
    for slot in evidence.slots:
        evidence.match(slot, "output", expected(slot), _REFERENCE)
    evidence.check_checksums("output", WORD_BYTES, lambda slot: expected(slot).word)
    return Checked(_REFERENCE)


def check_copy(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    for slot in evidence.slots:
        evidence.match(slot, "output", references.plaintext(inputs.message(slot)), "the message")
    evidence.check_checksums(
        "output", inputs.size_bytes, lambda slot: word_of(inputs.message(slot).read(0, WORD_BYTES))
    )
    return Checked("the message")


def _digest(algorithm: str, key: bytes, message: Message) -> Iterator[bytes]:
    digest = HMAC.new(key, digestmod=SHA256) if algorithm == "HMAC" else _HASHES[algorithm].new()
    for chunk in message.chunks():
        digest.update(chunk)
    yield digest.digest()
