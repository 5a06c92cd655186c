"""What makes a cell impossible."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from cryptobench.config.known_libraries import java_libraries
from cryptobench.config.spelling import either
from cryptobench.study import passwords
from cryptobench.study.catalogue import (
    AES_KEY_BITS_BY_MODE,
    CHUNK_UNIT_BYTES,
    MAX_CHUNK_BYTES,
    OAEP_HASHES,
    SIGNATURE_OPERATIONS,
    Algorithm,
    algorithm,
)
from cryptobench.study.cell import Cell
from cryptobench.study.units import format_size

_MOST_XTS_BYTES = 16 << 20
"""Of one data unit, by NIST SP 800-38E."""
_PKCS1_OVERHEAD_BYTES = 11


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
        what = {"bcrypt": "as its cost, for 2^cost rounds"}.get(
            name, "passes" if memory_bytes else "iterations"
        )
        yield Objection("iterations", f"{name} takes {least} to {most:,} {what}, not {iterations:,}")
    if memory_bytes is None:
        return
    if lanes > passwords.MOST_LANES:
        yield Objection("lanes", f"{lanes:,} is over the limit of {passwords.MOST_LANES} lanes")
    memory, blocks = format_size(memory_bytes), memory_bytes // passwords.BLOCK_BYTES
    least_blocks = 8 * lanes if name in passwords.ARGON2 else 2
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
        modes = [mode for mode in entry.modes if entry.name == "AES" or mode not in AES_KEY_BITS_BY_MODE]
        cause = f"{entry.name} needs a mode: {either(modes)}. In JCA the bare name means ECB"
        yield Objection("mode", cause, is_absence=True)
        return
    block_bytes = entry.block_bytes or (cell.key_bits or 0) // 8
    paddings = entry.paddings_for(cell.mode, cell.operation)
    if cell.padding not in paddings:
        yield Objection("padding", f"{cell.mode} takes {either(paddings)}, not {cell.padding}")
    if cell.mode == "GCM" and block_bytes != 16:
        yield Objection("mode", f"GCM needs a 16-byte block, which {entry.name} lacks; use CTR or CBC")
    if sizes := AES_KEY_BITS_BY_MODE.get(cell.mode or ""):
        if entry.name != "AES":
            yield Objection("mode", f"{cell.mode} is measured for AES only, not {entry.name}")
        elif cell.key_bits in entry.key_bits and cell.key_bits not in sizes:
            yield Objection("key_bits", f"AES-{cell.mode} takes {either(sizes)} bits, not {cell.key_bits}")
    if cell.size_bytes is None or cell.padding != "NoPadding" or not block_bytes:
        return
    if cell.mode in ("ECB", "CBC") and (over := cell.size_bytes % block_bytes):
        yield Objection(
            "size",
            f"{entry.name}/{cell.mode}/NoPadding needs whole blocks of {block_bytes} bytes, not "
            f"{cell.size_bytes}; use {cell.size_bytes - over + block_bytes}, or PKCS5Padding",
        )
    if cell.mode in ("CTS", "XTS") and cell.size_bytes < block_bytes:
        yield Objection(
            "size", f"{entry.name}/{cell.mode} needs at least {block_bytes} bytes, not {cell.size_bytes}"
        )
    if cell.mode == "XTS" and cell.size_bytes > _MOST_XTS_BYTES:
        yield Objection("size", "XTS encrypts one sector of at most 16 MiB; use a size such as 4 KiB")


def _objections_to_rsa(cell: Cell, entry: Algorithm) -> Iterator[Objection]:
    paddings = entry.paddings_for(None, cell.operation)
    if cell.padding not in paddings:
        yield Objection("padding", f"RSA takes {either(paddings)}, not {cell.padding}")
        return
    if cell.operation in SIGNATURE_OPERATIONS or not (cell.size_bytes and entry.takes(cell.key_bits or 0)):
        return
    inner = OAEP_HASHES.get(cell.padding or "")
    overhead_bytes = 2 * (algorithm(inner).digest_bits or 0) // 8 + 2 if inner else _PKCS1_OVERHEAD_BYTES
    if cell.size_bytes > (most := (cell.key_bits or 0) // 8 - overhead_bytes):
        yield Objection("size", f"{cell.transformation} holds at most {most} bytes, not {cell.size_bytes}")
