"""Tables and claims of a run from a store of format 1, which kept them as the config wrote them.

They passed the rules of their day, so only their spelling is settled here. No rule or limit applies.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from cryptobench.config import spelling, units
from cryptobench.config.axes import axis_key, axis_of, selectors_of
from cryptobench.config.transformation import parse_transformation
from cryptobench.study.claim import Claim
from cryptobench.study.metrics import Workload, with_units
from cryptobench.study.presentation import Presentation, declarations
from cryptobench.study.selector import Selectors
from cryptobench.study.table import TableLayout, ValueLabel

_Written = Mapping[str, Any]
_Speller = Callable[[Any], Any]


def settled_presentation(text: str) -> str:
    """The JSON that `Presentation.from_json` reads."""
    stored = json.loads(text)
    for entry in (*stored.get("tables", ()), *stored.get("claims", ())):
        entry["spec"] = entry["written"]
    return Presentation(
        tables=declarations(stored.get("tables", ()), _table),
        claims=declarations(stored.get("claims", ()), _claim),
        citations=stored.get("citations", {}),
    ).to_json()


def _table(written: _Written) -> TableLayout:
    values = _spelled(written, _TABLE_KEYS)
    measures = with_units(values.pop("metric", ("time",)), values.pop("unit", ()))
    return TableLayout(**values, measures=measures)


def _claim(written: _Written) -> Claim:
    return Claim(**_spelled(written, _CLAIM_KEYS))


def _spelled(written: _Written, spellers: Mapping[str, _Speller]) -> dict[str, Any]:
    return {key: spellers[key](value) for key, value in written.items() if value not in (None, "")}


def _each(spell: _Speller) -> _Speller:
    """For a key that takes one value or a list."""

    def spell_each(written: object) -> tuple[Any, ...]:
        values = written if isinstance(written, list) else [written]
        return tuple(spell(value) for value in values)

    return spell_each


def _selectors(written: _Written | list[_Written]) -> Selectors:
    selectors: Selectors = ()
    for partial_cell in written if isinstance(written, list) else [written]:
        values = {key: _each(_AXIS_VALUES[key])(partial_cell[key]) for key in sorted(partial_cell)}
        selectors += selectors_of(values)
    return selectors


def _exclusions(written: _Written | list[_Written]) -> Selectors:
    """An empty `exclude` was read as absent."""
    return _selectors(written) if written else ()


def _labels(written: _Written) -> tuple[ValueLabel, ...]:
    labels = []
    for name, texts in written.items():
        key = axis_key(name)
        for spelled, text in texts.items():
            value = _AXIS_VALUES[key](spelled)
            labels.append(
                ValueLabel(axis_of(key), value.algorithm if key == "algorithm" else value, text.strip())
            )
    return tuple(labels)


def _workload(written: _Written) -> Workload:
    keys = {"repeats": _count, "size": _each(units.size_in_bytes), "operation": _each(spelling.operation)}
    return Workload(**_spelled(written, keys))


def _axis(text: str) -> str:
    return axis_of(axis_key(text))


def _count(text: str) -> int:
    return int(units.parse_number(text))


_AXIS_VALUES: dict[str, _Speller] = {
    "library": spelling.library,
    "algorithm": parse_transformation,
    "mode": spelling.mode,
    "padding": spelling.padding,
    "key_bits": spelling.key_bits,
    "curve": spelling.curve,
    "iterations": _count,
    "aad_bytes": units.size_in_bytes,
    "size": units.size_in_bytes,
    "operation": spelling.operation,
    "accel": spelling.accel,
    "core": spelling.core,
    "study": str.strip,
    "benchmark": str.strip,
}
_SHARED_KEYS: dict[str, _Speller] = {
    "where": _selectors,
    "exclude": _exclusions,
    "energy_source": spelling.energy_source,
}
_TABLE_KEYS: dict[str, _Speller] = _SHARED_KEYS | {
    "name": str.strip,
    "caption": spelling.prose,
    "rows": _each(_axis),
    "columns": _each(_axis),
    "split_by": _each(_axis),
    "metric": _each(spelling.metric),
    "unit": _each(spelling.unit),
    "size_unit": spelling.size_unit,
    "labels": _labels,
    "workload": _workload,
}
_CLAIM_KEYS: dict[str, _Speller] = _SHARED_KEYS | {
    "text": spelling.prose,
    "note": spelling.prose,
    "metric": spelling.metric,
    "abi": _each(spelling.abi),
    "needs": _selectors,
    "for_each": _each(_axis),
    "most": spelling.is_on,
    "effect_of": _axis,
    "best": _selectors,
    "worst": _selectors,
    "places": _count,
    "order": _each(_selectors),
    "ratio": _each(_selectors),
    "at_least": units.parse_number,
    "at_most": units.parse_number,
    "unaffected_by_heat": units.parse_percent,
}
