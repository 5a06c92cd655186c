"""The keys with which a config names axes. They are made from `Cell`, which lists the axes."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, create_model

from cryptobench.config import fields, spelling
from cryptobench.config.fields import Many, Model, reader, suggest
from cryptobench.config.transformation import Transformation
from cryptobench.study.catalogue import algorithms, key_spellings
from cryptobench.study.cell import Cell
from cryptobench.study.selector import AxisValue, Selector, Selectors

_DESCRIBED = [axis for axis in dataclasses.fields(Cell) if "about" in axis.metadata]
KEY_OF_AXIS: dict[str, str] = {axis.name: axis.metadata.get("config_key", axis.name) for axis in _DESCRIBED}
"""Without `input`, which only a benchmark can name."""
_AXIS_OF_KEY = {key: axis for axis, key in KEY_OF_AXIS.items()} | {"curve": "key_bits"}


def axis_of(key: str) -> str:
    """What a cell or a row of results calls a config's key."""
    return _AXIS_OF_KEY.get(key, key)


class _WrittenValues(Model):
    def values(self, key: str) -> list[Any]:
        """As written, without repeats. Empty if the key is left out."""
        written = getattr(self, key)
        return list(dict.fromkeys(written)) if written else []

    def selectors(self) -> Selectors:
        return selectors_of({key: self.values(key) for key in sorted(self.model_fields_set)})


def _keys() -> dict[str, Any]:
    described = {KEY_OF_AXIS[axis.name]: axis.metadata["about"] for axis in _DESCRIBED}
    described["curve"] = "The NIST curve of ECDH or ECDSA."
    return {
        key: (Many[fields.type_of_axis(key, axis_of(key))], Field((), description=about))  # type: ignore[misc]
        for key, about in described.items()
    }


_AxisKeys = create_model("_AxisKeys", __base__=_WrittenValues, **_keys())


class Axes(_AxisKeys):
    """Each axis takes one value or a list."""


class SelectorBlock(Axes):
    """A partial cell, which may also name its study and benchmark."""

    study: Many[fields.Text] = ()
    benchmark: Many[fields.Text] = ()


axis_key = spelling.Vocabulary(
    "axis", {key: axis_of(key) for key in (*KEY_OF_AXIS.values(), "study", "benchmark")}
)
AxisKey = Annotated[str, reader(axis_key), suggest(axis_key.names)]


def settle_selectors(blocks: Iterable[Axes]) -> Selectors:
    return tuple(selector for block in blocks for selector in block.selectors())


def selectors_of(written: Mapping[str, Sequence[Any]]) -> Selectors:
    """From a partial cell's values by key. Each algorithm gets a selector, since its name may fix more."""
    common = {
        axis_of(key): tuple(values) for key, values in written.items() if key not in ("algorithm", "curve")
    }
    if "curve" in written:
        _narrow(common, "key_bits", written["curve"])
        common["algorithm"] = tuple(entry.name for entry in algorithms().values() if entry.curves)
    if "algorithm" not in written:
        return (Selector(common),)
    selectors = []
    for name in written["algorithm"]:
        allowed = dict(common)
        for axis, values in _fixed_by(name):
            _narrow(allowed, axis, values)
        selectors.append(Selector(allowed))
    return tuple(selectors)


def _fixed_by(name: Transformation) -> Iterator[tuple[str, Sequence[AxisValue]]]:
    yield "algorithm", [name.algorithm]
    if name.key_bits is not None:
        yield "key_bits", key_spellings(name.algorithm, name.key_bits)
    if name.mode is not None:
        yield "mode", [name.mode]
    if name.padding is not None:
        yield "padding", [name.padding]


def _narrow(allowed: dict[str, tuple[AxisValue, ...]], axis: str, values: Sequence[AxisValue]) -> None:
    allowed[axis] = tuple(value for value in values if value in allowed.get(axis, values))
