"""The check of password hashes and HKDF."""

import threading

from argon2.low_level import Type, hash_secret_raw
from Crypto.Hash import SHA256, SHA512
from Crypto.Protocol import KDF

from cryptobench.proof.evidence import Checked, Evidence, NoReferenceError
from cryptobench.proof.fingerprint import WORD_BYTES, Fingerprint
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.references import References
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.passwords import BLOCK_BYTES, Parameters, is_under_floor, parameters_of

_BCRYPT_HASH_CHARACTERS = 31
# Twenty phones must not make the host fill twenty times a cell's memory at once.
_filling_memory = threading.Lock()


def check_kdf(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    reference = "argon2-cffi" if cell.algorithm == "Argon2id" else "pycryptodome"

    def expected(slot: int) -> Fingerprint:
        key_bytes = (cell.key_bits or 0) // 8
        work = cell.algorithm, parameters_of(cell), inputs.keys[slot], inputs.nonce(slot), key_bytes
        return references.output(work, lambda: [derive(*work)])

    for slot in evidence.slots:
        evidence.match(slot, "output", expected(slot), reference)
    evidence.check_checksums("output", WORD_BYTES, lambda slot: expected(slot).word)
    return Checked(reference, flags=(Flag.UNDER_FLOOR,) if is_under_floor(cell) else ())


def derive(algorithm: str, parameters: Parameters, secret: bytes, salt: bytes, key_bytes: int) -> bytes:
    """For bcrypt, the characters of its string that follow the salt."""
    memory_bytes, iterations, lanes = (value or 0 for value in parameters)
    blocks = memory_bytes // BLOCK_BYTES
    match algorithm:
        case "PBKDF2" | "PBKDF2-SHA512":
            digest = SHA256 if algorithm == "PBKDF2" else SHA512
            return KDF.PBKDF2(secret, salt, key_bytes, iterations, hmac_hash_module=digest)
        case "HKDF":
            return KDF.HKDF(secret, key_bytes, salt, SHA256)
        case "bcrypt":
            return KDF.bcrypt(secret, iterations, salt)[-_BCRYPT_HASH_CHARACTERS:]
        case "scrypt":
            with _filling_memory:
                return KDF.scrypt(secret, salt, key_bytes, N=blocks, r=8, p=lanes)
        case "Argon2id":
            with _filling_memory:
                return hash_secret_raw(secret, salt, iterations, blocks, lanes, key_bytes, Type.ID)
    raise NoReferenceError(f"the host has no reference for {algorithm}")
