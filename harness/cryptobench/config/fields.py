"""The types of a config's values: how each is read from text, and how editors should check it."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    GetJsonSchemaHandler,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)
from pydantic_core import CoreSchema

from cryptobench.config import spelling, units
from cryptobench.config.function_names import function_name
from cryptobench.config.known_libraries import read_library
from cryptobench.config.transformation import Transformation, parse_transformation
from cryptobench.study.catalogue import algorithms
from cryptobench.study.passwords import MOST_MEMORY_BYTES
from cryptobench.study.units import format_size

T = TypeVar("T")

_SECTIONS = {
    "include", "devices", "names", "adb_servers", "controls", "method", "as_published", "exclude",
    "benchmarks", "tables", "claims", "power",
}  # fmt: skip
_CHUNK = 1000


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_sections(cls, data: object) -> object:
        """A section whose lines are all commented out is as good as absent."""
        if not isinstance(data, dict):
            return data
        empty = [key for key in _SECTIONS.intersection(data) if not data[key] and key in cls.model_fields]
        return {key: value for key, value in data.items() if key not in empty} if empty else data


def reader(parse: Callable[[str], object]) -> PlainValidator:
    def read(value: object) -> object:
        if value is None:
            raise ValueError("has no value; give one, or leave the key out")
        if isinstance(value, list | dict):
            kind = "a list" if isinstance(value, list) else "a mapping; quote text that holds ': '"
            raise ValueError(f"takes one value, not {kind}")
        return parse(str(value))

    return PlainValidator(read)


def suggest(names: Iterable[object], *kinds: str) -> WithJsonSchema:
    """Editors offer `names`, and allow the other spellings."""
    return WithJsonSchema({"anyOf": [{"enum": list(names)}, {"type": ["string", *kinds]}]})


def _listed(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    if value == []:
        raise ValueError("the list is empty; give at least one value")
    if not isinstance(value, list | tuple):
        return validate([value])
    # An error takes far more time and memory than a value, so a long list is given up at its first bad part.
    items: list[object] = []
    for start in range(0, len(value), _CHUNK):
        try:
            items += validate(value[start : start + _CHUNK])
        except ValidationError:
            return validate(value[: start + _CHUNK])  # raises again, with the items' true positions
    return tuple(items)


class _OneOrListSchema:
    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        array = handler(schema)
        return {"anyOf": [array["items"], array]}


def _text(text: str, longest: int = 200) -> str:
    if not text.strip() or len(text) > longest:
        raise ValueError(f"must have 1 to {longest} characters")
    if re.search("[\0\ud800-\udfff]", text):
        raise ValueError("holds an escape that is not a character of text")
    return text.strip()


def count_from_one(text: str) -> int:
    if (count := units.parse_count(text)) < 1:
        raise ValueError("must be at least 1")
    return count


def _mode(text: str) -> str:
    if spelling.fold(text) == "cmac":
        raise ValueError("CMAC is a MAC, not a cipher's mode; write `algorithm: AES-CMAC`")
    return spelling.mode(text)


def _aad_bytes(text: str) -> int:
    size = 0 if re.fullmatch(r"0+\s*(b|bytes)?", text.strip().lower()) else units.parse_size(text)
    if size > 2**16:
        raise ValueError(f'"{text}" is over the limit of 64 KiB for associated data')
    return size


def memory_bytes(text: str) -> int:
    size = units.size_in_bytes(text)
    if text.strip().isdigit() and size < 1 << 20:
        raise ValueError(f'"{text}" needs a unit: libraries count in bytes or in KiB. Write 19 MiB, say')
    if size > MOST_MEMORY_BYTES:
        raise ValueError(
            f'"{text}" is over the limit of {format_size(MOST_MEMORY_BYTES)} for a password hash'
        )
    return units.parse_size(text)


def positive_duration(text: str) -> float:
    if (seconds := units.parse_duration(text)) < 0.001:
        raise ValueError("must be at least 1 ms")
    return seconds


SCALAR = WithJsonSchema({"type": ["string", "number"]})
_WHOLE = WithJsonSchema({"type": ["integer", "string"]})
SWITCH = (reader(spelling.is_on), suggest((True, False)))

Many = Annotated[tuple[T, ...], WrapValidator(_listed), _OneOrListSchema()]

Text = Annotated[str, reader(_text), SCALAR]
FilePath = Annotated[str, reader(lambda text: _text(text, 4000)), SCALAR]
Prose = Annotated[str, reader(lambda text: spelling.prose(_text(text, 2000))), SCALAR]
Switch = Annotated[bool, *SWITCH]
Count = Annotated[int, reader(count_from_one), _WHOLE]
Duration = Annotated[float, reader(units.parse_duration), SCALAR]
PositiveDuration = Annotated[float, reader(positive_duration), SCALAR]

Size = Annotated[int, reader(units.parse_size), SCALAR]
FunctionName = Annotated[str, reader(function_name), SCALAR]
Operation = Annotated[str, reader(spelling.operation), suggest(spelling.operation.names)]
EnergySourceName = Annotated[str, reader(spelling.energy_source), suggest(spelling.energy_source.names)]
MetricName = Annotated[str, reader(spelling.metric), suggest(spelling.metric.names)]
UnitName = Annotated[str, reader(spelling.unit), suggest(spelling.unit.names)]
SizeUnit = Annotated[str | None, reader(spelling.size_unit), suggest(spelling.size_unit.names)]

_PLAIN_NAMES = [name for name, entry in algorithms().items() if not entry.variant_of]
_WITH_OWN_SPELLING: dict[str, object] = {
    "library": Annotated[str, reader(read_library), suggest(spelling.library.names)],
    "algorithm": Annotated[Transformation, reader(parse_transformation), suggest(_PLAIN_NAMES)],
    "mode": Annotated[str, reader(_mode), suggest(spelling.mode.names)],
    "padding": Annotated[str, reader(spelling.padding), suggest(spelling.padding.names)],
    "key_bits": Annotated[int, reader(spelling.key_bits), _WHOLE],
    "curve": Annotated[str, reader(spelling.curve), suggest(spelling.curve.names)],
    "hash": Annotated[str, reader(spelling.inner_hash), suggest(spelling.inner_hash.names)],
    "aad_bytes": Annotated[int, reader(_aad_bytes), _WHOLE],
    "memory": Annotated[int, reader(memory_bytes), SCALAR],
    "operation": Operation,
    "function": FunctionName,
    "accel": Annotated[str, reader(spelling.accel), suggest(spelling.accel.names, "boolean")],
    "core": Annotated[str, reader(spelling.core), suggest(spelling.cores.names, "integer")],
}


def type_of_axis(key: str, axis: str) -> object:
    """An axis with no spelling of its own is a size if its name says so, and otherwise a count."""
    return _WITH_OWN_SPELLING.get(key, Size if axis.endswith("_bytes") else Count)
