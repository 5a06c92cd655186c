"""YAML as a tree that knows its lines. Every scalar stays text, so `off` and `0123` keep their meaning."""

import re
from dataclasses import dataclass

import yaml

from cryptobench.config.composer import LOADER, LimitedComposer, RefusedYamlError, check_limits
from cryptobench.config.faults import Faults, KeyPath
from cryptobench.config.text import with_plain_spaces

_PATH_KEYS = ("input", "include")
_NAME_KEYS = ("name", "study", "benchmark")
_NULLS = ("", "~", "null", "Null", "NULL")
_USUAL_TAGS = [f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "seq", "map")]
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


@dataclass(slots=True)
class Node:
    line: int
    value: "str | list[Node] | dict[str, Node] | None"
    glued: bool = False
    """In a list, nothing but a comma stands between it and the value before."""
    has_anchor: bool = False
    """On it or within it."""

    def as_data(self) -> object:
        if isinstance(self.value, list):
            return [item.as_data() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.as_data() for key, item in self.value.items()}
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
class ParsedYaml:
    file: str
    root: Node
    value_count: int
    """With aliases expanded."""
    faults: Faults

    def fault(self, path: KeyPath, cause: str) -> None:
        self.faults.add(self.file, self.root.find(path).line, path, cause)


class _Walk:
    """Copies PyYAML's nodes into ours, with aliases expanded and merges done."""

    def __init__(self, file: str, text: str, faults: Faults) -> None:
        self._file, self._text, self._faults = file, text, faults
        self._composer = LimitedComposer(with_plain_spaces(text))
        self._visited_anchors: set[yaml.Node] = set()
        self._expansions: dict[tuple[yaml.Node, str, int], tuple[Node, int]] = {}
        self._values = 0

    def document(self) -> ParsedYaml:
        root = Node(1, None)
        for composed in self._composer.documents():
            node = self._node(composed, (), in_alias=False)
            if root.value is None:
                root = node
            elif node.value is not None:
                raise RefusedYamlError(node.line, "a second document starts here; remove the --- above it")
        return ParsedYaml(self._file, root, self._values, self._faults)

    def _node(self, composed: yaml.Node, path: KeyPath, *, in_alias: bool) -> Node:
        if composed in self._visited_anchors:
            return self._alias(composed, path)
        return self._copy(composed, path, in_alias=in_alias)

    def _alias(self, composed: yaml.Node, path: KeyPath) -> Node:
        """Thousands of benchmarks may share an anchor, so it is expanded once for each key and depth."""
        place = (composed, _innermost_key(path), len(path))
        before = self._values
        if place not in self._expansions:
            node = self._copy(composed, path, in_alias=True)
            self._expansions[place] = (node, self._values - before)
        node, count = self._expansions[place]
        self._values = before + count
        check_limits(self._values, len(path), node.line)
        return Node(node.line, node.value)

    def _copy(self, composed: yaml.Node, path: KeyPath, *, in_alias: bool) -> Node:
        """Faults within an alias were reported at its anchor."""
        node = Node(composed.start_mark.line + 1, None)
        self._values += 1
        check_limits(self._values, len(path), node.line)
        anchors_before = len(self._visited_anchors)
        if composed in self._composer.anchored:
            self._visited_anchors.add(composed)
        if composed.tag not in _USUAL_TAGS and not in_alias:
            self._faults.add(
                self._file, node.line, path, f"the tag {composed.tag} has no meaning here; remove it"
            )

        if isinstance(composed, yaml.ScalarNode):
            node.value = self._scalar(composed, path)
        elif isinstance(composed, yaml.SequenceNode):
            node.value = self._list(composed, path, in_alias=in_alias)
        else:
            node.value = self._mapping(composed, path, in_alias=in_alias)
        node.has_anchor = len(self._visited_anchors) > anchors_before
        return node

    def _scalar(self, composed: yaml.ScalarNode, path: KeyPath) -> str | None:
        """No-break spaces were parsed as plain ones. Paths and quoted values get them back."""
        value: str = composed.value
        if not composed.style and value in _NULLS:
            return None
        if " " not in value:
            return value
        key = _innermost_key(path)
        # History is keyed on names, so a name must not change with the way in which it was pasted.
        if not key or key in _NAME_KEYS:
            return value
        source = self._text[composed.start_mark.index : composed.end_mark.index]
        if source.isascii():
            return value
        if composed.style in ("'", '"'):
            # The source begins with any anchor or tag. Further lines may be indented by no-break spaces.
            quoted = re.sub(r"\n[^\S\n]+", "\n ", source[source.index(composed.style) :])
            return str(yaml.load(quoted, LOADER))
        typed = source[-len(value) :]
        return typed if key in _PATH_KEYS and with_plain_spaces(typed) == value else value

    def _list(self, composed: yaml.Node, path: KeyPath, *, in_alias: bool) -> list[Node]:
        items: list[Node] = []
        after_comma = None
        for child in composed.value:
            item = self._node(child, (*path, len(items)), in_alias=in_alias)
            item.glued = child.start_mark.index == after_comma
            after_comma = child.end_mark.index + 1
            items.append(item)
        return items

    def _mapping(self, composed: yaml.Node, path: KeyPath, *, in_alias: bool) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for composed_key, composed_value in composed.value:
            key = self._node(composed_key, (*path, ""), in_alias=in_alias)
            if not isinstance(key.value, str):
                raise RefusedYamlError(key.line, "a key must be plain text")
            name = key.value.strip()
            value = self._node(composed_value, (*path, name), in_alias=in_alias)
            if name == "<<":
                _merge(value, merged, key.line)
            elif name not in own:
                value.line = key.line
                own[name] = value
            elif not in_alias:
                cause = f"duplicate key, first on line {own[name].line}; keep one, or write a list"
                self._faults.add(self._file, key.line, (*path, name), cause)
        return merged | own


def _innermost_key(path: KeyPath) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def _merge(value: Node, merged: dict[str, Node], line: int) -> None:
    """The first mapping that has a key wins."""
    for source in value.value if isinstance(value.value, list) else [value]:
        if not isinstance(source.value, dict):
            raise RefusedYamlError(line, "<< takes a mapping, or a list of them")
        for name, node in source.value.items():
            merged.setdefault(name, node)


def read_document(file: str, text: str, faults: Faults) -> ParsedYaml | None:
    """None if the text cannot be read as YAML. `faults` then says why."""
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        faults.add(file, line, (), f"the control character U+{ord(control[0]):04X}; remove it")
        return None
    try:
        return _Walk(file, text, faults).document()
    except RefusedYamlError as refusal:
        faults.add(file, refusal.line, (), refusal.cause)
    except yaml.MarkedYAMLError as error:
        _report_syntax(file, with_plain_spaces(text), error, faults)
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
