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
from cryptobench.config.transformation import Transformation, with_curve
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
    is_offered: bool
    """False if the algorithm has none of the benchmark's operations. Only `exclude` can mend that."""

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
    curves, hashes = benchmark.values("curve"), benchmark.values("hash")
    names = algorithms_of(benchmark)
    others_choose = any(_has_choice_of_key(name) for name in names)
    for name in names:
        entry = algorithm(algorithm(name.algorithm).stem)
        keyed = _on_curves(name, entry, curves) or {
            entry: _key_bits(name, written["key_bits"], others_choose)
        }
        offered = operations_of(name, written["library"])
        operations = [op for op in written["operation"] if op in offered] or written["operation"][:1]
        modes: list[Any] = (
            [name.mode] if name.mode else [mode for mode in written["mode"] if mode in entry.modes]
        )
        for mode, operation in itertools.product(modes or [None], operations or offered[:1]):
            for meant, key_bits in _over_hashes(keyed, [name.hash] if name.hash else hashes, operation):
                own = written | _where_they_apply(name, meant, mode, operation, written)
                own["algorithm"], own["mode"], own["operation"] = [meant.name], [mode], [operation]
                own["key_bits"] = key_bits
                values = {axis: own[axis] or [_DEFAULTS[axis]] for axis in _NESTING}
                yield Block(name, values, operation in offered)


def block_of(name: Transformation, values: Mapping[str, Sequence[Any]], *, undo: str = "") -> Block:
    """An axis that `values` lacks has its default."""
    whole = {axis: values.get(axis) or [_DEFAULTS[axis]] for axis in _NESTING}
    return Block(name, whole | {"undo": [undo or None]}, is_offered=True)


def operations_of(name: Transformation, libraries: Sequence[str]) -> tuple[str, ...]:
    """The usual one first. A name such as SHA256withRSA has fewer than its algorithm."""
    entry = algorithm(algorithm(name.algorithm).stem)
    if name.chunk_bytes:
        return STREAM_OPERATIONS
    operations = entry.operations
    if name.hash:
        operations = tuple(op for op in operations if entry.hashes_in(op) or op == "keygen")
    if entry.family == "rsa" and name.paddings:
        fitting = [op for op in operations if name.paddings[0] in entry.paddings_for(None, op)]
        # With a padding that RSA lacks, `rules` objects to that, and not to the operation.
        operations = tuple(dict.fromkeys([*fitting, "keygen"])) if fitting else operations
    return operations + (entry.only_in_key_store if any(map(is_key_store, libraries)) else ())


def _on_curves(name: Transformation, entry: Algorithm, curves: list[str]) -> dict[Algorithm, list[Any]]:
    keyed: dict[Algorithm, list[Any]] = {}
    if name.key_bits is None and not entry.runs_as:
        for found in filter(None, (with_curve(entry, curve) for curve in curves)):
            keyed.setdefault(found[0], []).append(found[1])
    return keyed


def _over_hashes(
    keyed: Mapping[Algorithm, list[Any]], hashes: list[str], operation: str
) -> Iterator[tuple[Algorithm, list[Any]]]:
    """Each algorithm of the catalogue that is meant, with its key sizes."""
    for entry, sizes in keyed.items():
        if not hashes or not entry.hashes_in(operation):
            yield entry, sizes
            continue
        for hash_name in hashes:
            by_name: dict[Algorithm, list[Any]] = {}
            for bits in sizes:
                by_name.setdefault(entry.over(hash_name, bits), []).append(bits)
            yield from by_name.items()


def _where_they_apply(
    name: Transformation, entry: Algorithm, mode: str | None, operation: str, written: Mapping[str, list[Any]]
) -> dict[str, list[Any]]:
    """The axes that only some cells have. An axis with no rule here applies to every cell."""
    own: dict[str, list[Any]] = {
        axis: [] for axis in ("iterations", "memory_bytes", "lanes", "chunk_bytes", "aad_bytes")
    }
    own["padding"] = _paddings(name, entry, mode, operation, written["padding"])
    if entry.iterations:
        own["iterations"] = written["iterations"] or [entry.iterations]
    if entry.memory_bytes:
        own["memory_bytes"] = written["memory_bytes"] or [entry.memory_bytes]
        own["lanes"] = written["lanes"] or [1]
    if operation in STREAM_OPERATIONS:
        chunks = [name.chunk_bytes] if name.chunk_bytes else written["chunk_bytes"]
        own["chunk_bytes"] = chunks or [DEFAULT_CHUNK_BYTES]
    if entry.family == "aead" or mode in AEAD_MODES:
        own["aad_bytes"] = written["aad_bytes"] or [0]
    if not entry.has_size(operation):
        own["size_bytes"], own["input"] = [], []
    libraries = written["library"] or ["platform"]
    if operation in entry.only_in_key_store:
        libraries = list(filter(is_key_store, libraries)) or libraries
    own["library"] = _java_only(libraries) if entry.family == "jni" else libraries
    return own


def _java_only(libraries: list[str]) -> list[str]:
    return [library for library in libraries if library in java_libraries()] or libraries


def _has_choice_of_key(name: Transformation) -> bool:
    entry = algorithm(name.algorithm)
    return name.key_bits is None and (len(entry.key_bits) > 1 or entry.key_bits_range is not None)


def _key_bits(name: Transformation, written: list[int], others_choose: bool) -> list[Any]:
    entry = algorithm(name.algorithm)
    if name.key_bits is not None or not entry.key_bits:
        return [name.key_bits]
    sizes = list(dict.fromkeys(map(entry.usual_spelling, written)))
    # [AES, ChaCha20] with [128, 256] plainly means ChaCha20's only size.
    if others_choose and not _has_choice_of_key(name) and entry.key_bits[0] in sizes:
        return list(entry.key_bits)
    return sizes or list(entry.key_bits[:1])


def _paddings(
    name: Transformation, entry: Algorithm, mode: str | None, operation: str, written: list[str]
) -> list[str]:
    fitting = entry.paddings_for(mode, operation)
    if len(name.paddings) == 1 and (operation != "keygen" or name.paddings[0] in fitting):
        return list(name.paddings)
    if len(name.paddings) > 1:
        fitting = name.paddings
    return [padding for padding in written if padding in fitting] or list(fitting[:1])
