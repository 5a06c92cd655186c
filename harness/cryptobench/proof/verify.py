"""The verdict on one process: did it do the work that its samples are credited with?"""

import contextlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from cryptobench.payload.protocol import Done, Error, Transcript, Unsupported
from cryptobench.proof import ciphers
from cryptobench.proof.check_cipher import check_cipher, encryption
from cryptobench.proof.check_digest import check_copy, check_digest
from cryptobench.proof.check_function import check_function
from cryptobench.proof.check_handshake import check_handshake
from cryptobench.proof.check_kdf import check_kdf
from cryptobench.proof.check_key_store import check_new_keys, with_security_level
from cryptobench.proof.check_public_key import check_public_key
from cryptobench.proof.check_stream import check_stream
from cryptobench.proof.evidence import Checked, Evidence, NoReferenceError, RefusedError
from cryptobench.proof.fingerprint import Fingerprint
from cryptobench.proof.inputs import Inputs, make_inputs
from cryptobench.proof.memo import Memo
from cryptobench.proof.message import UnreadableInputError
from cryptobench.proof.references import References
from cryptobench.proof.witness import RunJob, Witnesses
from cryptobench.study.catalogue import (
    HANDSHAKE_OPERATIONS,
    PUBLIC_KEY_FAMILIES,
    STREAM_OPERATIONS,
    algorithm,
)
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import Library, is_key_store

Check = Callable[[Cell, Inputs, Evidence, References], Checked]

_LONG_BYTES = 256 << 20
_CHECKS_BY_OPERATION: dict[str, Check] = {
    **dict.fromkeys(STREAM_OPERATIONS, check_stream),
    **dict.fromkeys(HANDSHAKE_OPERATIONS, check_handshake),
}
_CHECKS: dict[str, Check] = {
    **dict.fromkeys(("block", "stream", "aead", "pbe"), check_cipher),
    **dict.fromkeys(("hash", "mac"), check_digest),
    "kdf": check_kdf,
    **dict.fromkeys(PUBLIC_KEY_FAMILIES, check_public_key),
    "jni": check_copy,
}


@dataclass(frozen=True)
class Verdict:
    status: Literal["ok", "failed", "unsupported"]
    reason: str | None = None
    flags: tuple[Flag, ...] = ()
    reference: str = ""
    """What checked an `ok` process: a host library, or a witness on the device."""
    path: str | None = None
    """Where a key store kept the key."""


class Verifier:
    """One serves a whole run, from any number of threads."""

    def __init__(self, seed: int, own_libraries: Iterable[Library] = ()) -> None:
        self._kin = {library.name: library.kin for library in own_libraries}
        self._seed = seed
        self._inputs: Memo[Inputs] = Memo(5000)
        self._answers: Memo[Fingerprint] = Memo(20_000)
        self._witnesses = Witnesses()

    def inputs(self, cell: Cell) -> Inputs:
        work = replace(cell, library="", accel="on", core="big")
        return self._inputs.get(work, lambda: make_inputs(work, self._seed))

    def prepare(self, cell: Cell, witness: RunJob) -> None:
        """Begin on a long message's ciphertext, which takes the host about as long as it takes a phone."""
        if cell.function or cell.input or cell.operation != "encrypt" or (cell.size_bytes or 0) < _LONG_BYTES:
            return
        references = self._references(cell, witness)

        def compute() -> None:
            with contextlib.suppress(RefusedError):  # The check meets it again, and says so.
                references.ciphertext(encryption(cell, self.inputs(cell), 0))

        # A witness would need the device.
        if ciphers.reference(cell.algorithm, cell.mode, references.library):
            threading.Thread(target=compute, daemon=True).start()

    def verify(self, cell: Cell, transcript: Transcript, witness: RunJob) -> Verdict:
        """Judge a process that ran `inputs(cell)`. An exception from `witness` passes on."""
        match transcript.end:
            case Unsupported(reason):
                return Verdict("unsupported", reason)
            case Error(reason):
                return Verdict("failed", reason)
        try:
            checked = self._check(cell, transcript, witness)
        except NoReferenceError as error:
            return Verdict("unsupported", str(error))
        except (RefusedError, UnreadableInputError) as error:
            return Verdict("failed", str(error))
        return Verdict("ok", None, checked.flags, checked.reference, checked.path)

    def _references(self, cell: Cell, witness: RunJob) -> References:
        return References(
            answers=self._answers,
            witnesses=self._witnesses,
            library=self._kin.get(cell.library, cell.library),
            run=witness,
            tail_bytes=self.inputs(cell).tail_bytes,
        )

    def _check(self, cell: Cell, transcript: Transcript, witness: RunJob) -> Checked:
        if not isinstance(transcript.end, Done) or transcript.ready is None:
            raise RefusedError(f"the payload never sent `{'done' if transcript.ready else 'ready'}`")
        if transcript.ready.accel != cell.accel:
            raise RefusedError(f"the payload ran with accel={transcript.ready.accel}, not {cell.accel}")
        inputs = self.inputs(cell)
        references = self._references(cell, witness)
        evidence = Evidence(transcript, inputs.pool)
        if cell.function:
            return check_function(cell, inputs, evidence, references)
        check = _CHECKS_BY_OPERATION.get(cell.operation) or _CHECKS[algorithm(cell.algorithm).family]
        if not is_key_store(cell.library):
            return check(cell, inputs, evidence, references)
        check = check_new_keys if cell.operation == "keygen" else check
        return with_security_level(check(cell, inputs, evidence, references), cell, evidence)
