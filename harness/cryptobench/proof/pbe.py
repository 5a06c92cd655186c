"""Password-based encryption: the cipher, key and IV that each of JCA's names stands for."""

import functools
import hashlib
from dataclasses import dataclass
from typing import Literal

from Crypto.Hash import MD5, SHA1
from Crypto.Protocol.KDF import PBKDF1

from cryptobench.proof.encryption import Encryption
from cryptobench.proof.inputs import block_bytes
from cryptobench.proof.message import Message


@dataclass(frozen=True)
class Scheme:
    derivation: Literal["OpenSSL", "PBKDF1", "PKCS #12"]
    digest: str
    cipher: str
    key_bytes: int

    @property
    def ignores_iterations(self) -> bool:
        return self.derivation == "OpenSSL"


SCHEMES = {
    "PBEWithMD5AndAES_128": Scheme("OpenSSL", "md5", "AES", 16),
    "PBEWithMD5AndAES_256": Scheme("OpenSSL", "md5", "AES", 32),
    "PBEWithMD5AndDES": Scheme("PBKDF1", "md5", "DES", 8),
    "PBEWithMD5AndRC2": Scheme("PBKDF1", "md5", "RC2", 8),
    "PBEWithSHA1AndDES": Scheme("PBKDF1", "sha1", "DES", 8),
    "PBEWithSHA1AndRC2": Scheme("PBKDF1", "sha1", "RC2", 8),
    "PBEWithSHA256AndAES_128": Scheme("PKCS #12", "sha256", "AES", 16),
    "PBEWithSHA256AndAES_256": Scheme("PKCS #12", "sha256", "AES", 32),
    "PBEWithSHAAnd2-KeyTripleDES": Scheme("PKCS #12", "sha1", "3DES", 16),
    "PBEWithSHAAnd3-KeyTripleDES": Scheme("PKCS #12", "sha1", "3DES", 24),
    "PBEWithSHAAndAES_128": Scheme("PKCS #12", "sha1", "AES", 16),
    "PBEWithSHAAndAES_256": Scheme("PKCS #12", "sha1", "AES", 32),
    "PBEWithSHAAndRC2_128": Scheme("PKCS #12", "sha1", "RC2", 16),
    "PBEWithSHAAndRC2_40": Scheme("PKCS #12", "sha1", "RC2", 5),
    "PBEWithSHAAndRC4_128": Scheme("PKCS #12", "sha1", "RC4", 16),
    "PBEWithSHAAndRC4_40": Scheme("PKCS #12", "sha1", "RC4", 5),
    "PBEWithSHAAndTwoFish": Scheme("PKCS #12", "sha1", "Twofish", 32),
}


def pbe_encryption(
    scheme: Scheme, password: bytes, salt: bytes, iterations: int, message: Message
) -> Encryption:
    key, iv = _derive(scheme, password, salt, iterations)
    mode = "CBC" if iv else None
    return Encryption(algorithm=scheme.cipher, mode=mode, padded=bool(iv), key=key, nonce=iv, message=message)


@functools.lru_cache(1024)
def _derive(scheme: Scheme, password: bytes, salt: bytes, iterations: int) -> tuple[bytes, bytes]:
    iv_bytes = block_bytes(scheme.cipher, 8 * scheme.key_bytes)
    if scheme.derivation == "PKCS #12":
        derive = functools.partial(pkcs12_bytes, scheme.digest, password, salt, iterations)
        return derive(1, scheme.key_bytes), derive(2, iv_bytes)
    length = scheme.key_bytes + iv_bytes
    if scheme.derivation == "PBKDF1":
        both = PBKDF1(password, salt, length, iterations, MD5 if scheme.digest == "md5" else SHA1)
    else:
        both = openssl_bytes(scheme.digest, password, salt, length)
    return both[: scheme.key_bytes], both[scheme.key_bytes :]


def openssl_bytes(digest: str, password: bytes, salt: bytes, length: int) -> bytes:
    """EVP_BytesToKey with one iteration, which neither host library offers."""
    derived = piece = b""
    while len(derived) < length:
        piece = hashlib.new(digest, piece + password + salt).digest()
        derived += piece
    return derived[:length]


def pkcs12_bytes(
    digest: str, password: bytes, salt: bytes, iterations: int, purpose: int, length: int
) -> bytes:
    """RFC 7292, appendix B.2, which neither host library offers. `purpose` is 1 for a key and 2 for an IV."""
    new = getattr(hashlib, digest)
    width = new().block_size

    def blocks(data: bytes) -> list[bytes]:
        return [(data * (width + 1))[start : start + width] for start in range(0, len(data), width)]

    state = blocks(salt) + blocks((password.decode("ascii") + "\0").encode("utf-16-be"))
    derived = b""
    while len(derived) < length:
        piece = bytes([purpose]) * width + b"".join(state)
        for _ in range(iterations):
            piece = new(piece).digest()
        derived += piece
        step = int.from_bytes(blocks(piece)[0]) + 1
        state = [((int.from_bytes(block) + step) % (1 << 8 * width)).to_bytes(width) for block in state]
    return derived[:length]
