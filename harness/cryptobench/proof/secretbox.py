"""NaCl's secretbox, put together from pycryptodome's Salsa20 and Poly1305."""

from collections.abc import Iterator

import numpy as np
from Crypto.Cipher import Salsa20
from Crypto.Hash.Poly1305 import Poly1305_MAC

from cryptobench.proof.encryption import Encryption

_BLOCK_BYTES = 64
_SUBKEY_WORDS = [0, 5, 10, 15, 6, 7, 8, 9]
_CONSTANTS = b"expand 32-byte k"


def secretbox(work: Encryption) -> Iterator[bytes]:
    """The ciphertext and then the tag, in pieces."""
    cipher = Salsa20.new(_subkey(work.key, work.nonce[:16]), work.nonce[16:])
    mac_key = cipher.encrypt(bytes(32))
    mac = Poly1305_MAC(mac_key[:16], mac_key[16:], None)
    for chunk in map(cipher.encrypt, work.message.chunks()):
        mac.update(chunk)
        yield chunk
    yield mac.digest()


def _subkey(key: bytes, nonce: bytes) -> bytes:
    """HSalsa20 is eight words of a Salsa20 block, less the input that Salsa20 adds to them at its end."""
    cipher = Salsa20.new(key, nonce[:8])
    cipher.seek(_BLOCK_BYTES * int.from_bytes(nonce[8:], "little"))
    block = np.frombuffer(cipher.encrypt(bytes(_BLOCK_BYTES)), "<u4")
    words = block[_SUBKEY_WORDS] - np.frombuffer(_CONSTANTS + nonce, "<u4")
    return bytes(words.astype("<u4"))
