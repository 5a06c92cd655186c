"""The check of a user's own function."""

import itertools

from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.protocol import Done, Proof
from cryptobench.proof.check_digest import check_digest
from cryptobench.proof.evidence import Checked, Evidence, RefusedError
from cryptobench.proof.fingerprint import Fingerprint
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.references import References
from cryptobench.study.cell import Cell

OWN_INVERSE = "its own inverse"
OWN_OTHER_PROCESS = "itself, in a separate process"
"""Neither of these two references is an independent implementation."""

_TELLING_BYTES = 8
"""Shorter outputs, or those of shorter messages, may be equal by chance."""


def check_function(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    messages = {slot: references.plaintext(inputs.message(slot)) for slot in evidence.slots}
    _check_dependence(cell, evidence, messages)
    for slot, message in messages.items() if cell.undo else ():
        if not _are_equal(evidence.proof(slot, "undone"), message):
            raise RefusedError(f"{cell.undo} does not give the message back from what {cell.function} gave")
    if cell.has_algorithm:
        return check_digest(cell, inputs, evidence, references)
    if cell.undo:
        return Checked(OWN_INVERSE)
    _check_in_another_process(cell, inputs, evidence, references)
    return Checked(OWN_OTHER_PROCESS)


def _are_equal(one: Proof | Fingerprint, other: Proof | Fingerprint) -> bool:
    return (one.length, one.crc32, one.tail) == (other.length, other.crc32, other.tail)


def _check_dependence(cell: Cell, evidence: Evidence, messages: dict[int, Fingerprint]) -> None:
    outputs = {slot: evidence.proof(slot, "output") for slot in messages}
    if not all(_are_equal(evidence.proof(slot, "message"), messages[slot]) for slot in messages):
        raise RefusedError(f"{cell.function} changed the message that it was given. It must work on a copy")
    if all(_are_equal(outputs[slot], messages[slot]) for slot in messages):
        raise RefusedError(f"{cell.function} returns its input")
    # The payload also calls it, untimed, with every bit of one message inverted.
    inverted = evidence.proof(next((s for s in messages if evidence.has(s, "inverted")), 0), "inverted")
    is_constant = all(_are_equal(output, inverted) for output in outputs.values())
    repeats = any(
        _are_equal(outputs[one], outputs[other]) and not _are_equal(messages[one], messages[other])
        for one, other in itertools.combinations(messages, 2)
        if outputs[one].length >= _TELLING_BYTES
    )
    if is_constant or repeats:
        raise RefusedError(f"{cell.function} gives the same output for different messages")


def _check_in_another_process(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> None:
    """That process makes one call. So an output that follows from earlier calls cannot be the same."""
    slot = evidence.last_slot
    message, job = inputs.message(slot), cell_fields(cell) | inputs.fields | Timing(long_ns=1).fields
    if isinstance(message.pattern, bytes):
        job["pattern"] = message.read(0, len(message.pattern))
    elif 0 in evidence.slots:
        slot = 0  # The user's file is on the device already, and cannot be shifted.
    else:
        job |= Timing(batch_ops=slot).fields

    def ask() -> Fingerprint:
        transcript = references.run(job)
        if not isinstance(transcript.end, Done):
            reason = transcript.end.reason if transcript.end else "it did not finish"
            raise RefusedError(f"in a separate process, {reason}")
        other = Evidence(transcript, inputs.pool)
        proof = other.proof(other.last_slot, "output")
        return Fingerprint(proof.length, proof.crc32, proof.tail, proof.word)

    separate = references.answers.get((references.run, cell, slot), ask)
    if not _are_equal(evidence.proof(slot, "output"), separate):
        raise RefusedError(
            f"{cell.function} gives another output for the same message in a separate process. "
            "If it is random by design, name the function that reverses it as `undo`"
        )
    if len(evidence.slots) == inputs.pool:
        proofs = [evidence.proof(slot, "output") for slot in evidence.slots]
        evidence.check_checksums("output", min(it.length for it in proofs), lambda slot: proofs[slot].word)
