"""The host's own public-key operations: pycryptodome's, and kyber-py's for ML-KEM. No payload links them."""

import functools
from collections.abc import Callable
from typing import Any

from Crypto.Cipher import PKCS1_OAEP, PKCS1_v1_5
from Crypto.Protocol.DH import key_agreement
from Crypto.PublicKey import ECC, MLDSA, RSA
from Crypto.Signature import DSS, eddsa, mldsa, pkcs1_15, pss
from kyber_py import ml_kem

from cryptobench.errors import ConfigError
from cryptobench.proof import dh
from cryptobench.proof.hashes import HASHES, fed
from cryptobench.proof.keys import KeyPair
from cryptobench.proof.message import Message
from cryptobench.proof.seeded import seeded_source
from cryptobench.study.catalogue import OAEP_HASHES, PKCS1, PSS, algorithm
from cryptobench.study.cell import Cell

_ML_KEM = {
    "ML-KEM-512": ml_kem.ML_KEM_512,
    "ML-KEM-768": ml_kem.ML_KEM_768,
    "ML-KEM-1024": ml_kem.ML_KEM_1024,
}

# Parsing checks a key, which costs more than using it.
_rsa_key = functools.lru_cache(16)(RSA.import_key)
_ecc_key = functools.lru_cache(128)(ECC.import_key)
_mldsa_key = functools.lru_cache(16)(MLDSA.import_key)


def rsa_encrypt(pair: KeyPair, padding: str | None, message: bytes, source: Callable[[int], bytes]) -> bytes:
    key = _rsa_key(pair.public_der)
    cipher = PKCS1_v1_5.new(key, source) if padding == PKCS1 else _oaep(key, padding, source)
    try:
        return cipher.encrypt(message)
    except ValueError:
        raise ConfigError(
            f"RSA-{key.size_in_bits()} with {padding} cannot take {len(message)} bytes"
        ) from None


def rsa_decrypt(pair: KeyPair, padding: str | None, ciphertext: bytes) -> bytes:
    """Raises ValueError if the ciphertext does not have this padding under this key."""
    key = _rsa_key(pair.private_der)
    if padding != PKCS1:
        return _oaep(key, padding, None).decrypt(ciphertext)
    # No message is empty.
    if message := PKCS1_v1_5.new(key).decrypt(ciphertext, b""):
        return message
    raise ValueError("the padding is wrong")


def _oaep(
    key: RSA.RsaKey, padding: str | None, source: Callable[[int], bytes] | None
) -> PKCS1_OAEP.PKCS1OAEP_Cipher:
    return PKCS1_OAEP.new(key, HASHES[OAEP_HASHES[padding or ""]], randfunc=source)


def agree(name: str, pair: KeyPair, peer: KeyPair) -> bytes:
    if name == "DH":
        return dh.shared_secret(pair.private, peer.public)
    return key_agreement(
        static_priv=_ecc_key(pair.private_der), static_pub=_ecc_key(peer.public_der), kdf=bytes
    )


def is_deterministic(cell: Cell) -> bool:
    """Whether a message has only one signature."""
    return cell.algorithm == "Ed25519" or cell.padding == PKCS1


def sign(cell: Cell, pair: KeyPair, message: Message) -> bytes:
    """The same each time, so that inputs follow from the seed."""
    match algorithm(cell.algorithm).scheme:
        case "RSA" if cell.padding == PSS:
            signer = pss.new(_rsa_key(pair.private_der), rand_func=seeded_source(pair.public, "salt"))
            return signer.sign(_hashed(cell, message))
        case "RSA":
            return pkcs1_15.new(_rsa_key(pair.private_der)).sign(_hashed(cell, message))
        case "ECDSA":
            return _ecdsa(pair.private_der).sign(_hashed(cell, message))
        case "Ed25519":
            return eddsa.new(_ecc_key(pair.private_der), "rfc8032").sign(message.whole())
    return mldsa.new(_mldsa_key(pair.private_der), deterministic=True).sign(message.whole())


def verify(cell: Cell, public_der: bytes, message: Message, signature: bytes) -> None:
    """Raises ValueError if the signature is wrong. PSS must have a salt as long as the hash."""
    match algorithm(cell.algorithm).scheme:
        case "RSA" if cell.padding == PSS:
            pss.new(_rsa_key(public_der)).verify(_hashed(cell, message), signature)
        case "RSA":
            pkcs1_15.new(_rsa_key(public_der)).verify(_hashed(cell, message), signature)
        case "ECDSA":
            _ecdsa(public_der).verify(_hashed(cell, message), signature)
        case "Ed25519":
            eddsa.new(_ecc_key(public_der), "rfc8032").verify(message.whole(), signature)
        case _:
            mldsa.new(_mldsa_key(public_der)).verify(message.whole(), signature)


def _ecdsa(der: bytes) -> DSS.DssSigScheme:
    """Unlike its FIPS mode, this one takes every hash. Verifying is the same in both."""
    return DSS.new(_ecc_key(der), "deterministic-rfc6979", "der")


def _hashed(cell: Cell, message: Message) -> Any:  # noqa: ANN401 (pycryptodome's hashes share no type)
    return fed(HASHES[algorithm(cell.algorithm).hash(cell.key_bits)].new(), message)


def encapsulate(name: str, pair: KeyPair) -> bytes:
    """A random ciphertext."""
    return bytes(_ML_KEM[name].encaps(pair.public)[1])


def decapsulate(name: str, pair: KeyPair, ciphertext: bytes) -> bytes:
    """Raises ValueError if the ciphertext has the wrong length."""
    return bytes(_ML_KEM[name].decaps(_expanded_key(name, pair.private), ciphertext))


@functools.lru_cache(16)
def _expanded_key(name: str, seed: bytes) -> bytes:
    return bytes(_ML_KEM[name].key_derive(seed)[1])
