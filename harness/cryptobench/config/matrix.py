"""A benchmark's axes multiplied out into cells, each axis only where it applies."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cryptobench.config.axes import KEY_OF_AXIS
from cryptobench.config.inputs import InputFile
from cryptobench.config.known_libraries import java_libraries
from cryptobench.config.models import Benchmark
from cryptobench.config.transformation import Transformation
from cryptobench.study.catalogue import (
    AEAD_MODES,
    DEFAULT_CHUNK_BYTES,
    STREAM_OPERATIONS,
    Algorithm,
    algorithm,
)
from cryptobench.study.cell import AXES, Cell
from cryptobench.study.libraries import is_key_store

_INNERMOST = ("library", "accel", "core")
"""These vary fastest, so cells that do the same work stand together."""
_NESTING = (*(axis for axis in AXES if axis not in _INNERMOST), *_INNERMOST)
_DEFAULTS = {axis.name: axis.default for axis in dataclasses.fields(Cell)}


@dataclass(frozen=True, slots=True)
class Block:
    """A part of a matrix that is a full product, and so can be counted without being built."""

    name: Transformation
    values: Mapping[str, Sequence[Any]]
    """By axis, the outermost first. Those of `input` are `InputFile`s, which also give the size."""

    def count(self) -> int:
        return math.prod(len(values) for values in self.values.values())

    def cells(self) -> Iterator[Cell]:
        axes = {axis: values[0] for axis, values in self.values.items()}
        varying = {axis: values for axis, values in self.values.items() if len(values) > 1}
        for combination in itertools.product(*varying.values()):
            axes.update(zip(varying, combination, strict=True))
            if file := axes["input"]:
                of_file = {"input": file.path, "input_id": file.input_id, "size_bytes": file.size_bytes}
                yield Cell(**(axes | of_file))
            else:
                yield Cell(**axes)


def algorithms_of(benchmark: Benchmark) -> list[Transformation]:
    names: list[Transformation] = benchmark.values("algorithm")
    if not names and "jni_copy" in benchmark.values("operation"):
        return [Transformation("JNI")]
    return names


def blocks(benchmark: Benchmark, inputs: Sequence[InputFile]) -> Iterator[Block]:
    """Where a needed axis is missing, its place is left empty, and `rules` objects to the cell."""
    written = {axis: benchmark.values(key) for axis, key in KEY_OF_AXIS.items()}
    written["input"] = list(inputs)
    if inputs:
        written["size_bytes"] = []
    curves = benchmark.values("curve")
    names = algorithms_of(benchmark)
    others_choose = any(_has_choice_of_key(name) for name in names)
    for name in names:
        entry = algorithm(name.algorithm)
        key_bits = _key_bits(
            name, entry, curves if entry.curves and curves else written["key_bits"], others_choose
        )
        offered = operations_of(entry, written["library"])
        operations = [op for op in written["operation"] if op in offered] or offered[:1]
        modes: list[Any] = (
            [name.mode] if name.mode else [mode for mode in written["mode"] if mode in entry.modes]
        )
        for mode, operation in itertools.product(modes or [None], operations):
            own = written | _where_they_apply(entry, mode, operation, written)
            own["algorithm"], own["mode"], own["operation"] = [name.algorithm], [mode], [operation]
            own["key_bits"] = list(key_bits)
            own["padding"] = (
                [name.padding] if name.padding else list(_paddings(entry, mode, written["padding"]))
            )
            yield Block(name, {axis: own[axis] or [_DEFAULTS[axis]] for axis in _NESTING})


def operations_of(entry: Algorithm, libraries: Sequence[str]) -> tuple[str, ...]:
    """The usual one first."""
    return entry.operations + (entry.only_in_key_store if any(map(is_key_store, libraries)) else ())


def _where_they_apply(
    entry: Algorithm, mode: str | None, operation: str, written: Mapping[str, list[Any]]
) -> dict[str, list[Any]]:
    """The axes that only some cells have. An axis with no rule here applies to every cell."""
    own: dict[str, list[Any]] = {
        axis: [] for axis in ("iterations", "memory_bytes", "lanes", "chunk_bytes", "aad_bytes")
    }
    if entry.iterations:
        own["iterations"] = written["iterations"] or [entry.iterations]
    if entry.memory_bytes:
        own["memory_bytes"] = written["memory_bytes"] or [entry.memory_bytes]
        own["lanes"] = written["lanes"] or [1]
    if operation in STREAM_OPERATIONS:
        own["chunk_bytes"] = written["chunk_bytes"] or [DEFAULT_CHUNK_BYTES]
    if entry.family == "aead" or mode in AEAD_MODES:
        own["aad_bytes"] = written["aad_bytes"] or [0]
    if not entry.has_size(operation):
        own["size_bytes"], own["input"] = [], []
    libraries = written["library"] or ["platform"]
    if operation in entry.only_in_key_store:
        libraries = list(filter(is_key_store, libraries))
    own["library"] = _java_only(libraries) if entry.family == "jni" else libraries
    return own


def _java_only(libraries: list[str]) -> list[str]:
    return [library for library in libraries if library in java_libraries()] or libraries


def _has_choice_of_key(name: Transformation) -> bool:
    entry = algorithm(name.algorithm)
    return name.key_bits is None and (len(entry.key_bits) > 1 or entry.key_bits_range is not None)


def _key_bits(
    name: Transformation, entry: Algorithm, written: list[int], others_choose: bool
) -> Sequence[int | None]:
    if name.key_bits is not None or not entry.key_bits:
        return [name.key_bits]
    sizes = list(dict.fromkeys(map(entry.usual_spelling, written)))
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
