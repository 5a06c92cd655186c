"""A benchmark's axes multiplied out into cells, each axis only where it applies."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from cryptobench.study.catalogue import AEAD_MODES, Algorithm, algorithm
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import library_names
from cryptobench.study.models import Benchmark
from cryptobench.study.transformation import Transformation

T = TypeVar("T")


class Message(NamedTuple):
    size_bytes: int | None = None
    input: str | None = None
    input_id: str | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A part of a matrix that is a plain product, and so can be counted without being built."""

    name: Transformation
    mode: str | None
    operation: str
    paddings: Sequence[str | None]
    key_bits: Sequence[int | None]
    iterations: Sequence[int | None]
    aad_bytes: Sequence[int | None]
    messages: Sequence[Message]
    libraries: Sequence[str]
    accels: Sequence[str]
    cores: Sequence[str]

    def count(self) -> int:
        shape = (self.paddings, self.key_bits, self.iterations, self.aad_bytes)
        return math.prod(map(len, (*shape, self.messages, self.libraries, self.accels, self.cores)))

    def cells(self) -> Iterator[Cell]:
        shapes = itertools.product(self.paddings, self.key_bits, self.iterations, self.aad_bytes)
        for shape, message, library, accel, core in itertools.product(
            shapes, self.messages, self.libraries, self.accels, self.cores
        ):
            padding, key_bits, iterations, aad_bytes = shape
            yield Cell(
                library=library, algorithm=self.name.algorithm, mode=self.mode, padding=padding,
                key_bits=key_bits, iterations=iterations, aad_bytes=aad_bytes, size_bytes=message.size_bytes,
                operation=self.operation, accel=accel, core=core, input=message.input, input_id=message.input_id,
            )  # fmt: skip


def algorithms_of(benchmark: Benchmark) -> list[Transformation]:
    if not benchmark.algorithm and "jni_copy" in benchmark.operation:
        return [Transformation("JNI")]
    return _unique(benchmark.algorithm)


def blocks(benchmark: Benchmark, inputs: Sequence[Message]) -> Iterator[Block]:
    """Where a needed axis is missing, its place is left empty, and `rules` objects to the cell."""
    names = algorithms_of(benchmark)
    messages = _unique(inputs or [Message(size) for size in benchmark.size]) or [Message()]
    libraries, operations, modes = map(_unique, (benchmark.library, benchmark.operation, benchmark.mode))
    accels, cores = _unique(benchmark.accel) or ["on"], _unique(benchmark.core) or ["big"]
    iterations, aad_bytes = _unique(benchmark.iterations), _unique(benchmark.aad_bytes) or [0]
    paddings, key_bits = _unique(benchmark.padding), _unique(benchmark.key_bits)
    curves = _unique(benchmark.curve)
    others_choose = any(_has_choice_of_key(name) for name in names)
    for name in names:
        entry = algorithm(name.algorithm)
        keys = _key_bits(name, entry, curves if entry.curves and curves else key_bits, others_choose)
        own_operations = [op for op in operations if op in entry.operations] or entry.operations[:1]
        own_modes: list[str | None] = [name.mode] if name.mode else [m for m in modes if m in entry.modes]
        for mode, operation in itertools.product(own_modes or [None], own_operations):
            yield Block(
                name,
                mode,
                operation,
                paddings=[name.padding] if name.padding else _paddings(entry, mode, paddings),
                key_bits=keys,
                iterations=(iterations or [entry.iterations]) if entry.iterations else [None],
                aad_bytes=aad_bytes if entry.family == "aead" or mode in AEAD_MODES else [None],
                messages=messages if entry.has_size(operation) else [Message()],
                libraries=_java_only(libraries) if entry.family == "jni" else libraries or ["platform"],
                accels=accels,
                cores=cores,
            )


def _unique(values: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(values))


def _java_only(libraries: list[str]) -> list[str]:
    return [library for library in libraries if library in library_names("java")] or libraries or ["platform"]


def _has_choice_of_key(name: Transformation) -> bool:
    entry = algorithm(name.algorithm)
    return name.key_bits is None and (len(entry.key_bits) > 1 or entry.key_bits_range is not None)


def _key_bits(
    name: Transformation, entry: Algorithm, written: list[int], others_choose: bool
) -> Sequence[int | None]:
    if name.key_bits is not None or not entry.key_bits:
        return [name.key_bits]
    sizes = _unique(map(entry.usual_spelling, written))
    # [AES, ChaCha20] with [128, 256] plainly means ChaCha20's only size.
    if others_choose and not _has_choice_of_key(name) and entry.key_bits[0] in sizes:
        return entry.key_bits
    return sizes or entry.key_bits[:1]


def _paddings(entry: Algorithm, mode: str | None, written: list[str]) -> Sequence[str | None]:
    own = [padding for padding in written if padding in entry.paddings]
    if entry.family == "rsa":
        return own or entry.paddings[:1]
    if mode is None:
        return [None]
    if entry.family != "block" or mode in AEAD_MODES:
        return ["NoPadding"]
    return own or ["PKCS5Padding" if mode in ("ECB", "CBC") else "NoPadding"]
