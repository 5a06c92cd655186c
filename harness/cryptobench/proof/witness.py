"""Another library on the same device, as the reference for a cipher that the host lacks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from Crypto.Util.strxor import strxor

from cryptobench.payload.job import Job, Timing
from cryptobench.payload.protocol import Done, Error, Transcript, Unsupported
from cryptobench.proof.encryption import STREAM_MODES, Encryption
from cryptobench.proof.evidence import Evidence, NoReferenceError, RefusedError
from cryptobench.proof.fingerprint import Fingerprint, fingerprint, word_of
from cryptobench.proof.memo import Memo
from cryptobench.proof.message import Message
from cryptobench.proof.vectors import vectors
from cryptobench.study.catalogue import algorithm
from cryptobench.study.libraries import libraries

RunJob = Callable[[Job], Transcript]
"""Runs a job on the device, with the library that the job names."""

T = TypeVar("T")


@dataclass(frozen=True)
class Witness:
    library: str
    portable: bool = False

    def __str__(self) -> str:
        return f"{self.library} without SIMD" if self.portable else self.library


def witnesses_for(name: str) -> list[Witness]:
    """Those that may check a library's output, in order of preference."""
    checked = libraries()[name]
    others = [
        other for other in libraries().values() if other.witness_rank and other.family != checked.family
    ]
    others.sort(key=lambda other: other.witness_rank or 0)
    own = [Witness(name, portable=True)] if checked.portable_witness else []
    return own + [Witness(other.name) for other in others]


def encryption_job(work: Encryption, tail_bytes: int) -> Job:
    """A job whose last operation is `work`. It names no library."""
    message = work.message
    if isinstance(message.pattern, Path) and message.slot:
        # The file is on the device already, so only the slot's number can shift it.
        pool, timing = 4, Timing(batch_ops=message.slot)
    else:
        pool, timing = 1, Timing(long_ns=1)
    pattern = None if isinstance(message.pattern, Path) else message.read(0, len(message.pattern))
    job: Job = {
        "family": algorithm(work.algorithm).family,
        "algorithm": work.algorithm,
        "mode": work.mode,
        "padding": ("PKCS5Padding" if work.padded else "NoPadding") if work.mode else None,
        "key_bits": work.key_bits,
        "operation": "encrypt",
        "accel": "on",
        "size": message.size_bytes,
        "pool": pool,
        "pattern": pattern,
        "key": [work.key] * pool,
        "nonce": [work.nonce] * pool if work.nonce else None,
        "aad": work.aad or None,
        "tail": tail_bytes,
    }
    return job | timing.fields


class _DeclinedError(Exception):
    """This witness lacks the cipher."""


class Witnesses:
    """Asks witnesses and remembers their answers, for each device by itself. `run` stands for the device."""

    def __init__(self) -> None:
        self._answers: Memo[Fingerprint] = Memo(20_000)
        self._declined: Memo[list[str]] = Memo(2000)
        self._trusted: Memo[None] = Memo(2000)

    def encrypt(
        self, work: Encryption, tail_bytes: int, library: str, run: RunJob
    ) -> tuple[Fingerprint, str]:
        """The ciphertext's fingerprint, and the name of the witness that gave it."""

        def ask(witness: Witness) -> Fingerprint:
            def answer() -> Fingerprint:
                self._trust(witness, work, run)
                return _encrypt(witness, work, tail_bytes, run)

            return self._answers.get((run, witness, work, tail_bytes), answer)

        return self._first(work, "encrypt", library, run, ask)

    def decrypt_block(self, work: Encryption, block: bytes, library: str, run: RunJob) -> bytes:
        single = replace(work, mode="ECB", padded=False, nonce=b"", message=Message(bytes(1), len(block)))

        def ask(witness: Witness) -> bytes:
            self._trust(witness, single, run)
            job = encryption_job(single, len(block)) | Job(operation="decrypt", given=[block])
            plaintext = _ask(witness, job, run).tail
            # Encryption is what the vectors tested, so it has the last word.
            if (
                _encrypt(
                    witness, replace(single, message=Message(plaintext, len(block))), len(block), run
                ).tail
                != block
            ):
                raise _DeclinedError("it cannot decrypt a given block")
            return plaintext

        return self._first(single, "decrypt", library, run, ask)[0]

    def _first(
        self, work: Encryption, operation: str, library: str, run: RunJob, ask: Callable[[Witness], T]
    ) -> tuple[T, str]:
        lacking, broken = [], []
        for witness in witnesses_for(library):
            key = (run, witness, work.name, work.padded, work.message.size_bytes, operation)
            declined = self._declined.get(key, list)
            try:
                if not declined:
                    return ask(witness), str(witness)
            except _DeclinedError as error:
                declined.append(str(error))
            except RefusedError as error:
                broken.append(f"{witness}: {error}")
                continue
            lacking.append(f"{witness}: {declined[0]}")
        if broken:
            raise RefusedError(f"no witness could check {work.name} ({'; '.join(broken + lacking)})")
        raise NoReferenceError(f"nothing independent can check {work.name} ({'; '.join(lacking)})")

    def _trust(self, witness: Witness, work: Encryption, run: RunJob) -> None:
        known = [vector for vector in vectors() if vector.work.algorithm == work.algorithm]
        if not known:
            raise NoReferenceError(
                f"there is no published test vector for {work.algorithm} to try a witness on"
            )
        vector = next((v for v in known if v.work.key_bits == work.key_bits), known[0])

        def examine() -> None:
            answer = _encrypt(witness, vector.work, len(vector.ciphertext), run)
            if answer != fingerprint([vector.ciphertext], len(vector.ciphertext)):
                raise RefusedError(
                    f"it gives {answer.tail.hex()}, not {vector.ciphertext.hex()}, "
                    f"for the test vector in {vector.source}"
                )

        self._trusted.get((run, witness, vector), examine)


def _encrypt(witness: Witness, work: Encryption, tail_bytes: int, run: RunJob) -> Fingerprint:
    if not (work.padded and work.mode in STREAM_MODES):
        return _ask(witness, encryption_job(work, tail_bytes), run)
    # Few libraries pad these modes. A longer message has the same keystream, so the host swaps its ending.
    size_bytes, padding = work.message.size_bytes, work.padding
    longer = replace(work, padded=False, message=work.message.resized(size_bytes + len(padding)))
    answer = _ask(witness, encryption_job(longer, tail_bytes), run)
    change = strxor(work.message.read(size_bytes, len(padding)), padding)
    tail = strxor(answer.tail, change.rjust(len(answer.tail), b"\0"))
    return replace(answer, tail=tail, word=word_of(tail) if len(tail) == answer.length else answer.word)


def _ask(witness: Witness, job: Job, run: RunJob) -> Fingerprint:
    transcript = run(Job(library=witness.library, simd="off" if witness.portable else None) | job)
    match transcript.end:
        case Unsupported(reason):
            raise _DeclinedError(reason)
        case Error(reason):
            raise RefusedError(reason)
        case Done():
            evidence = Evidence(transcript, 1 if job["pool"] == 1 else 4)
            proof = evidence.proof(evidence.last_slot, "output")
            word = word_of(proof.tail) if len(proof.tail) == proof.length else proof.word
            return Fingerprint(proof.length, proof.crc32, proof.tail, word)
    raise RefusedError("it ended without a proof")
