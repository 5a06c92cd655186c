"""A document checked against the models, with each of pydantic's errors as a fault on its line."""

import typing
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cryptobench.config import spelling
from cryptobench.config.document import ParsedYaml
from cryptobench.config.faults import KeyPath

M = TypeVar("M", bound=BaseModel)

_MEANT = {
    "keysize": "key_bits", "keylength": "key_bits", "bits": "key_bits", "cipher": "algorithm",
    "provider": "library", "lib": "library", "op": "operation", "aad": "aad_bytes", "file": "input",
    "sizebytes": "size", "datasize": "size", "filesize": "size", "timeout": "max_time",
}  # fmt: skip


def keys_of(model: type[BaseModel]) -> dict[str, Any]:
    """The type of each key, by the name that a config uses."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def validate(
    model: type[M], data: object, document: ParsedYaml, path: KeyPath, *, salvage: bool = True
) -> M | None:
    """The model. After faults, None, or with `salvage` what remains of it, so that checking can go on."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors(include_url=False, include_input=False)
    for found in errors:
        where = _as_written(data, found["loc"])
        document.fault((*path, *where), _cause(model, found))
    if not salvage:
        return None
    try:
        return model.model_validate(_without(data, [found["loc"] for found in errors]))
    except ValidationError:
        return None


def _as_written(data: object, location: KeyPath) -> KeyPath:
    """Without the index that a single value gets when it is read as a list of one."""
    path: list[str | int] = []
    for key in location:
        if key == "[key]":
            continue
        if isinstance(key, str):
            data = data.get(key) if isinstance(data, dict) else None
        elif isinstance(data, list):
            data = data[key]
        else:
            continue
        path.append(key)
    return tuple(path)


def _without(data: object, locations: list[KeyPath]) -> object:
    if not isinstance(data, dict):
        return data
    faulty = {location[:2] for location in locations}
    keys = {location[0] for location in locations if location}
    kept = {key: value for key, value in data.items() if key not in keys}
    for key, value in data.items():
        if key in keys and (key,) not in faulty and isinstance(value, list):
            items = [item for index, item in enumerate(value) if (key, index) not in faulty]
            kept.update({key: items} if items else {})
    return kept


def _cause(model: type[BaseModel], error: Mapping[str, Any]) -> str:
    match error["type"]:
        case "value_error":
            return spelling.explain(error["ctx"]["error"])
        case "extra_forbidden":
            *parents, key = error["loc"]
            return _unknown_key(key, model, parents)
        case "tuple_type":
            return "expected a list here"
        case "missing":
            return "is missing"
        case "model_type" | "dict_type":
            return "expected lines of `key: value` here"
        case _:
            return str(error["msg"])


def _unknown_key(key: str, model: type[BaseModel], parents: list[str | int]) -> str:
    for parent in parents:
        if isinstance(parent, str):
            model = _model_in(keys_of(model).get(parent)) or model
    keys = keys_of(model)
    if key not in keys and key in keys_of(_model_in(keys.get("method")) or model):
        return "unknown key here; it belongs under method"
    spellings = spelling.by_fold(keys) | {wrong: right for wrong, right in _MEANT.items() if right in keys}
    return spelling.UnknownNameError("key", key, spellings).with_advice()


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)
