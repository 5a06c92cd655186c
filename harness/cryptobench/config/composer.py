"""PyYAML's composer, stopped early where a file is too large or too deep."""

from collections.abc import Iterator
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.resolver import BaseResolver

MAX_VALUES = 250_000
MAX_DEPTH = 20

# libyaml reads a megabyte within a second. PyYAML's wheels have it; a build from source may not.
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class RefusedYamlError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def check_limits(values: int, depth: int, line: int) -> None:
    if values > MAX_VALUES:
        raise RefusedYamlError(
            line, f"over the limit of {MAX_VALUES:,} values, counted with aliases expanded"
        )
    if depth > MAX_DEPTH:
        raise RefusedYamlError(line, f"this is nested deeper than the limit of {MAX_DEPTH} levels")


class LimitedComposer(Composer, BaseResolver):
    """It takes libyaml's events. libyaml's own composer has no hook, and deep nesting crashes it."""

    def __init__(self, text: str) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        parser = LOADER(text)
        self.check_event, self.peek_event, self.get_event = (
            parser.check_event,
            parser.peek_event,
            parser.get_event,
        )
        self.anchored: set[yaml.Node] = set()
        self._values = 0
        self._depth = 0

    def documents(self) -> Iterator[Any]:
        while self.check_node():
            yield self.get_node()

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> Any:  # noqa: ANN401 - as in PyYAML
        event = self.peek_event()
        anchor, line = event.anchor, event.start_mark.line + 1
        self._values += 1
        check_limits(self._values, self._depth, line)
        if isinstance(event, yaml.AliasEvent):
            if anchor not in self.anchors:
                raise RefusedYamlError(
                    line, f"the alias *{anchor} has no complete anchor &{anchor} before it"
                )
            return super().compose_node(parent, index)

        # An anchor counts once its value is complete. So it can be defined again, and cannot hold itself.
        event.anchor = None
        self._depth += 1
        node: Any = super().compose_node(parent, index)
        self._depth -= 1
        if anchor:
            self.anchors[anchor] = node
            self.anchored.add(node)
        return node
