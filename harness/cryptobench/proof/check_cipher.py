"""The check of block and stream ciphers, AEADs and password-based encryption."""

from dataclasses import replace

from Crypto.Util.strxor import strxor

from cryptobench.payload.protocol import WHOLE_MESSAGE_BYTES
from cryptobench.proof.encryption import STREAM_MODES, Encryption
from cryptobench.proof.evidence import Checked, Evidence, RefusedError
from cryptobench.proof.fingerprint import WORD_BYTES, word_of
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.pbe import SCHEMES, pbe_encryption
from cryptobench.proof.references import References
from cryptobench.study.catalogue import AEAD_MODES, algorithm
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag

_PREFIX_BYTES = 1024
"""Enough of a message to fix the first word of its ciphertext, in every mode but the two SIVs."""
_TELLING_FILLER_BYTES = 6
"""So many random bytes do not look like PKCS #5's by chance."""


def check_cipher(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    part = "output" if cell.operation in ("encrypt", "key_setup") else "ciphertext"
    slots = [evidence.last_slot] if cell.operation == "key_setup" else evidence.slots
    chose_nonces = evidence.has(slots[0], "nonce")
    if chose_nonces:
        inputs = _with_proved_nonces(inputs, evidence, slots)
    flags = _flags(cell, inputs, evidence.proof(slots[0], part).length)
    if Flag.PADDING_IGNORED in flags:
        cell = replace(cell, padding="NoPadding")
    names = []
    for slot in slots:
        work = encryption(cell, inputs, slot)
        names.append(_check_ciphertext(cell, work, evidence, slot, part, references))
        if part == "ciphertext":
            evidence.match(slot, "output", references.plaintext(work.message), "the message")
    if cell.operation == "key_setup":
        evidence.check_zero_checksums()
    elif cell.operation == "decrypt":
        evidence.check_checksums(
            "output", inputs.size_bytes, lambda s: word_of(inputs.message(s).read(0, WORD_BYTES))
        )
        is_aead = cell.mode in AEAD_MODES or algorithm(cell.algorithm).family == "aead"
        if is_aead and inputs.size_bytes <= WHOLE_MESSAGE_BYTES:
            evidence.check_forgery("tag")
    elif chose_nonces:
        words = {slot: references.ciphertext(encryption(cell, inputs, slot))[0].word for slot in slots}
        evidence.check_random_words(words, fresh=True)
    else:
        _check_ciphertext_words(cell, inputs, evidence, part, references)
    if evidence.has(0, "held"):
        flags += (Flag.HOLDS_MESSAGE,)
    return Checked(" and ".join(dict.fromkeys(names)), flags)


def encryption(cell: Cell, inputs: Inputs, slot: int) -> Encryption:
    """What the cell's operation must have encrypted in a slot, with PKCS #5's padding in place of any."""
    key = inputs.keys[slot if cell.operation in ("key_setup", "file_roundtrip") else 0]
    message = inputs.message(0 if cell.operation == "file_roundtrip" else slot)
    family = algorithm(cell.algorithm).family
    if family == "pbe":
        return pbe_encryption(SCHEMES[cell.algorithm], key, inputs.nonce(slot), cell.iterations or 1, message)
    mode = cell.mode if family == "block" else None
    padded = _is_padded(cell)
    return Encryption(
        algorithm=cell.algorithm,
        mode="CBC" if mode == "CTS" and padded else mode,
        padded=padded,
        key=key,
        nonce=inputs.nonce(slot),
        aad=inputs.aad,
        message=message,
    )


def _with_proved_nonces(inputs: Inputs, evidence: Evidence, slots: list[int]) -> Inputs:
    """For a library that draws its own nonces."""
    nonces = list(inputs.nonces)
    for slot in slots:
        proved = evidence.whole(slot, "nonce")
        if len(proved) != len(inputs.nonce(slot)) or not proved:
            raise RefusedError(f"slot {slot}'s nonce has {len(proved)} bytes, not {len(inputs.nonce(slot))}")
        nonces[slot] = proved
    if len(set(nonces)) != len(nonces):
        raise RefusedError("the library used a nonce twice")
    return replace(inputs, nonces=tuple(nonces))


def _is_padded(cell: Cell) -> bool:
    return algorithm(cell.algorithm).family == "block" and cell.padding not in (None, "NoPadding")


def _flags(cell: Cell, inputs: Inputs, ciphertext_bytes: int) -> tuple[Flag, ...]:
    if cell.algorithm in SCHEMES and SCHEMES[cell.algorithm].ignores_iterations:
        return (Flag.ITERATIONS_IGNORED,)
    if _is_padded(cell) and cell.mode == "CTS":
        return (Flag.RUNS_AS_CBC,)
    if _is_padded(cell) and cell.mode in STREAM_MODES and ciphertext_bytes == inputs.size_bytes:
        return (Flag.PADDING_IGNORED,)
    return ()


def _check_ciphertext(
    cell: Cell, work: Encryption, evidence: Evidence, slot: int, part: str, references: References
) -> str:
    expected, reference = references.ciphertext(work)
    if cell.padding != "ISO10126Padding":
        evidence.match(slot, part, expected, reference)
        return reference
    block = work.block_bytes
    evidence.match(slot, part, expected, reference, random_bytes=block)
    # In every mode, two last blocks differ as their plaintexts do: at once, or after the bare cipher.
    last_blocks = evidence.proof(slot, part).tail[-block:], expected.tail[-block:]
    if work.mode not in STREAM_MODES:
        last_blocks = (
            references.decrypt_block(work, last_blocks[0]),
            references.decrypt_block(work, last_blocks[1]),
        )
    difference = strxor(*last_blocks)
    if not any(difference) and len(work.padding) > _TELLING_FILLER_BYTES:
        raise RefusedError(f"slot {slot}'s {part} has PKCS #5's padding, not the random bytes of ISO 10126")
    if any(difference[: block - len(work.padding)]) or difference[-1]:
        raise RefusedError(
            f"the last block of slot {slot}'s {part} is not the message's end with ISO 10126 padding"
        )
    return reference


def _check_ciphertext_words(
    cell: Cell, inputs: Inputs, evidence: Evidence, part: str, references: References
) -> None:
    first = encryption(cell, inputs, evidence.slots[0])
    fixed_bytes = WORD_BYTES if first.mode in STREAM_MODES else first.block_bytes
    if cell.padding == "ISO10126Padding" and inputs.size_bytes < fixed_bytes:
        evidence.check_random_checksums(part, fresh=False)
        return

    def word(slot: int) -> int:
        work = encryption(cell, inputs, slot)
        if slot not in evidence.slots and work.mode not in ("GCM-SIV", "SIV"):
            work = replace(work, message=work.message.resized(min(inputs.size_bytes, _PREFIX_BYTES)))
        return references.ciphertext(work)[0].word

    evidence.check_checksums(part, references.ciphertext(first)[0].length, word)
