"""What a cell works on. It follows from the seed and never from the library, so all do the same work."""

import string
from dataclasses import dataclass, replace
from pathlib import Path

from cryptobench.payload.job import Job
from cryptobench.proof import dh, public_key
from cryptobench.proof.keys import KeyPair, key_pair
from cryptobench.proof.memo import Memo
from cryptobench.proof.message import Message
from cryptobench.proof.seeded import seeded_bytes, seeded_source, seeded_text
from cryptobench.study.catalogue import AEAD_MODES, HANDSHAKE_OPERATIONS, PUBLIC_KEY_FAMILIES, algorithm
from cryptobench.study.cell import Cell
from cryptobench.study.passwords import is_password_hash

KEY_SETUP_MESSAGE_BYTES = 64

_PATTERN_BYTES = 1021
"""A prime, so that the message does not repeat at any block or window size."""
_SMALL_MESSAGE_BYTES = 4 << 10
_PASSWORD_BYTES = 16
_INPUT_KEY_BYTES = 32
_TAIL_BYTES = 64
_WHOLE_TAIL_BYTES = 8 << 10
"""Holds the longest key or signature."""
_ALPHABET = (string.ascii_letters + string.digits).encode()

# These are random, so every check in this process must see the same ones.
_kem_ciphertexts: Memo[bytes] = Memo(4096)


@dataclass(frozen=True, kw_only=True)
class Inputs:
    pool: int
    tail_bytes: int
    pattern: bytes | Path
    size_bytes: int
    keys: tuple[bytes, ...] = ()
    nonces: tuple[bytes, ...] = ()
    aad: bytes = b""
    pair: KeyPair | None = None
    peers: tuple[KeyPair, ...] = ()
    dh_group: bool = False
    given: tuple[bytes, ...] = ()
    forged: bytes | None = None

    def message(self, slot: int) -> Message:
        return Message(self.pattern, self.size_bytes, slot)

    def nonce(self, slot: int) -> bytes:
        return self.nonces[slot] if self.nonces else b""

    @property
    def fields(self) -> Job:
        """The job's fields. For a user's file the caller adds `pattern_path`, its place on the device."""
        job = Job(pool=self.pool, tail=self.tail_bytes)
        if isinstance(self.pattern, bytes):
            job["pattern"] = self.pattern
        if self.keys:
            job["key"] = self.keys
        if self.nonces:
            job["nonce"] = self.nonces
        if self.aad:
            job["aad"] = self.aad
        if pair := self.pair:
            job |= Job(private=pair.private, public=pair.public)
            job |= Job(private_der=pair.private_der, public_der=pair.public_der)
        if self.peers:
            job["peer"] = [peer.public for peer in self.peers]
            job["peer_der"] = [peer.public_der for peer in self.peers]
        if self.given:
            job |= Job(given=self.given, forged=self.forged)
        if self.dh_group:
            job |= Job(dh_p=dh.to_bytes(dh.P), dh_g=dh.to_bytes(dh.G), dh_q=dh.Q.to_bytes(32))
        return job


def make_inputs(cell: Cell, seed: int) -> Inputs:
    family = algorithm(cell.algorithm).family
    size_bytes = cell.size_bytes or 0
    if cell.operation == "key_setup":
        size_bytes = KEY_SETUP_MESSAGE_BYTES
    pattern: bytes | Path
    if cell.input:
        pattern = Path(cell.input)
    elif family == "jni":
        pattern = seeded_text(_PATTERN_BYTES, _ALPHABET, seed, "pattern")
    else:
        pattern = seeded_bytes(_PATTERN_BYTES, seed, "pattern")
    if family in PUBLIC_KEY_FAMILIES:
        plain = Inputs(pool=4, tail_bytes=_WHOLE_TAIL_BYTES, pattern=pattern, size_bytes=size_bytes)
        return _with_key_pairs(plain, cell, seed)
    # The host computes each slot's output too, which for a password hash is slow by design.
    pool = 4 if size_bytes <= _SMALL_MESSAGE_BYTES and not is_password_hash(cell.algorithm) else 2
    return Inputs(
        pool=pool,
        tail_bytes=max(_TAIL_BYTES, block_bytes(cell.algorithm, cell.key_bits or 0)),
        pattern=pattern,
        size_bytes=size_bytes,
        keys=tuple(key for slot in range(pool) if (key := _key(cell, seed, slot))),
        nonces=tuple(nonce for slot in range(pool) if (nonce := _nonce(cell, seed, slot))),
        aad=seeded_bytes(cell.aad_bytes or 0, seed, "aad"),
    )


def block_bytes(name: str, key_bits: int) -> int:
    """0 for all but a block cipher. Threefish's block is as long as its key."""
    entry = algorithm(name)
    return entry.block_bytes or (key_bits // 8 if entry.family == "block" else 0)


def _key(cell: Cell, seed: int, slot: int) -> bytes:
    entry = algorithm(cell.algorithm)
    if entry.family == "pbe" or is_password_hash(entry.name):
        return seeded_text(_PASSWORD_BYTES, _ALPHABET, seed, "password", slot)
    key_bytes = _INPUT_KEY_BYTES if entry.family == "kdf" else entry.key_bytes(cell.key_bits or 0, cell.mode)
    key = seeded_bytes(key_bytes, seed, "key", slot)
    if entry.name in ("DES", "3DES"):
        return bytes(byte ^ (byte.bit_count() + 1) % 2 for byte in key)  # Odd parity, for strict libraries.
    return key


def _nonce(cell: Cell, seed: int, slot: int) -> bytes:
    entry = algorithm(cell.algorithm)
    if entry.family != "block":
        length = entry.nonce_bytes
    elif cell.mode == "CCM":
        # The nonce shares 15 bytes with the message's length, which takes at least two.
        length = 15 - max(2, -(-(cell.size_bytes or 0).bit_length() // 8))
    elif cell.mode in AEAD_MODES:
        length = 0 if cell.mode == "SIV" else 12
    else:
        length = 0 if cell.mode == "ECB" else block_bytes(entry.name, cell.key_bits or 0)
    nonce = seeded_bytes(length, seed, "nonce", slot)
    # Libraries differ in how far a counter carries, so it must never reach 32 bits.
    return nonce[:-4] + b"\0" + nonce[-3:] if cell.mode == "CTR" else nonce


def _with_key_pairs(inputs: Inputs, cell: Cell, seed: int) -> Inputs:
    inputs = replace(inputs, dh_group=cell.algorithm == "DH")
    if cell.operation in ("keygen", *HANDSHAKE_OPERATIONS):
        return inputs
    name, key_bits, slots = cell.algorithm, cell.key_bits or 0, range(inputs.pool)
    pair = key_pair(name, key_bits, seed, "own")
    inputs = replace(inputs, pair=pair)
    match cell.operation:
        case "agree":
            return replace(inputs, peers=tuple(key_pair(name, key_bits, seed, f"peer {s}") for s in slots))
        case "decrypt":
            source = seeded_source(seed, "oaep")
            given = (
                public_key.rsa_encrypt(pair, cell.padding, inputs.message(s).whole(), source) for s in slots
            )
            return replace(inputs, given=tuple(given))
        case "verify":
            # Well formed, so that only the real check can refuse it.
            forged = public_key.sign(cell, key_pair(name, key_bits, seed, "forger"), inputs.message(0))
            given = (public_key.sign(cell, pair, inputs.message(s)) for s in slots)
            return replace(inputs, given=tuple(given), forged=forged)
        case "decapsulate":
            given = (
                _kem_ciphertexts.get((pair, s), lambda: public_key.encapsulate(name, pair)) for s in slots
            )
            return replace(inputs, given=tuple(given))
    return inputs
