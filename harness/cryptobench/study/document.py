"""YAML as a tree that knows its lines. Every scalar stays text, so `off` and `0123` keep their meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from cryptobench.study.faults import Faults, KeyPath

MAX_VALUES = 250_000
MAX_DEPTH = 20

# libyaml reads a megabyte within a second. PyYAML's wheels have it; a build from source may not.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_PLAIN_TAGS = (
    None,
    "!",
    *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "seq", "map")),
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


@dataclass(slots=True)
class Node:
    line: int
    value: "str | list[Node] | dict[str, Node] | None"
    weight: int = 1
    """How many values it holds once aliases are expanded."""
    height: int = 0
    glued: bool = False
    """In a list, nothing but a comma stands between it and the value before."""
    has_anchor: bool = False
    """On it or within it."""

    def plain(self) -> object:
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value

    def find(self, path: KeyPath) -> "Node":
        """The node at `path`, or the last one on the way that exists."""
        node = self
        for key in path:
            if isinstance(node.value, dict) and isinstance(key, str):
                node = node.value.get(key, node)
            elif isinstance(node.value, list) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
        return node


@dataclass(frozen=True)
class Document:
    file: str
    root: Node
    faults: Faults

    def fault(self, path: KeyPath, cause: str) -> None:
        self.faults.add(self.file, self.root.find(path).line, path, cause)


class _RefusedError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


class _Builder:
    def __init__(self, file: str, events: Iterator[Any], faults: Faults) -> None:
        self._file, self._events, self._faults = file, events, faults
        self._anchors: dict[str, Node] = {}
        self._values = 0

    def root(self) -> Node:
        root = Node(1, None)
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), ())
                if root.value is None:
                    root = node
                elif node.value is not None:
                    raise _RefusedError(node.line, "a second document starts here; remove the --- above it")
        return root

    def _node(self, event: Any, path: KeyPath) -> Node:  # noqa: ANN401 - libyaml's events have no stubs
        line = event.start_mark.line + 1
        before = self._values
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line, path)
        self._count(1, len(path), line)
        if event.tag not in _PLAIN_TAGS:
            self._faults.add(self._file, line, path, f"the tag {event.tag} has no meaning here; remove it")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, None if not event.style and event.value in _NULLS else event.value)
        else:
            children: list[Node] = []
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Node(line, self._list(path, children) if is_list else self._mapping(path, children))
            node.weight = self._values - before
            node.height = 1 + max((child.height for child in children), default=0)
            node.has_anchor = any(child.has_anchor for child in children)
        if event.anchor:
            node.has_anchor = True
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, line: int, path: KeyPath) -> Node:
        target = self._anchors.get(anchor)
        if target is None:
            raise _RefusedError(line, f"the alias *{anchor} has no complete anchor &{anchor} before it")
        self._count(target.weight, len(path) + target.height, line)
        return Node(line, target.value, target.weight, target.height)

    def _count(self, values: int, depth: int, line: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _RefusedError(
                line, f"over the limit of {MAX_VALUES:,} values, counted with aliases expanded"
            )
        if depth > MAX_DEPTH:
            raise _RefusedError(line, f"this is nested deeper than the limit of {MAX_DEPTH} levels")

    def _list(self, path: KeyPath, items: list[Node]) -> list[Node]:
        end = -2
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            item = self._node(event, (*path, len(items)))
            item.glued = event.start_mark.index == end + 1
            end = event.end_mark.index
            items.append(item)
        return items

    def _mapping(self, path: KeyPath, children: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._node(event, (*path, ""))
            if not isinstance(key.value, str):
                raise _RefusedError(key.line, "a key must be plain text")
            name = key.value.strip()
            value = self._node(next(self._events), (*path, name))
            children.append(value)
            if name == "<<":
                for source in value.value if isinstance(value.value, list) else [value]:
                    if not isinstance(source.value, dict):
                        raise _RefusedError(key.line, "<< takes a mapping, or a list of them")
                    merged.update({k: v for k, v in source.value.items() if k not in merged})
            elif name in own:
                cause = f"duplicate key, first on line {own[name].line}; keep one, or write a list"
                self._faults.add(self._file, key.line, (*path, name), cause)
            else:
                value.line = key.line
                own[name] = value
        return merged | own


def read_document(file: str, text: str, faults: Faults) -> Document | None:
    """None if the text cannot be read as YAML. `faults` then says why."""
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        faults.add(file, line, (), f"the control character U+{ord(control[0]):04X}; remove it")
        return None
    try:
        events = yaml.parse(text, _LOADER)
        return Document(file, _Builder(file, events, faults).root(), faults)
    except _RefusedError as refusal:
        faults.add(file, refusal.line, (), refusal.cause)
    except yaml.MarkedYAMLError as error:
        _report_syntax(file, text, error, faults)
    return None


def _report_syntax(file: str, text: str, error: yaml.MarkedYAMLError, faults: Faults) -> None:
    """A parser stops at its first fault, and names a stray tab only by what it broke."""
    lines = text.rstrip("\n").split("\n")
    before = len(faults)
    for number, line in enumerate(lines, start=1):
        if re.match(r"[ -]*\t", line):
            faults.add(file, number, (), "a tab in the indentation; YAML indents with spaces")
    if len(faults) == before:
        number = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
        context = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
        advice = "check the indentation, and quote text that holds ': ' or starts with a symbol"
        faults.add(file, number, (), f"not valid YAML: {error.problem}{context}; {advice}")
