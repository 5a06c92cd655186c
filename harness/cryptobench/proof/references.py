"""What the right output is. The host computes each answer once, for every library, device and process."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from cryptobench.proof import ciphers
from cryptobench.proof.encryption import Encryption
from cryptobench.proof.evidence import RefusedError
from cryptobench.proof.fingerprint import Fingerprint, fingerprint
from cryptobench.proof.memo import Memo
from cryptobench.proof.message import Message
from cryptobench.proof.witness import RunJob, Witnesses


@dataclass(frozen=True, kw_only=True)
class References:
    """The shared answers, as the check of one process sees them."""

    answers: Memo[Fingerprint]
    witnesses: Witnesses
    library: str
    """The one being checked, or its kin in the catalogue. It cannot be its own witness."""
    run: RunJob
    tail_bytes: int

    def output(self, key: Hashable, chunks: Callable[[], Iterable[bytes]]) -> Fingerprint:
        return self.answers.get((key, self.tail_bytes), lambda: fingerprint(chunks(), self.tail_bytes))

    def plaintext(self, message: Message) -> Fingerprint:
        return self.output(message, message.chunks)

    def ciphertext(self, work: Encryption) -> tuple[Fingerprint, str]:
        """Also gives the name of the reference."""
        if name := ciphers.reference(work.algorithm, work.mode, self.library):
            try:
                return self.output((name, work), lambda: ciphers.encrypt(work, name)), name
            except ValueError as error:
                size_bytes = work.message.size_bytes
                raise RefusedError(f"{work.name} cannot have encrypted {size_bytes} bytes: {error}") from None
        return self.witnesses.encrypt(work, self.tail_bytes, self.library, self.run)

    def decrypt_block(self, work: Encryption, block: bytes) -> bytes:
        if name := ciphers.reference(work.algorithm, work.mode, self.library):
            return ciphers.decrypt_block(work, block, name)
        return self.witnesses.decrypt_block(work, block, self.library, self.run)
