"""The libraries that a config may name: the catalogue's, and while a study is being read, its own."""

import contextlib
from collections.abc import Iterator, Mapping
from contextvars import ContextVar

from cryptobench.config import spelling
from cryptobench.study.libraries import Library, libraries

# Pydantic's validators are made once, so the study that is being read reaches them by the context.
_in_scope: ContextVar[tuple[Mapping[str, Library], spelling.Vocabulary]] = ContextVar("libraries")


@contextlib.contextmanager
def also_knowing(own: Mapping[str, Library]) -> Iterator[None]:
    records = {**libraries(), **own}
    aliases = {name: " ".join(record.aliases) for name, record in records.items()}
    token = _in_scope.set((records, spelling.Vocabulary("library", aliases)))
    try:
        yield
    finally:
        _in_scope.reset(token)


def read_library(text: str) -> str:
    _, vocabulary = _in_scope.get((libraries(), spelling.library))
    return vocabulary(text)


def known_libraries() -> Mapping[str, Library]:
    records, _ = _in_scope.get((libraries(), spelling.library))
    return records


def java_libraries() -> list[str]:
    return [name for name, record in known_libraries().items() if record.runtime == "java"]
