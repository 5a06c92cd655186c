"""The questions that `recommend` answers, and which results may answer each."""

from dataclasses import dataclass

from cryptobench.analysis import safety
from cryptobench.store.records import Result
from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import is_key_store

_FILE_OPERATIONS = ("stream_encrypt", "file_roundtrip")
_DOUBTFUL_FLAGS = frozenset({Flag.TOO_FAST, Flag.MIXED_PROVIDERS})


@dataclass(frozen=True, kw_only=True)
class UseCase:
    title: str
    families: tuple[str, ...]
    operations: tuple[str, ...]
    """A later one serves only for want of an earlier one."""
    benchmark: str
    """One that would measure it, as a config writes it."""
    usual_size_bytes: int = 16 << 10
    in_key_store: bool = False

    def covers(self, cell: Cell) -> bool:
        family = catalogue.algorithm(cell.algorithm).family
        return (
            cell.operation in self.operations
            and family in self.families
            and (family != "kdf" or cell.algorithm in passwords.PASSWORD_HASHES)
            and is_key_store(cell.library) == self.in_key_store
        )


PURPOSES = {
    "aead": UseCase(
        title="Authenticated encryption",
        families=("block", "aead"),
        operations=("encrypt", *_FILE_OPERATIONS),
        benchmark="{library: [platform, boringssl], algorithm: [AES-GCM, ChaCha20-Poly1305], size: 1 KiB}",
    ),
    "hashing": UseCase(
        title="Hashing",
        families=("hash",),
        operations=("hash",),
        benchmark="{library: [platform, boringssl], algorithm: SHA-256, size: 16 KiB}",
    ),
    "key-agreement": UseCase(
        title="Key agreement",
        families=("agree", "kem"),
        operations=("handshake", "agree", "decapsulate", "encapsulate"),
        benchmark="{library: boringssl, algorithm: [X25519, ML-KEM-768], operation: handshake}",
    ),
    "signing": UseCase(
        title="Signing",
        families=("sign",),
        operations=("sign",),
        benchmark="{library: [platform, boringssl], algorithm: [Ed25519, ECDSA], size: 64}",
    ),
    "password": UseCase(
        title="Password hashing",
        families=("kdf",),
        operations=("key_setup", "hash"),
        benchmark="{library: [libsodium, bouncycastle], algorithm: Argon2id}",
    ),
    "files": UseCase(
        title="File encryption",
        families=("block", "aead"),
        operations=_FILE_OPERATIONS,
        benchmark="{library: [tink, libsodium], algorithm: [AES-256-GCM, XChaCha20-Poly1305], "
        "operation: stream_encrypt, size: 50 MB}",
        usual_size_bytes=50_000_000,
    ),
    "key-storage": UseCase(
        title="Key storage",
        families=("block", "sign", "mac"),
        operations=("encrypt", "decrypt", "sign", "hash"),
        benchmark="{library: [keystore, strongbox], algorithm: AES-256-GCM, size: 32}",
        usual_size_bytes=32,
        in_key_store=True,
    ),
}
APP_PURPOSES = ("password", "files", "key-storage")


def objection(result: Result, least_bits: int) -> str | None:
    """Why a verified result is never advised. None if it may be."""
    if found := safety.concern(result):
        return found.kind
    if safety.strength_bits(result.algorithm, result.key_bits) < least_bits:
        return f"weaker than {least_bits} bits"
    if passwords.is_under_floor(result):
        return "under OWASP's floor"
    if result.operation in _FILE_OPERATIONS and Flag.HOLDS_MESSAGE in result.flags:
        return "holds the whole file in memory"
    if result.accel != "on":
        return "acceleration switched off"
    if doubts := _DOUBTFUL_FLAGS & result.flags:
        return f"flagged {min(doubts)}"
    return None
