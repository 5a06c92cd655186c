"""The check of key generation: each pair is of the kind asked for, belongs together, and is new."""

from Crypto.Protocol.DH import import_x25519_private_key, import_x25519_public_key
from Crypto.PublicKey import ECC, MLDSA, MLKEM, RSA
from Crypto.Signature import eddsa

from cryptobench.proof import dh
from cryptobench.proof.evidence import Checked, Evidence, RefusedError
from cryptobench.study.catalogue import algorithm
from cryptobench.study.cell import Cell

_PRIVATE_PARTS = ("private_der", "private_expanded", "private")
_LEAST_DH_EXPONENT_BITS = 160
"""Libraries choose from 224 bits up. A shorter exponent would be quicker, and no key."""


def check_keygen(cell: Cell, evidence: Evidence) -> Checked:
    part = next((part for part in _PRIVATE_PARTS if evidence.has(evidence.last_slot, part)), "private")
    public_part = "public_der" if evidence.has(evidence.last_slot, "public_der") else "public"
    checks = {"RSA": _rsa, "DH": _dh, "ML-KEM": _ml_kem, "ML-DSA": _ml_dsa}
    check = next((each for name, each in checks.items() if cell.algorithm.startswith(name)), _curve)
    for slot in evidence.slots:
        try:
            matches = check(cell, part, evidence.whole(slot, part), evidence.whole(slot, public_part))
        except (ValueError, IndexError, TypeError) as error:
            raise RefusedError(
                f"slot {slot}'s key pair is not one of {cell.transformation}: {error}"
            ) from None
        if not matches:
            raise RefusedError(f"slot {slot}'s public key does not belong to its private key")
    evidence.check_distinct(public_part)
    evidence.check_zero_checksums()
    return Checked("Python's integers" if cell.algorithm == "DH" else "pycryptodome")


def _rsa(cell: Cell, part: str, private: bytes, public: bytes) -> bool:
    # Importing tests the primes and the exponents.
    key = RSA.import_key(private)
    if not key.has_private():
        raise ValueError("the private half is missing")
    if key.size_in_bits() != cell.key_bits:
        raise ValueError(f"it has {key.size_in_bits()} bits")
    return key.public_key() == RSA.import_key(public)


def _dh(cell: Cell, part: str, private: bytes, public: bytes) -> bool:
    if part == "private_der":
        x, y = dh.read_private_der(private), dh.read_public_der(public)
    else:
        x, y = int.from_bytes(private), int.from_bytes(public)
    if x.bit_length() < _LEAST_DH_EXPONENT_BITS:
        raise ValueError(f"its exponent has only {x.bit_length()} bits")
    return pow(dh.G, x % dh.Q, dh.P) == y


def _curve(cell: Cell, part: str, private: bytes, public: bytes) -> bool:
    named = algorithm(cell.algorithm).curve(cell.key_bits) or cell.algorithm
    curve = "Curve25519" if named == "X25519" else named.replace("P-", "NIST P-")
    if part == "private_der":
        key, point = ECC.import_key(private), ECC.import_key(public)
    elif cell.algorithm == "X25519":
        key, point = import_x25519_private_key(private), import_x25519_public_key(public)
    elif cell.algorithm == "Ed25519":
        key, point = eddsa.import_private_key(private), eddsa.import_public_key(public)
    else:
        key, point = (
            ECC.construct(curve=curve, d=int.from_bytes(private)),
            ECC.import_key(public, curve_name=curve),
        )
    if not key.has_private():
        raise ValueError("the private half is missing")
    if key.curve != curve or point.curve != curve:
        raise ValueError(f"it is on {key.curve} and {point.curve}")
    # A private key's encoding may carry a public point of its own, so derive it afresh.
    if cell.algorithm in ("X25519", "Ed25519"):
        return ECC.construct(curve=curve, seed=key.seed).public_key() == point
    return ECC.construct(curve=curve, d=int(key.d)).public_key() == point


def _ml_kem(cell: Cell, part: str, private: bytes, public: bytes) -> bool:
    wanted = MLKEM.ParamSet(cell.algorithm)
    if part == "private_der":
        private, public, part = (
            MLKEM.import_key(private).expanded_dk,
            MLKEM.import_key(public).ek,
            "private_expanded",
        )
    if part == "private_expanded":
        return MLKEM.construct(param_set=wanted, expanded_dk=private).ek == public
    return MLKEM.construct(param_set=wanted, seed=private).ek == public


def _ml_dsa(cell: Cell, part: str, private: bytes, public: bytes) -> bool:
    wanted = MLDSA.ParamSet(cell.algorithm)
    if part == "private_der":
        private, public, part = MLDSA.import_key(private).sk, MLDSA.import_key(public).pk, "private_expanded"
    if part == "private_expanded":
        return MLDSA.construct(param_set=wanted, sk=private).pk == public
    return MLDSA.construct(param_set=wanted, seed=private).pk == public
