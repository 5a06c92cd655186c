"""Which cells do the same job, and so may be ranked against each other."""

import dataclasses
from dataclasses import dataclass
from pathlib import PureWindowsPath

from cryptobench.study import passwords
from cryptobench.study.catalogue import STREAM_OPERATIONS, algorithms
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import is_key_store
from cryptobench.study.units import format_size

_BULK_OPERATIONS = ("encrypt", "decrypt", "file_roundtrip", "hash", "call", *STREAM_OPERATIONS)
_KINDS = {"pbe": "password-based", "rsa": "RSA", "mac": "MAC", "kdf": "key derivation"}
HEADER_BYTES = 64
"""Associated data up to this costs about as much as a nonce. More is a different job."""


@dataclass(frozen=True, slots=True)
class Work:
    """All of a cell that is the job, as against the library and algorithm that do it."""

    operation: str
    kind: str | None
    size_bytes: int | None
    iterations: int | None
    memory_bytes: int | None
    lanes: int | None
    chunk_bytes: int | None
    aad_bytes: int | None
    core: str
    input: str | None
    in_key_store: bool = False
    """A key that never leaves Keystore is other work than a key in memory."""
    output_bits: int | None = None
    """Of a key derivation, unless it is the usual length. A longer output takes more blocks."""
    cold: bool = False

    @property
    def task(self) -> "Work":
        """The same job at no size in particular."""
        return dataclasses.replace(self, size_bytes=None, input=None)

    @property
    def bulk(self) -> bool:
        """Whether its cost follows its bytes, which makes throughput the figure to show."""
        fixed_cost = self.kind in (_KINDS["rsa"], _KINDS["kdf"]) or self.in_key_store or self.cold
        return bool(self.size_bytes) and self.operation in _BULK_OPERATIONS and not fixed_cost

    @property
    def unit(self) -> str:
        return "MB/s" if self.bulk else "op/s"

    @property
    def axis_label(self) -> str:
        return "Throughput (MB/s)" if self.bulk else "Operations per second"

    def speed(self, ns_per_op: float) -> float:
        return (1e3 * (self.size_bytes or 0) if self.bulk else 1e9) / ns_per_op

    @property
    def size(self) -> str:
        size = "" if self.size_bytes is None else format_size(self.size_bytes)
        # The path is the measuring machine's, and this class takes either separator.
        return f"{PureWindowsPath(self.input).name} ({size})" if self.input else size

    def __str__(self) -> str:
        parts = [
            *(self._password_hash() if passwords.is_password_hash(self.kind) else self._operation()),
            f"{self.output_bits}-bit output" if self.output_bits else "",
            "key in Keystore" if self.in_key_store else "",
            "first call" if self.cold else "",
            ""
            if self.core == "big" or self.cold
            else f"core {self.core}"
            if self.core.isdigit()
            else f"{self.core} core",
        ]
        return ", ".join(filter(None, parts))

    def _password_hash(self) -> list[str]:
        algorithm, parameters = (
            self.kind or "",
            passwords.Parameters(self.memory_bytes, self.iterations, self.lanes),
        )
        mark = "" if passwords.meets_floor(algorithm, parameters) else " (under OWASP's floor)"
        return [algorithm, passwords.describe(algorithm, parameters) + mark]

    def _operation(self) -> list[str]:
        return [
            " ".join(filter(None, [self.kind, self.operation.replace("_", " ")])),
            self.size,
            f"{self.iterations:,} iterations" if self.iterations else "",
            f"{format_size(self.chunk_bytes)} chunks" if self.chunk_bytes else "",
            f"{format_size(self.aad_bytes)} AAD" if self.aad_bytes else "",
        ]


def varies(cell: Cell) -> bool:
    """Whether its time varies from call to call by design."""
    known = algorithms().get(cell.algorithm)
    return known is not None and cell.operation in known.varies_in


def work_of(cell: Cell, *, cold: bool = False) -> Work:
    known = algorithms().get(cell.algorithm)
    has_kinds = cell.operation in (*_BULK_OPERATIONS, "key_setup")
    kind = _KINDS.get(known.family) if known and has_kinds else None
    if not cell.has_algorithm:
        kind = cell.function  # Nothing says that two functions do the same job.
    return Work(
        cell.operation,
        # One password hash that is faster than another is only weaker, so each is a job of its own.
        cell.algorithm if passwords.is_password_hash(cell.algorithm) else kind,
        cell.size_bytes,
        cell.iterations,
        cell.memory_bytes,
        cell.lanes,
        cell.chunk_bytes,
        cell.aad_bytes if (cell.aad_bytes or 0) > HEADER_BYTES else None,
        cell.core,
        cell.input,
        is_key_store(cell.library),
        cell.key_bits if known and known.family == "kdf" and cell.key_bits not in known.key_bits else None,
        cold=cold,
    )
