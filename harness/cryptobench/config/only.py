"""`--only AXIS=V1,V2`: keeping a part of a study."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import ValidationError

from cryptobench.config import spelling, units
from cryptobench.config.axes import Axes, axis_key, value_of
from cryptobench.errors import ConfigError
from cryptobench.study.selector import Matcher
from cryptobench.study.study import PlannedCell
from cryptobench.study.units import format_size
from cryptobench.text import printable

_NAMES = ("study", "benchmark")
_AXIS = spelling.Vocabulary("axis", {**axis_key.aliases, "curve": "", "hash": ""})

_Test = Callable[[PlannedCell], bool]


def keep_only(cells: Sequence[PlannedCell], options: Sequence[str]) -> list[PlannedCell]:
    """Options for one axis add to each other; a cell must satisfy every axis."""
    tests: dict[str, list[tuple[str, _Test]]] = {}
    faults = []
    for option in options:
        name, equals, text = option.partition("=")
        try:
            if not equals or not text.strip(", "):
                raise ValueError("write AXIS=V1,V2, such as library=openssl,boringssl")
            axis = _AXIS(name)
            test = _name_test(axis, text, cells) if axis in _NAMES else _axis_test(axis, text)
            tests.setdefault(axis, []).append((option, test))
        except ValidationError as error:
            faults += [f"--only {option}: {spelling.explain(e['ctx']['error'])}" for e in error.errors()]
        except ValueError as error:
            faults.append(f"--only {option}: {spelling.explain(error)}")
    kept = list(cells)
    for axis, alternatives in tests.items():
        if matching := [planned for planned in kept if any(test(planned) for _, test in alternatives)]:
            kept = matching
        elif kept:
            among = (
                "the study's cells" if len(kept) == len(cells) else "the cells that the other filters leave"
            )
            faults.append(f"--only {alternatives[0][0]}: matches none of {among}, {_on_offer(axis, kept)}")
    if faults:
        raise ConfigError("\n".join(map(printable, faults)))
    return kept


def _axis_test(axis: str, text: str) -> _Test:
    values = text.strip().removeprefix("[").removesuffix("]").split(",")
    if axis in units.AXES_OF_LARGE_NUMBERS:
        for left, right in itertools.pairwise(values):
            if units.looks_like_one_number(left.strip(), right, in_spaced_list=False):
                raise ValueError(units.comma_advice(left.strip(), right))
    written = Axes.model_validate({axis: [value.strip() for value in values if value.strip()]})
    matches = Matcher(written.selectors())
    return lambda planned: matches(planned.cell)


def _name_test(axis: str, text: str, cells: Sequence[PlannedCell]) -> _Test:
    names = dict.fromkeys(getattr(planned, axis) for planned in cells)
    wanted: set[str] = set()
    for value in [text] if text in names else filter(None, map(str.strip, text.split(","))):
        same = [value] if value in names else [name for name in names if name.casefold() == value.casefold()]
        if not same and names:
            raise spelling.UnknownNameError(axis, value, spelling.by_fold(names))
        wanted.update(same)
    return lambda planned: getattr(planned, axis) in wanted


def _on_offer(axis: str, cells: Sequence[PlannedCell]) -> str:
    found: set[Any] = {getattr(p, axis) if axis in _NAMES else value_of(p.cell, axis) for p in cells}
    values = sorted(found - {None})
    if not values:
        return f"which have no {axis}"
    shown = [format_size(value) if axis == "size" else str(value) for value in values[:30]]
    return f"which have {', '.join(shown)}{', ...' if len(values) > len(shown) else ''}"
