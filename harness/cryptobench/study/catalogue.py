"""What cryptobench knows about each algorithm. Which library has it is for the payloads to say."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from cryptobench.study.toml_records import read_records

Family = Literal[
    "block", "stream", "aead", "pbe", "hash", "mac", "kdf", "rsa", "agree", "sign", "kem", "jni", "function"
]
PUBLIC_KEY_FAMILIES = ("rsa", "agree", "sign", "kem")

AEAD_MODES = ("GCM", "GCM-SIV", "CCM", "SIV")
BLOCK_MODES = ("ECB", "CBC", "CFB", "OFB", "CTR", "CTS", "XTS", *AEAD_MODES)
AES_KEY_BITS_BY_MODE = {
    "GCM-SIV": (128, 256),
    "CCM": (128, 192, 256),
    "SIV": (128, 192, 256),
    "XTS": (128, 256),
}
"""The modes that only AES has here."""
TWO_KEY_MODES = ("SIV", "XTS")
"""Their `key_bits` is the size of each key, as in OpenSSL's and Tink's names."""
UNPADDED_MODES = ("XTS", *AEAD_MODES)
BLOCK_PADDINGS = ("NoPadding", "PKCS5Padding", "ISO10126Padding")
OAEP_HASHES = {
    f"OAEPWith{name}AndMGF1Padding": name for name in ("SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")
}
PKCS1, PSS = "PKCS1Padding", "PSS"

SIGNATURE_OPERATIONS = ("sign", "verify")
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
    "rsa": ("encrypt", "decrypt", *SIGNATURE_OPERATIONS, "keygen"),
    "agree": ("agree", "keygen", *HANDSHAKE_OPERATIONS),
    "sign": ("sign", "verify", "keygen"),
    "kem": ("encapsulate", "decapsulate", "keygen", *HANDSHAKE_OPERATIONS),
    "jni": ("jni_copy",),
    "function": ("call",),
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
    curves: tuple[str, ...] = ()
    """One for each of `key_bits`."""
    hashes: tuple[str, ...] = ()
    """What it is built on: one for each of `key_bits`, or a single one. An entry that names any gets a
    variant for each other hash, such as `HMAC-SHA512`."""
    variant_of: str | None = None
    """The entry that this one repeats with another hash."""
    runs_as: str | None = None
    """The algorithm that payloads are asked for, with this one's hash and curve."""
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
    varies_in: tuple[str, ...] = ()
    """Operations whose time varies by design: they search for primes, or reject and retry."""
    strength_bits: tuple[int, ...] = ()
    """Against the best known attack; for a hash, on collisions. One for each of `key_bits`, or a single one
    where there is no key size. Left out, the strength is the key's size."""
    broken: str | None = None
    """Why nobody should choose it."""

    digest_bits: int | None = None
    """Of a hash that HMAC, the key derivations and the signatures can be built on."""
    keyed_strength_bits: int | None = None
    """The most that HMAC has over this hash. Collisions do not matter there."""
    keyed_broken: str | None = None
    pbkdf2_iterations: int | None = None
    """PBKDF2's floor over this hash."""

    @property
    def stem(self) -> str:
        """Its name without a hash."""
        return self.variant_of or self.name

    @property
    def scheme(self) -> str:
        """Its name without a hash or a curve."""
        return self.runs_as or self.stem

    @property
    def operations(self) -> tuple[str, ...]:
        """The usual one first."""
        return tuple(name for name in _OPERATIONS[self.family] if name not in self.without)

    @property
    def modes(self) -> tuple[str, ...]:
        return BLOCK_MODES if self.family == "block" else self.idle_modes

    def paddings_for(self, mode: str | None, operation: str) -> tuple[str, ...]:
        """The usual one first."""
        if self.family == "rsa":
            if operation in SIGNATURE_OPERATIONS:
                return (PKCS1, PSS)
            # A new key has no padding. Its cells have always been stored with OAEP's.
            return tuple(OAEP_HASHES) if operation == "keygen" else (*OAEP_HASHES, PKCS1)
        if mode is None:
            return ()
        if self.family != "block" or mode in UNPADDED_MODES:
            return ("NoPadding",)
        return ("PKCS5Padding", "NoPadding", "ISO10126Padding") if mode in ("ECB", "CBC") else BLOCK_PADDINGS

    def curve(self, key_bits: int | None) -> str | None:
        return dict(zip(self.key_bits, self.curves, strict=False)).get(key_bits or 0)

    def hash(self, key_bits: int | None) -> str | None:
        if len(self.hashes) == 1:
            return self.hashes[0]
        return dict(zip(self.key_bits, self.hashes, strict=False)).get(key_bits or 0)

    def hashes_in(self, operation: str) -> bool:
        """Whether its hash has a part in that operation. OAEP's hash belongs to the padding."""
        is_public_key = self.family in PUBLIC_KEY_FAMILIES
        return bool(self.hashes) and (operation in SIGNATURE_OPERATIONS or not is_public_key)

    def over(self, hash_name: str, key_bits: int | None) -> "Algorithm":
        """The same with that hash. With its usual one it keeps its plain name, and so its history."""
        plain = algorithm(self.stem)
        return plain if plain.hash(key_bits) == hash_name else algorithm(_variant_name(plain, hash_name))

    def has_size(self, operation: str) -> bool:
        return self.family != "kdf" and operation not in _WITHOUT_MESSAGE

    def strength(self, key_bits: int | None) -> int:
        """In bits. 0 where none is stated."""
        if not self.strength_bits:
            bits = key_bits or 0
        elif not self.key_bits:
            bits = self.strength_bits[0]
        else:
            bits = dict(zip(self.key_bits, self.strength_bits, strict=True)).get(key_bits or 0, 0)
        if not (name := self.hash(key_bits)):
            return bits
        inner = algorithm(name)
        is_keyed = self.family not in PUBLIC_KEY_FAMILIES
        return min(bits, (inner.keyed_strength_bits or 0) if is_keyed else inner.strength(None))

    def flaw(self, mode: str | None, padding: str | None, operation: str) -> str | None:
        """Why nobody should choose it, used in this way."""
        if self.family == "block" and mode == "ECB" and not self.broken:
            return "ECB shows which blocks of a message are equal"
        if padding == PKCS1 and operation not in SIGNATURE_OPERATIONS:
            return "an attacker who learns which ciphertexts have valid PKCS #1 padding can decrypt"
        return self.broken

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

    def key_bytes(self, key_bits: int, mode: str | None = None) -> int:
        return 8 if self.name == "DES" else key_bits // 8 * (2 if mode in TWO_KEY_MODES else 1)


@functools.cache
def algorithms() -> dict[str, Algorithm]:
    """Each entry of the catalogue, followed by its variants."""
    written = read_records(Path(__file__).with_name("catalogue.toml"), Algorithm)
    inner = [entry for entry in written.values() if entry.digest_bits]
    found: dict[str, Algorithm] = {}
    for entry in written.values():
        variants = [_variant(entry, each) for each in inner if entry.hashes not in ((), (each.name,))]
        found |= {each.name: each for each in (entry, *variants)}
    return found


def inner_hashes() -> list[Algorithm]:
    """Those that other algorithms can be built on."""
    return [entry for entry in algorithms().values() if entry.digest_bits]


def _variant_name(entry: Algorithm, hash_name: str) -> str:
    return f"{entry.name}-{hash_name.replace('SHA-', 'SHA')}"


def _variant(entry: Algorithm, inner: Algorithm) -> Algorithm:
    is_keyed = entry.family not in PUBLIC_KEY_FAMILIES
    return replace(
        entry,
        name=_variant_name(entry, inner.name),
        aliases=(),
        hashes=(inner.name,),
        variant_of=entry.name,
        iterations=entry.iterations and inner.pbkdf2_iterations,
        without=tuple(name for name in _OPERATIONS[entry.family] if not entry.hashes_in(name)),
        broken=inner.keyed_broken
        if is_keyed
        else inner.broken and f"it signs with {inner.name}, and {inner.broken}",
    )


FUNCTION = Algorithm(name="function", family="function")
"""What a user's function computes, unless `same_as` says. No library offers it by name."""


def algorithm(name: str) -> Algorithm:
    return FUNCTION if name == FUNCTION.name else algorithms()[name]


def key_spellings(name: str, key_bits: int) -> list[int]:
    """The usual spelling of a key size, and any other: 56 and 64 for DES."""
    entry = algorithms().get(name)
    if entry is None:
        return [key_bits]
    return [key_bits, *(alias for alias in entry.key_bits_aliases if entry.usual_spelling(alias) == key_bits)]
