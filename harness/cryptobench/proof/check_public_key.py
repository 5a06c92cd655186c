"""The check of RSA, key agreement, signatures and key encapsulation."""

from collections.abc import Callable

from cryptobench.proof import public_key
from cryptobench.proof.check_keygen import check_keygen
from cryptobench.proof.evidence import Checked, Evidence, NoReferenceError, RefusedError
from cryptobench.proof.fingerprint import Fingerprint, fingerprint
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.keys import KeyPair
from cryptobench.proof.references import References
from cryptobench.study.catalogue import algorithm
from cryptobench.study.cell import Cell


def check_public_key(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    name, pair = cell.algorithm, inputs.pair
    if pair is None:
        return check_keygen(cell, evidence)
    is_kem = algorithm(name).family == "kem"
    reference = "Python's integers" if name == "DH" else "kyber-py" if is_kem else "pycryptodome"

    def check_exact(output: Callable[[int], bytes]) -> None:
        def expected(slot: int) -> Fingerprint:
            work = name, cell.padding, cell.operation, inputs, slot
            return references.output(work, lambda: [output(slot)])

        for slot in evidence.slots:
            evidence.match(slot, "output", expected(slot), reference)
        length = expected(evidence.last_slot).length
        evidence.check_checksums("output", length, lambda slot: expected(slot).word)

    match cell.operation:
        case "agree":
            check_exact(lambda slot: public_key.agree(name, pair, inputs.peers[slot]))
        case "decrypt":
            check_exact(lambda slot: inputs.message(slot).whole())
        case "decapsulate":
            check_exact(lambda slot: public_key.decapsulate(name, pair, inputs.given[slot]))
        case "verify":
            check_exact(lambda _: b"\1")
            evidence.check_forgery("signature")
        case "sign" if public_key.is_deterministic(cell):
            check_exact(lambda slot: public_key.sign(cell, pair, inputs.message(slot)))
        case "sign":
            _check_signatures(cell, pair, inputs, evidence)
        case "encrypt":
            _check_encryptions(cell, pair, inputs, evidence)
        case "encapsulate":
            _check_encapsulations(name, pair, inputs, evidence)
        case _:
            raise NoReferenceError(f"there is no check for {name}'s {cell.operation}")
    return Checked(reference)


def _check_signatures(cell: Cell, pair: KeyPair, inputs: Inputs, evidence: Evidence) -> None:
    for slot in evidence.slots:
        try:
            public_key.verify(cell, pair.public_der, inputs.message(slot), evidence.whole(slot, "output"))
        except ValueError as error:
            raise RefusedError(f"pycryptodome refuses slot {slot}'s signature: {error}") from None
    # Signing may be deterministic, so a signature may repeat.
    evidence.check_random_checksums("output", fresh=False)


def _check_encryptions(cell: Cell, pair: KeyPair, inputs: Inputs, evidence: Evidence) -> None:
    for slot in evidence.slots:
        try:
            plaintext = public_key.rsa_decrypt(pair, cell.padding, evidence.whole(slot, "output"))
        except ValueError:
            raise RefusedError(
                f"pycryptodome cannot decrypt slot {slot}'s output as {cell.padding}"
            ) from None
        if plaintext != inputs.message(slot).whole():
            raise RefusedError(
                f"slot {slot}'s output decrypts to {len(plaintext)} bytes that are not its message"
            )
    evidence.check_distinct("output")
    evidence.check_random_checksums("output", fresh=True)


def _check_encapsulations(name: str, pair: KeyPair, inputs: Inputs, evidence: Evidence) -> None:
    for slot in evidence.slots:
        try:
            secret = public_key.decapsulate(name, pair, evidence.whole(slot, "ciphertext"))
        except ValueError as error:
            raise RefusedError(f"kyber-py cannot decapsulate slot {slot}'s ciphertext: {error}") from None
        evidence.match(
            slot, "output", fingerprint([secret], inputs.tail_bytes), "decapsulating its ciphertext"
        )
    evidence.check_distinct("ciphertext")
    evidence.check_random_checksums("output", fresh=True)
