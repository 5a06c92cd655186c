"""The check of hashes, MACs and the JNI copy."""

from collections.abc import Iterator
from typing import Any

from Crypto.Cipher import AES
from Crypto.Hash import CMAC, HMAC

from cryptobench.proof.evidence import Checked, Evidence
from cryptobench.proof.fingerprint import WORD_BYTES, Fingerprint, word_of
from cryptobench.proof.hashes import HASHES, fed
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.message import Message
from cryptobench.proof.references import References
from cryptobench.study.catalogue import algorithm
from cryptobench.study.cell import Cell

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


def _digest(name: str, key: bytes, message: Message) -> Iterator[bytes]:
    entry = algorithm(name)
    digest: Any
    if entry.scheme == "HMAC":
        digest = HMAC.new(key, digestmod=HASHES[entry.hash(None)])
    elif name == "AES-CMAC":
        digest = CMAC.new(key, ciphermod=AES)
    else:
        digest = HASHES[name].new()
    yield fed(digest, message).digest()
