"""What reports call an algorithm, and a cell among its rivals."""

import dataclasses

from cryptobench.study.catalogue import algorithms
from cryptobench.study.cell import Cell
from cryptobench.study.work import HEADER_BYTES

ACCEL_NAMES = {"off": "no crypto instructions", "no-aes": "no AES instructions"}


def algorithm_name(cell: Cell) -> str:
    """Without a key size where there is no choice of one, and with a curve by its name."""
    known = algorithms().get(cell.algorithm)
    if known and known.curves:
        inner = f" with {known.hash(cell.key_bits)}" if known.variant_of else ""
        return f"{known.scheme} {known.curve(cell.key_bits)}{inner}"
    if known and known.key_bits == (cell.key_bits,) and not known.key_bits_range:
        cell = dataclasses.replace(cell, key_bits=None)
    return cell.transformation


def contender_name(cell: Cell) -> str:
    remarks = [f"{cell.aad_bytes} B AAD"] if 0 < (cell.aad_bytes or 0) <= HEADER_BYTES else []
    if cell.accel != "on":
        remarks.append(ACCEL_NAMES.get(cell.accel, cell.accel))
    return algorithm_name(cell) + (f" ({', '.join(remarks)})" if remarks else "")
