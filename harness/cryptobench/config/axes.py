"""The keys with which a config names axes. They are made from `Cell`, which lists the axes."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, create_model

from cryptobench.config import fields, spelling
from cryptobench.config.fields import Many, Model, reader, suggest
from cryptobench.config.transformation import Transformation
from cryptobench.study.catalogue import (
    SIGNATURE_OPERATIONS,
    Algorithm,
    algorithm,
    algorithms,
    key_spellings,
)
from cryptobench.study.cell import Cell
from cryptobench.study.selector import AxisValue, Selector, Selectors

_DESCRIBED = [axis for axis in dataclasses.fields(Cell) if "about" in axis.metadata]
KEY_OF_AXIS: dict[str, str] = {axis.name: axis.metadata.get("config_key", axis.name) for axis in _DESCRIBED}
"""Without `input`, which only a benchmark can name."""
_AXIS_OF_KEY = {key: axis for axis, key in KEY_OF_AXIS.items()}
_IN_THE_NAME = ("algorithm", "hash", "curve")


def axis_of(key: str) -> str:
    """What a cell or a row of results calls a config's key."""
    return _AXIS_OF_KEY.get(key, key)


def value_of(cell: Cell, key: str) -> object:
    """What a cell has for a config's key. Its hash and its curve are a part of its algorithm's name."""
    if key == "curve":
        return algorithm(cell.algorithm).curve(cell.key_bits)
    if key == "hash":
        entry = algorithm(cell.algorithm)
        return entry.hash(cell.key_bits) if entry.hashes_in(cell.operation) else None
    return getattr(cell, axis_of(key))


class _WrittenValues(Model):
    def values(self, key: str) -> list[Any]:
        """As written, without repeats. Empty if the key is left out."""
        written = getattr(self, key)
        return list(dict.fromkeys(written)) if written else []

    def selectors(self) -> Selectors:
        return selectors_of({key: self.values(key) for key in sorted(self.model_fields_set)})


def _keys() -> dict[str, Any]:
    described = {KEY_OF_AXIS[axis.name]: axis.metadata["about"] for axis in _DESCRIBED}
    described["curve"] = "The curve of ECDH or ECDSA."
    described["hash"] = "What HMAC, HKDF or PBKDF2 is built on, or what RSA or ECDSA signs with."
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
    common = {axis_of(key): tuple(values) for key, values in written.items() if key not in _IN_THE_NAME}
    selectors = []
    for name in written.get("algorithm") or [None]:
        for part in _meant_by(name, written.get("hash", ()), written.get("curve", ())):
            allowed = dict(common)
            for axis, values in (*part.items(), *(_fixed_by(name) if name else ())):
                _narrow(allowed, axis, values)
            selectors.append(Selector(allowed))
    # No selector at all would mean every cell to a table.
    return tuple(selectors) or (Selector({"algorithm": ()}),)


def _meant_by(
    name: Transformation | None, hashes: Sequence[str], curves: Sequence[str]
) -> Iterator[dict[str, Sequence[AxisValue]]]:
    """The catalogue's names, each with the key sizes and operations that have these hashes and curves."""
    if name and name.hash:
        if hashes and name.hash not in hashes:
            return
        hashes = [name.hash]
    if not hashes and not curves:
        yield {"algorithm": [name.algorithm]} if name else {}
        return
    names: dict[tuple[tuple[int, ...] | None, bool], list[AxisValue]] = {}
    for entry in algorithms().values():
        if name and not _is_kin(entry, algorithm(name.algorithm), bool(hashes), bool(curves)):
            continue
        sizes = tuple(
            bits
            for bits in entry.key_bits
            if (not hashes or entry.hash(bits) in hashes) and (not curves or entry.curve(bits) in curves)
        )
        if sizes:
            only_signatures = bool(hashes) and not entry.hashes_in("keygen")
            names.setdefault((sizes if entry.curves else None, only_signatures), []).append(entry.name)
    for (key_bits, only_signatures), alike in names.items():
        part: dict[str, Sequence[AxisValue]] = {"key_bits": key_bits} if key_bits else {}
        yield part | {"algorithm": alike} | ({"operation": SIGNATURE_OPERATIONS} if only_signatures else {})


def _is_kin(entry: Algorithm, named: Algorithm, any_hash: bool, any_curve: bool) -> bool:
    same_curves = entry.stem == named.stem or (any_curve and not named.runs_as)
    return entry.scheme == named.scheme and same_curves and (any_hash or not entry.variant_of)


def _fixed_by(name: Transformation) -> Iterator[tuple[str, Sequence[AxisValue]]]:
    if name.key_bits is not None:
        yield "key_bits", key_spellings(name.algorithm, name.key_bits)
    if name.mode is not None:
        yield "mode", [name.mode]
    if name.paddings:
        yield "padding", name.paddings
    if name.chunk_bytes:
        yield "chunk_bytes", [name.chunk_bytes]


def _narrow(allowed: dict[str, tuple[AxisValue, ...]], axis: str, values: Sequence[AxisValue]) -> None:
    allowed[axis] = tuple(value for value in values if value in allowed.get(axis, values))
