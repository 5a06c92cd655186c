"""The host's own public-key operations. All but ML-KEM's are pycryptodome's, which no payload links."""

import functools
from collections.abc import Callable
from typing import Any

from Crypto.Cipher import PKCS1_OAEP
from Crypto.Hash import SHA1, SHA256, SHA384, SHA512
from Crypto.Protocol.DH import key_agreement
from Crypto.PublicKey import ECC, MLDSA, RSA
from Crypto.Signature import DSS, eddsa, mldsa
from cryptography.hazmat.primitives.asymmetric import mlkem

from cryptobench.errors import ConfigError
from cryptobench.proof import dh
from cryptobench.proof.keys import KeyPair
from cryptobench.proof.message import Message

_OAEP_HASHES: dict[str | None, Any] = {
    "OAEPWithSHA-1AndMGF1Padding": SHA1,
    "OAEPWithSHA-256AndMGF1Padding": SHA256,
}
_ECDSA_HASHES: dict[str, Any] = {"NIST P-256": SHA256, "NIST P-384": SHA384, "NIST P-521": SHA512}

# Parsing checks a key, which costs more than using it.
_rsa_key = functools.lru_cache(16)(RSA.import_key)
_ecc_key = functools.lru_cache(128)(ECC.import_key)
_mldsa_key = functools.lru_cache(16)(MLDSA.import_key)


def oaep_encrypt(pair: KeyPair, padding: str | None, message: bytes, source: Callable[[int], bytes]) -> bytes:
    key, digest = _rsa_key(pair.public_der), _OAEP_HASHES[padding]
    if len(message) > (most := key.size_in_bytes() - 2 * digest.digest_size - 2):
        raise ConfigError(
            f"RSA-{key.size_in_bits()} with {padding} takes up to {most} bytes, not {len(message)}"
        )
    return PKCS1_OAEP.new(key, digest, randfunc=source).encrypt(message)


def oaep_decrypt(pair: KeyPair, padding: str | None, ciphertext: bytes) -> bytes:
    """Raises ValueError if the ciphertext is not OAEP under this key and hash."""
    return PKCS1_OAEP.new(_rsa_key(pair.private_der), _OAEP_HASHES[padding]).decrypt(ciphertext)


def agree(algorithm: str, pair: KeyPair, peer: KeyPair) -> bytes:
    if algorithm == "DH":
        return dh.shared_secret(pair.private, peer.public)
    return key_agreement(
        static_priv=_ecc_key(pair.private_der), static_pub=_ecc_key(peer.public_der), kdf=bytes
    )


def sign(algorithm: str, pair: KeyPair, message: Message) -> bytes:
    """Deterministic, so that inputs follow from the seed."""
    if algorithm == "ML-DSA-65":
        return mldsa.new(_mldsa_key(pair.private_der), deterministic=True).sign(message.whole())
    key = _ecc_key(pair.private_der)
    if algorithm == "Ed25519":
        return eddsa.new(key, "rfc8032").sign(message.whole())
    return DSS.new(key, "deterministic-rfc6979", "der").sign(_ecdsa_hash(key, message))


def verify(algorithm: str, pair: KeyPair, message: Message, signature: bytes) -> None:
    """Raises ValueError if the signature is wrong."""
    if algorithm == "ML-DSA-65":
        mldsa.new(_mldsa_key(pair.public_der)).verify(message.whole(), signature)
        return
    key = _ecc_key(pair.public_der)
    if algorithm == "Ed25519":
        eddsa.new(key, "rfc8032").verify(message.whole(), signature)
    else:
        DSS.new(key, "fips-186-3", "der").verify(_ecdsa_hash(key, message), signature)


def encapsulate(pair: KeyPair) -> bytes:
    """A ciphertext. Neither host library lets a caller choose its randomness."""
    return mlkem.MLKEM768PublicKey.from_public_bytes(pair.public).encapsulate()[1]


def decapsulate(pair: KeyPair, ciphertext: bytes) -> bytes:
    """Raises ValueError if the ciphertext has the wrong length."""
    return mlkem.MLKEM768PrivateKey.from_seed_bytes(pair.private).decapsulate(ciphertext)


def _ecdsa_hash(key: ECC.EccKey, message: Message) -> Any:  # noqa: ANN401 (pycryptodome's hashes share no type)
    digest = _ECDSA_HASHES[key.curve].new()
    for chunk in message.chunks():
        digest.update(chunk)
    return digest
