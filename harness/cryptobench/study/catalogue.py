"""What cryptobench knows about each algorithm. Which library has it is for the payloads to say."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cryptobench.study.toml_records import read_records

Family = Literal["block", "stream", "aead", "pbe", "hash", "mac", "kdf", "rsa", "agree", "sign", "kem", "jni"]
PUBLIC_KEY_FAMILIES = ("rsa", "agree", "sign", "kem")

AEAD_MODES = ("GCM", "GCM-SIV")
BLOCK_MODES = ("ECB", "CBC", "CFB", "OFB", "CTR", "CTS", *AEAD_MODES)
BLOCK_PADDINGS = ("NoPadding", "PKCS5Padding", "ISO10126Padding")
OAEP_HASH_BYTES = {"OAEPWithSHA-1AndMGF1Padding": 20, "OAEPWithSHA-256AndMGF1Padding": 32}

STREAM_OPERATIONS = ("stream_encrypt", "stream_decrypt")
DEFAULT_CHUNK_BYTES = 64 * 1024
CHUNK_UNIT_BYTES = 128
"""Whole blocks of every cipher."""
MAX_CHUNK_BYTES = 16 << 20
HANDSHAKE_OPERATIONS = ("handshake", "handshake_client", "handshake_server")

_CIPHER = ("encrypt", "decrypt", "key_setup", "file_roundtrip")
_OPERATIONS: dict[Family, tuple[str, ...]] = {
    "block": (*_CIPHER, *STREAM_OPERATIONS),
    "stream": (*_CIPHER, *STREAM_OPERATIONS),
    "aead": (*_CIPHER, *STREAM_OPERATIONS),
    "pbe": _CIPHER,
    "hash": ("hash",),
    "mac": ("hash", "key_setup"),
    "kdf": ("key_setup", "hash"),
    "rsa": ("encrypt", "decrypt", "keygen"),
    "agree": ("agree", "keygen", *HANDSHAKE_OPERATIONS),
    "sign": ("sign", "verify", "keygen"),
    "kem": ("encapsulate", "decapsulate", "keygen", *HANDSHAKE_OPERATIONS),
    "jni": ("jni_copy",),
}
_WITHOUT_MESSAGE = ("key_setup", "keygen", "agree", "encapsulate", "decapsulate", *HANDSHAKE_OPERATIONS)


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    name: str
    family: Family
    aliases: tuple[str, ...] = ()
    key_bits: tuple[int, ...] = ()
    """The sizes that it takes, the usual one first. Empty where the axis does not apply."""
    key_bits_range: tuple[int, int] | None = None
    """It also takes every whole number of bytes in this range."""
    key_bits_aliases: tuple[int, ...] = ()
    """The same sizes, in the same order, counted with or without DES's parity bits."""
    curves: bool = False
    """Whether the key size names a NIST curve."""
    idle_modes: tuple[str, ...] = ()
    """Modes that JCA accepts for a stream cipher, and that change nothing."""
    iterations: int | None = None
    """The usual count. None where the axis does not apply."""
    memory_bytes: int | None = None
    """The usual amount. None where neither this axis nor `lanes` applies."""
    block_bytes: int | None = None
    nonce_bytes: int = 0
    """Of a stream cipher or an AEAD, or the salt. A block cipher's nonce follows from its mode."""
    takes_aad: bool = True
    """False for an AEAD that has no associated data."""
    without: tuple[str, ...] = ()
    """Operations of its family that it lacks, such as `key_setup` where the key comes with each message."""
    only_in_key_store: tuple[str, ...] = ()
    """Operations that only a key store has: elsewhere, a new secret key is just random bytes."""
    strength_bits: tuple[int, ...] = ()
    """Against the best known attack; for a hash, on collisions. One for each of `key_bits`, or a single one
    where there is no key size. Left out, the strength is the key's size."""
    broken: str | None = None
    """Why nobody should choose it."""

    @property
    def operations(self) -> tuple[str, ...]:
        """The usual one first."""
        return tuple(name for name in _OPERATIONS[self.family] if name not in self.without)

    @property
    def modes(self) -> tuple[str, ...]:
        return BLOCK_MODES if self.family == "block" else self.idle_modes

    @property
    def paddings(self) -> tuple[str, ...]:
        if self.family == "rsa":
            return tuple(OAEP_HASH_BYTES)
        return BLOCK_PADDINGS if self.family == "block" else ()

    def has_size(self, operation: str) -> bool:
        return self.family != "kdf" and operation not in _WITHOUT_MESSAGE

    def strength(self, key_bits: int | None) -> int:
        """In bits. 0 where none is stated."""
        if not self.strength_bits:
            return key_bits or 0
        if not self.key_bits:
            return self.strength_bits[0]
        return dict(zip(self.key_bits, self.strength_bits, strict=True)).get(key_bits or 0, 0)

    def is_unauthenticated(self, mode: str | None) -> bool:
        """Whether it is a cipher that lets a changed ciphertext pass."""
        if self.family == "block":
            return mode not in AEAD_MODES
        return self.family in ("stream", "pbe")

    def usual_spelling(self, key_bits: int) -> int:
        """56 for DES's 64, and 192 for 3DES's 168."""
        aliases = self.key_bits_aliases
        return self.key_bits[aliases.index(key_bits)] if key_bits in aliases else key_bits

    def takes(self, key_bits: int) -> bool:
        low, high = self.key_bits_range or (1, 0)
        return key_bits in self.key_bits or (low <= key_bits <= high and key_bits % 8 == 0)

    def key_bytes(self, key_bits: int) -> int:
        return 8 if self.name == "DES" else key_bits // 8


@functools.cache
def algorithms() -> dict[str, Algorithm]:
    return read_records(Path(__file__).with_name("catalogue.toml"), Algorithm)


def algorithm(name: str) -> Algorithm:
    return algorithms()[name]


def key_spellings(name: str, key_bits: int) -> list[int]:
    """The usual spelling of a key size, and any other: 56 and 64 for DES."""
    entry = algorithms().get(name)
    if entry is None:
        return [key_bits]
    return [key_bits, *(alias for alias in entry.key_bits_aliases if entry.usual_spelling(alias) == key_bits)]
