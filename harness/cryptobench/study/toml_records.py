"""A TOML file whose tables are the records of a frozen dataclass."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def read_records(path: Path, record: Callable[..., T]) -> dict[str, T]:
    """By the table's name, which is also the record's `name`."""
    records = {}
    for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
        records[name] = record(name=name, **values)
    return records
