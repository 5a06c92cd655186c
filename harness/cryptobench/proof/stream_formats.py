"""The libraries' own formats for a stream, put together from `cryptography`'s ciphers.

Each has a random header, so the host repeats the encryption from the header that the payload proved.
"""

import struct
from collections.abc import Callable, Iterator

import numpy as np
from Crypto.Util.strxor import strxor
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.poly1305 import Poly1305

from cryptobench.proof.encryption import Encryption
from cryptobench.proof.evidence import RefusedError
from cryptobench.proof.message import Message

_TAG_BYTES = 16
_TINK_NONCE_PREFIX_BYTES = 7
_SECRETSTREAM_HEADER_BYTES = 24
_SECRETSTREAM_FINAL = 3
_CHACHA_BLOCK_BYTES = 64


def _tink(work: Encryption, header: bytes, chunk_bytes: int) -> Iterator[bytes]:
    """AES-GCM-HKDF streaming, with SHA-256. A chunk is a ciphertext segment, the first with the header."""
    if (work.algorithm, work.mode) != ("AES", "GCM"):
        raise RefusedError(f"Tink's stream is AES-GCM, not {work.name}")
    header_bytes = 1 + len(work.key) + _TINK_NONCE_PREFIX_BYTES
    if len(header) != header_bytes or header[0] != header_bytes:
        raise RefusedError(f"{header.hex()} is not the header of a Tink stream with {work.name}")
    salt, prefix = header[1:-_TINK_NONCE_PREFIX_BYTES], header[-_TINK_NONCE_PREFIX_BYTES:]
    cipher = AESGCM(HKDF(SHA256(), len(work.key), salt, work.aad).derive(work.key))
    room = chunk_bytes - _TAG_BYTES
    for number, (plaintext, is_last) in enumerate(_pieces(work.message, room - header_bytes, room)):
        yield cipher.encrypt(prefix + struct.pack(">I?", number, is_last), plaintext, None)


def _secretstream(work: Encryption, header: bytes, chunk_bytes: int) -> Iterator[bytes]:
    """libsodium's crypto_secretstream_xchacha20poly1305, with the associated data on the first chunk."""
    if work.algorithm != "XChaCha20-Poly1305":
        raise RefusedError(f"libsodium's secretstream is XChaCha20-Poly1305, not {work.name}")
    if len(header) != _SECRETSTREAM_HEADER_BYTES:
        raise RefusedError(f"{header.hex()} is not the header of a secretstream")
    key, nonce, aad = _chacha_subkey(work.key, header[:16]), header[16:], work.aad
    for number, (plaintext, is_last) in enumerate(_pieces(work.message, chunk_bytes, chunk_bytes), start=1):
        encrypt = _chacha(key, struct.pack("<II", 0, number) + nonce)
        mac = Poly1305(encrypt(bytes(_CHACHA_BLOCK_BYTES))[:32])
        marker = encrypt(bytes([_SECRETSTREAM_FINAL if is_last else 0]).ljust(_CHACHA_BLOCK_BYTES, b"\0"))
        ciphertext = encrypt(plaintext)
        # The second padding is not RFC 8439's: it is as long as the last partial block.
        mac.update(aad + bytes(-len(aad) % 16) + marker)
        mac.update(ciphertext)
        mac.update(bytes(len(ciphertext) % 16) + struct.pack("<QQ", len(aad), len(marker) + len(ciphertext)))
        tag = mac.finalize()
        yield marker[:1] + ciphertext + tag
        nonce, aad = strxor(nonce, tag[: len(nonce)]), b""


FORMATS: dict[str, Callable[[Encryption, bytes, int], Iterator[bytes]]] = {
    "tink_header": _tink,
    "secretstream_header": _secretstream,
}
"""By the part that proves the header. Each gives what follows the header."""


def _pieces(message: Message, first_bytes: int, other_bytes: int) -> Iterator[tuple[bytes, bool]]:
    """Each piece, and whether it is the last. Only an empty message has an empty piece."""
    start, length = 0, first_bytes
    while start + length < message.size_bytes:
        yield message.read(start, length), False
        start, length = start + length, other_bytes
    yield message.read(start, message.size_bytes - start), True


def _chacha(key: bytes, counter_and_nonce: bytes) -> Callable[[bytes], bytes]:
    return Cipher(algorithms.ChaCha20(key, counter_and_nonce), None).encryptor().update


def _chacha_subkey(key: bytes, nonce: bytes) -> bytes:
    """HChaCha20 is the ends of a ChaCha20 block, less the input that ChaCha20 adds to them."""
    block = _chacha(key, nonce)(bytes(_CHACHA_BLOCK_BYTES))
    words = np.frombuffer(block[:16] + block[-16:], "<u4") - np.frombuffer(b"expand 32-byte k" + nonce, "<u4")
    return bytes(words.astype("<u4"))
