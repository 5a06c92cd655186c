"""The check of password hashes and HKDF."""

import threading

from argon2.low_level import Type, hash_secret_raw
from Crypto.Protocol import KDF

from cryptobench.proof.evidence import Checked, Evidence, NoReferenceError
from cryptobench.proof.fingerprint import WORD_BYTES, Fingerprint
from cryptobench.proof.hashes import HASHES
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.references import References
from cryptobench.study import catalogue
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.passwords import BLOCK_BYTES, Parameters, is_under_floor, parameters_of

_BCRYPT_HASH_CHARACTERS = 31
_ARGON2_TYPES = {"Argon2id": Type.ID, "Argon2i": Type.I, "Argon2d": Type.D}
# Twenty phones must not make the host fill twenty times a cell's memory at once.
_filling_memory = threading.Lock()


def check_kdf(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    reference = "argon2-cffi" if cell.algorithm in _ARGON2_TYPES else "pycryptodome"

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
    entry = catalogue.algorithm(algorithm)
    match entry.scheme:
        case "PBKDF2":
            return KDF.PBKDF2(secret, salt, key_bytes, iterations, hmac_hash_module=HASHES[entry.hash(None)])
        case "HKDF":
            return KDF.HKDF(secret, key_bytes, salt, HASHES[entry.hash(None)])
        case "bcrypt":
            return KDF.bcrypt(secret, iterations, salt)[-_BCRYPT_HASH_CHARACTERS:]
        case "scrypt":
            with _filling_memory:
                return KDF.scrypt(secret, salt, key_bytes, N=blocks, r=8, p=lanes)
        case _ if algorithm in _ARGON2_TYPES:
            with _filling_memory:
                return hash_secret_raw(
                    secret, salt, iterations, blocks, lanes, key_bytes, _ARGON2_TYPES[algorithm]
                )
    raise NoReferenceError(f"the host has no reference for {algorithm}")
