"""One symmetric encryption, described so that the host or a witness can repeat it."""

from dataclasses import dataclass

from cryptobench.proof.inputs import block_bytes
from cryptobench.proof.message import Message
from cryptobench.study.catalogue import TWO_KEY_MODES

STREAM_MODES = ("CFB", "OFB", "CTR")


@dataclass(frozen=True, kw_only=True)
class Encryption:
    algorithm: str
    mode: str | None = None
    padded: bool = False
    """With PKCS #5 padding."""
    key: bytes
    nonce: bytes = b""
    aad: bytes = b""
    message: Message

    @property
    def key_bits(self) -> int:
        return (
            56 if self.algorithm == "DES" else 8 * len(self.key) // (2 if self.mode in TWO_KEY_MODES else 1)
        )

    @property
    def block_bytes(self) -> int:
        return block_bytes(self.algorithm, self.key_bits)

    @property
    def padding(self) -> bytes:
        count = self.block_bytes - self.message.size_bytes % self.block_bytes if self.padded else 0
        return bytes([count]) * count

    @property
    def name(self) -> str:
        return f"{self.algorithm}-{self.key_bits}" + (f"/{self.mode}" if self.mode else "")
