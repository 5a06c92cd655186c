"""Which cells run the same code, and so can share a warm process and a guess at their speed."""

import dataclasses

from cryptobench.study import catalogue
from cryptobench.study.cell import Cell


def code_path(cell: Cell) -> Cell:
    """The cell without the axes that change only how often its loops run."""
    cell = dataclasses.replace(cell, size_bytes=None, input=None, input_id=None)
    # A public key's size chooses other code, such as another curve's. A padding can choose another provider.
    if catalogue.algorithm(cell.algorithm).family in catalogue.PUBLIC_KEY_FAMILIES:
        return cell
    return dataclasses.replace(cell, key_bits=None, iterations=None)
