"""Short names for cells: only what tells each from its fellows."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content.names import ACCEL_NAMES
from cryptobench.study.catalogue import algorithms
from cryptobench.study.cell import AXES, Cell
from cryptobench.study.presentation import Presentation
from cryptobench.study.selector import AxisValue
from cryptobench.study.units import format_size

NAMED_AXES = tuple(axis for axis in AXES if axis != "input")
CIPHER_AXES = ("algorithm", "key_bits", "mode", "padding")
_ALWAYS_TELLING = ("library", "algorithm", "size_bytes", "operation", "accel", "core")
_MOST_LISTED = 4
_PLURALS = {
    "library": "libraries",
    "key_bits": "key sizes",
    "size_bytes": "sizes",
    "iterations": "iteration counts",
    "algorithm": "algorithms",
    "mode": "modes",
    "padding": "paddings",
    "operation": "operations",
}


@dataclass(frozen=True)
class Labels:
    size_unit: str | None = None
    algorithm_names: Mapping[AxisValue, str] = field(default_factory=dict)

    @classmethod
    def of_study(cls, presentation: Presentation, study: str) -> "Labels":
        """Sizes and algorithms are written as the study's own tables write them."""
        tables = [it.spec for it in presentation.tables if it.study == study]
        names = {value: text for it in tables for axis, value, text in it.labels if axis == "algorithm"}
        return cls(next(filter(None, (it.size_unit for it in tables)), None), names)

    def value(self, axis: str, value: object) -> str:
        if value is None:
            return ""
        if isinstance(value, int):
            if axis.endswith("_bytes"):
                size = format_size(value, self.size_unit if axis == "size_bytes" else None)
                return size if axis == "size_bytes" else f"{size} {_word(axis)}"
            return f"{value}-bit key" if axis == "key_bits" else f"{value:,} {axis}"
        if axis == "algorithm":
            return self.algorithm_names.get(str(value), str(value))
        if axis == "accel":
            return ACCEL_NAMES.get(str(value), "all instructions")
        if axis == "padding":
            return "no padding" if value == "NoPadding" else shortened(str(value))
        return (
            f"core {value}"
            if axis == "core"
            else str(value).replace("_", " " if axis == "operation" else "_")
        )

    def values(self, axis: str, cells: Sequence[Cell]) -> str:
        """Those that the cells have on an axis, or how many."""
        own = distinct(value for cell in cells if (value := getattr(cell, axis)) is not None)
        if len(own) > _MOST_LISTED + (axis in ("size_bytes", "mode")):
            return f"{len(own)} {_PLURALS.get(axis, f'values of {axis}')}"
        if own[1:] and all(isinstance(value, int) for value in own):
            own.sort()
            if axis in ("key_bits", "iterations"):
                unit = "bits" if axis == "key_bits" else axis
                return f"{numbers.listed([f'{value:,}' for value in own])} {unit}"
        return numbers.listed([self.value(axis, value) for value in own])

    def cell(self, cell: Cell, axes: Collection[str]) -> str:
        """By these axes alone."""
        words = {axis: self.value(axis, getattr(cell, axis)) for axis in NAMED_AXES if axis in axes}
        if "algorithm" in words:
            known = algorithms().get(cell.algorithm)
            has_choice = not known or len(known.key_bits) > 1 or known.key_bits_range
            key = f"-{cell.key_bits}" if words.pop("key_bits", "") and has_choice else ""
            name = [words["algorithm"] + key, words.pop("mode", ""), words.pop("padding", "")]
            words["algorithm"] = "/".join(it for it in name if it not in ("", "NONE", "no padding"))
            if library := words.pop("library", ""):
                words["algorithm"] = f"{library} {words['algorithm']}"
        usual = {"accel": cell.accel == "on", "aad_bytes": not cell.aad_bytes, "core": cell.core == "big"}
        unusual = [text for axis, text in words.items() if text and not usual.get(axis)]
        return ", ".join(unusual or filter(None, words.values()))


def varying(cells: Sequence[Cell]) -> list[str]:
    return [axis for axis in NAMED_AXES if len({getattr(cell, axis) for cell in cells}) > 1]


def telling(cells: Sequence[Cell]) -> list[str]:
    """The axes that it takes to tell them apart. What follows from the algorithm is left out."""
    by_algorithm = grouped(cells, lambda cell: cell.algorithm).values()
    within = {axis for alike in by_algorithm for axis in varying(alike)}
    return [axis for axis in varying(cells) if axis in within or axis in _ALWAYS_TELLING]


def _word(axis: str) -> str:
    return "AAD" if axis == "aad_bytes" else axis.removesuffix("_bytes")


def shortened(name: str) -> str:
    """With a padding as people say it, such as PKCS5 or OAEP-SHA-1."""
    return re.sub(r"OAEPWith(.+?)AndMGF1", r"OAEP-\1", name).replace("Padding", "")
