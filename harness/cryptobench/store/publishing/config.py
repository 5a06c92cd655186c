"""The keys of a config that may be published. A config is written anew from them, so comments stay behind."""

import re
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, ClassVar

import yaml

from cryptobench.config.axes import KEY_OF_AXIS
from cryptobench.config.document import read_document
from cryptobench.config.faults import Faults
from cryptobench.config.spelling import fold
from cryptobench.payload.artifact import ABIS
from cryptobench.store.publishing.scrubbing import Scrubber

_METHOD_KEYS = (
    "until", "precision", "max_time", "repeats", "pause", "windows", "window", "rest", "cold", "energy",
    "energy_sources", "energy_window", "energy_repeats", "cool_to", "cool_timeout", "min_battery_level",
    "max_battery", "processes", "share_processes",
)  # fmt: skip
_CONTROL_KEYS = ("airplane_mode", "screen", "stay_awake", "fixed_performance", "perf_counters")
_DEVICE_KEYS = ("devices", "names", "adb_servers", "power")
# A macro or a path can hold anything. These choose an optimisation, a CPU or a language.
_FIT_FLAG = re.compile(r"-O\w{0,4}|-g\d?|-[fm][a-z][a-z0-9.-]*|-(?:march|mcpu|mtune|mfpu|std)=[a-z0-9.+-]+")

Config = dict[str, Any]
_Rule = Callable[[Any], Any]
"""Gives what is published of a value, or None."""


class _AsTyped(yaml.SafeDumper):
    """A config's values are all read as text, so `128` and `on` need no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


def read_configs(sources: Mapping[str, str]) -> dict[str, Config]:
    """With aliases and merges resolved."""
    documents = {name: read_document(name, text, Faults()) for name, text in sources.items()}
    trees = {name: document.root.as_data() for name, document in documents.items() if document}
    return {name: tree for name, tree in trees.items() if isinstance(tree, dict)}


def named_devices(configs: Iterable[Config]) -> set[str]:
    """The serials and servers, also of phones that took no part."""
    values = [config.get(key) or () for config in configs for key in _DEVICE_KEYS]
    return {name for value in values for name in ([value] if isinstance(value, str) else value) if name}


def fit_flags(flags: str) -> str:
    try:
        return " ".join(filter(_FIT_FLAG.fullmatch, shlex.split(flags)))
    except ValueError:
        return ""


def published_configs(
    configs: Mapping[str, Config], measured: Collection[str], scrubber: Scrubber
) -> dict[str, str]:
    """Each file's text, by its name. A library stays if it was measured, or if the rest names it."""
    kept = {name: _block(_rules(scrubber))(config) or {} for name, config in configs.items()}
    used = set(map(fold, (*measured, *_libraries_named(list(kept.values())))))
    texts: dict[str, str] = {}
    for name, config in configs.items():
        libraries = {
            scrubber.text(library): _block(_library_rules(scrubber.text(library), scrubber))(entry)
            for library, entry in (config.get("libraries") or {}).items()
            if fold(scrubber.text(library)) in used or fold(library) in used
        }
        whole = kept[name] | ({"libraries": libraries} if libraries else {})
        new_name = scrubber.file_name(name)
        texts[f"{len(texts) + 1}-{new_name}" if new_name in texts else new_name] = yaml.dump(
            whole, Dumper=_AsTyped, sort_keys=False, allow_unicode=True, width=110, default_flow_style=None
        )
    return texts


def _rules(scrubber: Scrubber) -> dict[str, _Rule]:
    text, setting = _each(scrubber.text), _each(str)
    method = _block(dict.fromkeys(_METHOD_KEYS, setting))
    methods = {"method": method, "as_published": method}
    cell = dict.fromkeys((*KEY_OF_AXIS.values(), "curve", "hash"), setting)
    cell |= dict.fromkeys(("library", "function", "undo", "same_as", "study", "benchmark"), text)
    benchmark = {"name": text, "input": _each(scrubber.input_name), "exclude": _block(cell)}
    return methods | {
        "name": text,
        "citation": text,
        "include": _each(scrubber.file_name),
        "exclude": _block(cell),
        "controls": _block(dict.fromkeys(_CONTROL_KEYS, setting)),
        "benchmarks": _block(cell | benchmark | methods),
        # These are written for the report's readers.
        "tables": scrubber.texts_within,
        "claims": scrubber.texts_within,
    }


def _library_rules(name: str, scrubber: Scrubber) -> dict[str, _Rule]:
    def flags(value: str | list[str]) -> str | None:
        return fit_flags(value if isinstance(value, str) else " ".join(value)) or None

    return {
        "base": _each(str),
        "provider": _each(scrubber.text),
        "maven": _each(scrubber.version),
        "jar": _each(scrubber.file_name),
        "source": lambda _: f"{name}-source",
        "sources": lambda _: f"{name}-source/*.c",
        "link": lambda by_abi: {abi: f"{name}-{abi}.a" for abi in ABIS if abi in by_abi} or None,
        "cflags": flags,
    }


def _block(rules: Mapping[str, _Rule]) -> _Rule:
    """For a mapping, or a list of them."""

    def rule(value: object) -> object:
        if isinstance(value, list):
            return [rule(item) for item in value]
        if not isinstance(value, dict):
            return None
        kept = {key: rules[key](item) for key, item in value.items() if key in rules and item is not None}
        return {key: item for key, item in kept.items() if item is not None}

    return rule


def _each(change: Callable[[str], str]) -> _Rule:
    """For a text, or a list of them."""

    def rule(value: object) -> object:
        if isinstance(value, list):
            return [change(item) for item in value if isinstance(item, str)]
        return change(value) if isinstance(value, str) else None

    return rule


def _libraries_named(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for inner_key, item in value.items():
            yield from _libraries_named(item, inner_key)
    elif isinstance(value, list):
        for item in value:
            yield from _libraries_named(item, key)
    elif key == "library" and isinstance(value, str):
        yield value
