"""What makes a cell impossible, or a benchmark say something other than what it would measure."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cryptobench.config.known_libraries import java_libraries
from cryptobench.config.matrix import Block, algorithms_of, operations_of
from cryptobench.config.models import Benchmark
from cryptobench.config.spelling import either
from cryptobench.study import passwords
from cryptobench.study.catalogue import (
    AEAD_MODES,
    CHUNK_UNIT_BYTES,
    MAX_CHUNK_BYTES,
    OAEP_HASH_BYTES,
    Algorithm,
    algorithm,
)
from cryptobench.study.cell import Cell
from cryptobench.study.units import format_size


class Objection(NamedTuple):
    key: str
    cause: str
    is_absence: bool = False
    """It may only be the echo of a value that could not be read."""


def objections_to_cell(cell: Cell) -> Iterator[Objection]:
    entry = algorithm(cell.algorithm)
    if cell.key_bits is not None and not entry.takes(cell.key_bits):
        yield Objection("key_bits", f"{entry.name} takes {_key_sizes(entry)} bits, not {cell.key_bits}")
    if cell.size_bytes is None and entry.has_size(cell.operation):
        yield Objection("size", "is missing; give a size such as 16 KiB, or an input file", is_absence=True)
    if cell.chunk_bytes and (cell.chunk_bytes % CHUNK_UNIT_BYTES or cell.chunk_bytes > MAX_CHUNK_BYTES):
        yield Objection(
            "chunk",
            f"must be a multiple of {CHUNK_UNIT_BYTES} bytes, up to 16 MiB, not {cell.chunk_bytes}; "
            "use a size such as 4 KiB or 1 MiB",
        )
    if cell.aad_bytes and not entry.takes_aad:
        yield Objection("aad_bytes", f"{entry.name} takes no associated data; use XChaCha20-Poly1305")
    if cell.iterations or cell.memory_bytes:
        yield from itertools.islice(_objections_to_parameters(cell), 1)
    if entry.family == "block":
        yield from _objections_to_block_cipher(cell, entry)
    elif entry.family == "rsa":
        yield from _objections_to_rsa(cell, entry)
    elif entry.family == "jni" and cell.library not in java_libraries():
        yield Objection(
            "library", f"jni_copy starts in Java; use {either(java_libraries())}", is_absence=True
        )
    elif cell.mode and cell.padding != "NoPadding":
        yield Objection("padding", f"{entry.name} takes NoPadding, not {cell.padding}")


def _key_sizes(entry: Algorithm) -> str:
    if entry.key_bits_range:
        return "a multiple of 8 from {} to {}".format(*entry.key_bits_range)
    return either(sorted(entry.key_bits))


def _objections_to_parameters(cell: Cell) -> Iterator[Objection]:
    """Of a password hash or a PBE. Each check counts on those before it."""
    name, iterations, memory_bytes, lanes = (
        cell.algorithm,
        cell.iterations,
        cell.memory_bytes,
        cell.lanes or 1,
    )
    least, most = passwords.ITERATION_RANGES.get(name, (1, passwords.MOST_ITERATIONS))
    if iterations and not least <= iterations <= most:
        what = {"Argon2id": "passes", "bcrypt": "as its cost, for 2^cost rounds"}.get(name, "iterations")
        yield Objection("iterations", f"{name} takes {least} to {most:,} {what}, not {iterations:,}")
    if memory_bytes is None:
        return
    if lanes > passwords.MOST_LANES:
        yield Objection("lanes", f"{lanes:,} is over the limit of {passwords.MOST_LANES} lanes")
    memory, blocks = format_size(memory_bytes), memory_bytes // passwords.BLOCK_BYTES
    least_blocks = 8 * lanes if name == "Argon2id" else 2
    if blocks < least_blocks:
        yield Objection("memory", f"{name} needs at least {least_blocks} KiB, not {memory}")
    if name == "scrypt" and memory_bytes.bit_count() != 1:
        below = 1 << (memory_bytes.bit_length() - 1)
        advice = f"use {format_size(below)} or {format_size(2 * below)}"
        yield Objection("memory", f"scrypt takes a power of two, not {memory}; {advice}")
    if memory_bytes % passwords.BLOCK_BYTES:
        yield Objection("memory", f"{name} takes whole KiB, not {memory}; write it in KiB or MiB")
    if (
        passwords.steps(name, passwords.parameters_of(cell)) * passwords.BLOCK_BYTES
        > passwords.MOST_FILLED_BYTES
    ):
        key, times = ("iterations", iterations) if iterations else ("lanes", lanes)
        limit = format_size(passwords.MOST_FILLED_BYTES)
        yield Objection(key, f"filling {memory} {times} times is over the limit of {limit} in all")


def _objections_to_block_cipher(cell: Cell, entry: Algorithm) -> Iterator[Objection]:
    if cell.mode not in entry.modes:
        yield Objection("mode", f"{entry.name} needs a mode: {either(entry.modes)}", is_absence=True)
        return
    block_bytes = entry.block_bytes or (cell.key_bits or 0) // 8
    paddings = ("NoPadding",) if cell.mode in AEAD_MODES else entry.paddings
    if cell.padding not in paddings:
        yield Objection("padding", f"{cell.mode} takes {either(paddings)}, not {cell.padding}")
    if cell.mode == "GCM" and block_bytes != 16:
        yield Objection("mode", f"GCM needs a 16-byte block, which {entry.name} lacks; use CTR or CBC")
    if cell.mode == "GCM-SIV" and entry.name != "AES":
        yield Objection("mode", f"GCM-SIV is defined for AES only, not {entry.name}")
    elif cell.mode == "GCM-SIV" and cell.key_bits == 192:
        yield Objection("key_bits", "AES-GCM-SIV takes 128 or 256 bits, not 192")
    if cell.size_bytes is None or cell.padding != "NoPadding" or not block_bytes:
        return
    if cell.mode in ("ECB", "CBC") and (over := cell.size_bytes % block_bytes):
        yield Objection(
            "size",
            f"{entry.name}/{cell.mode}/NoPadding needs whole blocks of {block_bytes} bytes, not "
            f"{cell.size_bytes}; use {cell.size_bytes - over + block_bytes}, or PKCS5Padding",
        )
    if cell.mode == "CTS" and cell.size_bytes < block_bytes:
        yield Objection("size", f"{entry.name}/CTS needs at least {block_bytes} bytes, not {cell.size_bytes}")


def _objections_to_rsa(cell: Cell, entry: Algorithm) -> Iterator[Objection]:
    if cell.padding not in OAEP_HASH_BYTES:
        yield Objection("padding", f"RSA takes {either(OAEP_HASH_BYTES)}, not {cell.padding}")
    elif cell.size_bytes and cell.key_bits and entry.takes(cell.key_bits):
        most = cell.key_bits // 8 - 2 * OAEP_HASH_BYTES[cell.padding] - 2
        if cell.size_bytes > most:
            yield Objection(
                "size", f"{cell.transformation} holds at most {most} bytes, not {cell.size_bytes}"
            )


def objections_to_benchmark(benchmark: Benchmark, blocks: Sequence[Block]) -> Iterator[Objection]:
    """What is missing, and what is written but would reach no cell although the axis applies."""
    entries = list({name.algorithm: algorithm(name.algorithm) for name in algorithms_of(benchmark)}.values())
    if benchmark.values("size") and benchmark.input:
        yield Objection("input", "takes the place of size; keep one of the two")
    if not benchmark.values("library") and (not entries or any(entry.family != "jni" for entry in entries)):
        yield Objection("library", "is missing; name one, such as platform or openssl", is_absence=True)
    if not entries:
        yield Objection("algorithm", "is missing; name one, such as AES-128-GCM", is_absence=True)
        return
    libraries = benchmark.values("library")
    offered = dict.fromkeys(operation for entry in entries for operation in operations_of(entry, libraries))
    for operation in benchmark.values("operation"):
        if operation not in offered:
            names = either([entry.name for entry in entries[:5]])
            yield Objection(
                "operation", f"{operation} does not apply to {names}; use {either(offered)}", is_absence=True
            )

    with_modes = [block for block in blocks if algorithm(block.name.algorithm).family == "block"]
    with_paddings = [block for block in blocks if algorithm(block.name.algorithm).paddings]
    with_curves = [block for block in blocks if algorithm(block.name.algorithm).curves]
    keys = _values(blocks, "key_bits")
    for entry in entries:
        keys |= {alias for alias in entry.key_bits_aliases if entry.usual_spelling(alias) in keys}
    reached: dict[str, set[object]] = {
        "mode": _values(blocks, "mode") if with_modes else set(),
        "padding": _values(blocks, "padding") if with_paddings else set(),
        "key_bits": keys,
        "curve": _values(with_curves, "key_bits"),
    }
    for axis, values in reached.items():
        values.discard(None)
        unused = [value for value in benchmark.values(axis) if value not in values]
        if values and unused:
            have = either(sorted(map(str, values))[:8])
            yield Objection(
                axis,
                f"{unused[0]} fits none of this benchmark's algorithms, which have {have}",
                is_absence=True,
            )


def _values(blocks: Sequence[Block], axis: str) -> set[Any]:
    return {value for block in blocks for value in block.values[axis]}
