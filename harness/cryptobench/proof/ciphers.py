"""The host's own ciphers.

pycryptodome comes first because no payload shares its code, whereas `cryptography` is OpenSSL.
"""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from Crypto.Cipher import AEGIS, AES, ARC2, ARC4, DES, DES3, Ascon, Blowfish, ChaCha20, ChaCha20_Poly1305
from Crypto.Util.strxor import strxor
from cryptography.hazmat.decrepit.ciphers import algorithms as old_algorithms
from cryptography.hazmat.decrepit.ciphers import modes as old_modes
from cryptography.hazmat.primitives.ciphers import Cipher, modes

from cryptobench.proof.encryption import Encryption
from cryptobench.proof.secretbox import secretbox
from cryptobench.study.libraries import libraries

Reference = Literal["pycryptodome", "cryptography"]
Update = Callable[[bytes], bytes]

_BLOCK_CIPHERS: dict[str, Any] = {"AES": AES, "DES": DES, "3DES": DES3, "Blowfish": Blowfish, "RC2": ARC2}
_OPENSSL_CIPHERS: dict[str, Any] = {
    "IDEA": old_algorithms.IDEA,
    "SEED": old_algorithms.SEED,
    # pycryptodome's is three times slower, and would take longer than the cell.
    "3DES": lambda key: old_algorithms.TripleDES((key + key)[:24]),
}
_OPENSSL_MODES: dict[str | None, Any] = {"CBC": modes.CBC, "CFB": old_modes.CFB, "OFB": old_modes.OFB}
_AEADS: dict[str, Any] = {
    "ChaCha20-Poly1305": ChaCha20_Poly1305.new,
    "XChaCha20-Poly1305": ChaCha20_Poly1305.new,
    "Ascon-AEAD128": Ascon.new,
    "AEGIS-256": functools.partial(AEGIS.new, variant=AEGIS.AEGIS_256, mac_len=32),
}
_CRYPTOGRAPHYS_FAMILY = "openssl"
"""The package `cryptography` is built on OpenSSL."""
_PLAIN_MODES = ("ECB", "CBC", "CFB", "OFB", "CTR", "CTS")


def reference(algorithm: str, mode: str | None, library: str) -> Reference | None:
    """The host library that checks a cipher of `library`, if one can."""
    if algorithm in ("AES", "RC4", "ChaCha20", "XSalsa20-Poly1305", *_AEADS):
        return "pycryptodome"
    if mode not in _PLAIN_MODES:
        return None
    if algorithm in _OPENSSL_CIPHERS and libraries()[library].family != _CRYPTOGRAPHYS_FAMILY:
        return "cryptography"
    return "pycryptodome" if algorithm in _BLOCK_CIPHERS else None


def encrypt(work: Encryption, by: Reference) -> Iterator[bytes]:
    """The ciphertext and then the tag, in pieces. RFC 5297 puts SIV's tag first."""
    if work.mode in ("GCM-SIV", "CCM"):
        # These need the whole message, or its length, before they begin.
        whole = AES.new(work.key, AES.MODE_CCM if work.mode == "CCM" else AES.MODE_GCM_SIV, nonce=work.nonce)
        whole.update(work.aad)
        yield from whole.encrypt_and_digest(work.message.whole())
    elif work.mode == "SIV":
        siv = AES.new(work.key, AES.MODE_SIV)
        siv.update(work.aad)
        yield from reversed(siv.encrypt_and_digest(work.message.whole()))
    elif work.mode == "XTS":
        yield AES.new(work.key, AES.MODE_XTS, tweak=work.nonce).encrypt(work.message.whole())
    elif work.mode == "GCM" or work.algorithm in _AEADS:
        if work.mode == "GCM":
            aead = AES.new(work.key, AES.MODE_GCM, nonce=work.nonce)
        else:
            aead = _AEADS[work.algorithm](key=work.key, nonce=work.nonce)
        aead.update(work.aad)
        yield from map(aead.encrypt, work.message.chunks())
        yield aead.digest()
    elif work.algorithm == "XSalsa20-Poly1305":
        yield from secretbox(work)
    elif work.algorithm == "RC4":
        yield from map(ARC4.new(work.key).encrypt, work.message.chunks())
    elif work.algorithm == "ChaCha20":
        yield from map(ChaCha20.new(key=work.key, nonce=work.nonce).encrypt, work.message.chunks())
    elif work.mode == "CTS":
        yield from _stolen(work, by)
    else:
        yield from map(_encryptor(work, by), _with_ending(work, work.padding))


def decrypt_block(work: Encryption, block: bytes, by: Reference) -> bytes:
    if by == "cryptography":
        return Cipher(_OPENSSL_CIPHERS[work.algorithm](work.key), modes.ECB()).decryptor().update(block)
    return bytes(_pycryptodome(replace(work, mode="ECB")).decrypt(block))


def _with_ending(work: Encryption, ending: bytes) -> Iterator[bytes]:
    held = b""
    for chunk in work.message.chunks():
        if held:
            yield held
        held = chunk
    yield held + ending


def _stolen(work: Encryption, by: Reference) -> Iterator[bytes]:
    """CBC-CS3 of NIST SP 800-38A's addendum: CBC, with the last two blocks swapped and the last one cut."""
    block, missing = work.block_bytes, -work.message.size_bytes % work.block_bytes
    if work.message.size_bytes < block:
        raise ValueError(f"ciphertext stealing needs a whole block of {block} bytes")
    held = b""
    for chunk in map(_encryptor(replace(work, mode="CBC"), by), _with_ending(work, bytes(missing))):
        held += chunk
        yield held[: -2 * block]
        held = held[-2 * block :]
    yield held[block:] + held[: block - missing]


def _encryptor(work: Encryption, by: Reference) -> Update:
    if by == "pycryptodome":
        update: Update = _pycryptodome(work).encrypt
        return update
    if work.mode == "CTR":
        return _counter_mode(work)
    mode = modes.ECB() if work.mode == "ECB" else _OPENSSL_MODES[work.mode](work.nonce)
    return Cipher(_OPENSSL_CIPHERS[work.algorithm](work.key), mode).encryptor().update


def _pycryptodome(work: Encryption) -> Any:  # noqa: ANN401 (its modes share no type)
    module = _BLOCK_CIPHERS[work.algorithm]
    by_mode: dict[str | None, dict[str, object]] = {
        "ECB": {},
        "CBC": {"iv": work.nonce},
        "CFB": {"iv": work.nonce, "segment_size": 8 * work.block_bytes},
        "OFB": {"iv": work.nonce},
        "CTR": {"nonce": b"", "initial_value": work.nonce},
    }
    options = by_mode[work.mode] | ({"effective_keylen": work.key_bits} if work.algorithm == "RC2" else {})
    return module.new(work.key, getattr(module, f"MODE_{work.mode}"), **options)


def _counter_mode(work: Encryption) -> Update:
    """OpenSSL has no CTR for these ciphers, so the counters go through its ECB. They never carry."""
    ecb, counter = _encryptor(replace(work, mode="ECB"), "cryptography"), int.from_bytes(work.nonce[-4:])

    def update(chunk: bytes) -> bytes:
        nonlocal counter
        count = -(-len(chunk) // work.block_bytes)
        blocks = np.tile(np.frombuffer(work.nonce, ">u4"), (count, 1))
        blocks[:, -1] = np.arange(counter, counter + count)
        counter += count
        return strxor(chunk, ecb(blocks.tobytes())[: len(chunk)])

    return update
