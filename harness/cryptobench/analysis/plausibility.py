"""Figures that passed their proof and still cannot be right."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping

from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import is_key_store

# Each floor is several times below the fastest desktop core, so that no honest figure meets it.
_MIN_NS_PER_OP = 1.0
_MIN_NS_PER_BYTE = {"hash": 0.05, "mac": 0.05}
_MIN_NS_PER_BYTE_OTHERWISE = 0.005
_MIN_NS_PER_ITERATION = 10.0
_MIN_NS_BY_FAMILY = {"rsa": 1_000.0, "agree": 2_000.0, "sign": 2_000.0, "kem": 1_000.0}
_MIN_NS_FOR_DH = 15_000.0

_GROWING_FAMILIES = ("block", "stream", "aead", "hash", "mac", "jni")
_SIZE_FACTOR = 8
_TIME_FACTOR = 1.25
# Below these sizes a call's fixed cost can hide the data's.
_GROWS_FROM_BYTES = 16 << 10
_SLOW_CALLS_GROW_FROM_BYTES = 1_000_000


def too_fast(cell: Cell, ns_per_op: float, *, iterations_count: bool = True) -> bool:
    family = catalogue.algorithm(cell.algorithm).family
    floors = (
        _MIN_NS_PER_OP,
        (cell.size_bytes or 0) * _MIN_NS_PER_BYTE.get(family, _MIN_NS_PER_BYTE_OTHERWISE),
        passwords.steps(cell.algorithm, passwords.parameters_of(cell))
        * _MIN_NS_PER_ITERATION
        * iterations_count,
        _MIN_NS_FOR_DH if cell.algorithm == "DH" else _MIN_NS_BY_FAMILY.get(family, 0),
    )
    return ns_per_op < max(floors)


def not_growing(ns_per_op: Mapping[Cell, float]) -> set[Cell]:
    """The cells that take hardly longer than the same work on an eighth of the data, or less.

    Only the largest size is judged: a slow runtime's fixed cost can hide the data's up to any smaller one.
    """
    by_size: dict[Cell, list[Cell]] = defaultdict(list)
    for cell in ns_per_op:
        if cell.size_bytes and catalogue.algorithm(cell.algorithm).family in _GROWING_FAMILIES:
            by_size[dataclasses.replace(cell, size_bytes=None, input=None)].append(cell)
    largest = {max(cells, key=lambda cell: cell.size_bytes or 0): cells for cells in by_size.values()}
    return {
        large
        for large, cells in largest.items()
        if _big_enough(large)
        and any(
            (small.size_bytes or 0) * _SIZE_FACTOR <= (large.size_bytes or 0)
            and ns_per_op[large] < _TIME_FACTOR * ns_per_op[small]
            for small in cells
        )
    }


def _big_enough(cell: Cell) -> bool:
    has_slow_calls = cell.operation == "file_roundtrip" or is_key_store(cell.library)
    least = _SLOW_CALLS_GROW_FROM_BYTES if has_slow_calls else _GROWS_FROM_BYTES
    return (cell.size_bytes or 0) >= least
