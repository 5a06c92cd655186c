"""The host's own hashes, by the catalogue's names. They are pycryptodome's, which no payload links."""

from typing import Any

from Crypto.Hash import (
    MD5,
    SHA1,
    SHA3_224,
    SHA3_256,
    SHA3_384,
    SHA3_512,
    SHA224,
    SHA256,
    SHA384,
    SHA512,
    BLAKE2b,
)

from cryptobench.proof.message import Message

HASHES: dict[str | None, Any] = {
    "MD5": MD5,
    "SHA-1": SHA1,
    "SHA-224": SHA224,
    "SHA-256": SHA256,
    "SHA-384": SHA384,
    "SHA-512": SHA512,
    "SHA-512/224": SHA512.new(truncate="224"),
    "SHA-512/256": SHA512.new(truncate="256"),
    "SHA3-224": SHA3_224,
    "SHA3-256": SHA3_256,
    "SHA3-384": SHA3_384,
    "SHA3-512": SHA3_512,
    "BLAKE2b": BLAKE2b,
}
"""Each has `new`."""


def fed(digest: Any, message: Message) -> Any:  # noqa: ANN401 (pycryptodome's hashes share no type)
    """The hash or MAC, once it has taken the message."""
    for chunk in message.chunks():
        digest.update(chunk)
    return digest
