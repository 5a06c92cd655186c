"""The check of `stream_encrypt` and `stream_decrypt`."""

from dataclasses import replace

from cryptobench.payload.protocol import WHOLE_MESSAGE_BYTES
from cryptobench.proof.check_cipher import check_cipher, encryption
from cryptobench.proof.evidence import Checked, Evidence
from cryptobench.proof.fingerprint import WORD_BYTES, fingerprint, word_of
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.references import References
from cryptobench.proof.stream_formats import FORMATS
from cryptobench.study.catalogue import DEFAULT_CHUNK_BYTES, algorithm
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag

_REFERENCE = "cryptography"


def check_stream(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    """A stream has the bytes of one whole message, unless the library has a format of its own."""
    whole = replace(cell, operation=cell.operation.removeprefix("stream_"))
    header_part = next((part for part in FORMATS if evidence.has(evidence.last_slot, part)), None)
    if header_part:
        checked = _check_format(header_part, whole, inputs, evidence, references)
    else:
        checked = check_cipher(whole, inputs, evidence, references)
    is_held_and_long = Flag.HOLDS_MESSAGE in checked.flags and inputs.size_bytes > WHOLE_MESSAGE_BYTES
    is_aead = not algorithm(cell.algorithm).is_unauthenticated(cell.mode)
    if whole.operation == "decrypt" and is_aead and not is_held_and_long:
        evidence.check_forgery("stream")
    return checked


def _check_format(
    header_part: str, cell: Cell, inputs: Inputs, evidence: Evidence, references: References
) -> Checked:
    part = "output" if cell.operation == "encrypt" else "ciphertext"
    words = {}
    for slot in evidence.slots:
        work, header = encryption(cell, inputs, slot), evidence.whole(slot, header_part)
        chunks = FORMATS[header_part](work, header, cell.chunk_bytes or DEFAULT_CHUNK_BYTES)
        expected = fingerprint(chunks, inputs.tail_bytes)
        evidence.match(slot, part, expected, _REFERENCE)
        words[slot] = expected.word
        if cell.operation == "decrypt":
            evidence.match(slot, "output", references.plaintext(work.message), "the message")
    evidence.check_distinct(header_part)
    if cell.operation == "encrypt":
        evidence.check_random_words(words, fresh=True)
    else:
        evidence.check_checksums(
            "output", inputs.size_bytes, lambda slot: word_of(inputs.message(slot).read(0, WORD_BYTES))
        )
    return Checked(_REFERENCE, (Flag.HOLDS_MESSAGE,) if evidence.has(0, "held") else ())
