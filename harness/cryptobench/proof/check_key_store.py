"""What a key store must prove besides its outputs: where it kept each key, and that its new keys work."""

from dataclasses import replace

from Crypto.PublicKey import ECC, RSA

from cryptobench.proof import public_key
from cryptobench.proof.evidence import Checked, Evidence, NoReferenceError, RefusedError
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.message import Message
from cryptobench.proof.references import References
from cryptobench.study.catalogue import PKCS1, PUBLIC_KEY_FAMILIES, algorithm
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag

_PLACES = {
    "strongbox": "kept in secure hardware (StrongBox)",
    "tee": "kept in secure hardware (TEE)",
    "secure": "kept in secure hardware (Android does not say which)",
    "software": "kept in software, not in secure hardware",
    "unknown": "kept where Android does not say",
}
_MAY_BE_STRONGBOX = ("strongbox", "secure")
"""Before Android 12, KeyInfo says only `secure`. Keystore refuses a StrongBox key if it has no StrongBox."""
OWN_OUTPUTS = "the key's own outputs"
"""The one reference that is no independent implementation."""
_TRIAL_MESSAGE_BYTES = 32
_GCM_TAG_BYTES = 16
_AES_BLOCK_BYTES = 16


def with_security_level(checked: Checked, cell: Cell, evidence: Evidence) -> Checked:
    """Adds where the keys really were, which need not be where the payload asked for them."""
    for slot in evidence.slots:
        if (key_bits := _text(evidence, slot, "key_bits")) != str(cell.key_bits):
            raise RefusedError(f"Keystore says that slot {slot}'s key has {key_bits} bits")
    levels = sorted({_text(evidence, slot, "security_level") for slot in evidence.slots})
    if len(levels) > 1 or levels[0] not in _PLACES:
        raise RefusedError(f"the keys have no one known security level: {', '.join(levels)}")
    (level,) = levels
    if cell.library == "strongbox" and level not in _MAY_BE_STRONGBOX:
        raise NoReferenceError(f"StrongBox was asked for, and the key is {_PLACES[level]}")
    flags = (Flag.SOFTWARE_KEY,) if level == "software" else ()
    return replace(checked, flags=checked.flags + flags, path=_PLACES[level])


def check_new_keys(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    """No key can be read, so each has worked on the same message."""
    message = Message(inputs.pattern, _TRIAL_MESSAGE_BYTES, 0)
    evidence.check_zero_checksums()
    if algorithm(cell.algorithm).family not in PUBLIC_KEY_FAMILIES:
        for slot in evidence.slots:
            _check_secret_key(cell, evidence, slot, message.whole())
        evidence.check_distinct("output")
        return Checked(OWN_OUTPUTS)

    check = _check_rsa if cell.algorithm == "RSA" else _check_ecdsa
    for slot in evidence.slots:
        try:
            check(cell, evidence.whole(slot, "public_der"), message, evidence.whole(slot, "signature"))
        except (ValueError, IndexError, TypeError) as error:
            raise RefusedError(
                f"slot {slot}'s key pair is not one of {cell.transformation}: {error}"
            ) from None
    evidence.check_distinct("public_der")
    return Checked("pycryptodome")


def _check_secret_key(cell: Cell, evidence: Evidence, slot: int, message: bytes) -> None:
    output, again = evidence.whole(slot, "output"), evidence.whole(slot, "again")
    if cell.algorithm == "AES":
        added_bytes = (
            _GCM_TAG_BYTES if cell.mode == "GCM" else _AES_BLOCK_BYTES * (cell.padding != "NoPadding")
        )
        is_sound = again == message and len(output) == len(message) + added_bytes and message not in output
    else:
        digest_bits = algorithm(algorithm(cell.algorithm).hashes[0]).digest_bits
        is_sound = again == output and 8 * len(output) == digest_bits and any(output)
    if not is_sound:
        raise RefusedError(f"slot {slot}'s new key does not work as one of {cell.transformation}")


def _check_rsa(cell: Cell, public_der: bytes, message: Message, signature: bytes) -> None:
    key = RSA.import_key(public_der)
    if key.size_in_bits() != cell.key_bits:
        raise ValueError(f"it has {key.size_in_bits()} bits")
    public_key.verify(replace(cell, padding=PKCS1), public_der, message, signature)


def _check_ecdsa(cell: Cell, public_der: bytes, message: Message, signature: bytes) -> None:
    if (curve := ECC.import_key(public_der).curve) != f"NIST P-{cell.key_bits}":
        raise ValueError(f"it is on {curve}")
    public_key.verify(cell, public_der, message, signature)


def _text(evidence: Evidence, slot: int, part: str) -> str:
    return evidence.whole(slot, part).decode("ascii", "replace")
