"""A study's declared tables, claims and citations, and the JSON in which the store keeps them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from cryptobench.study.claim import Claim
from cryptobench.study.document import Document
from cryptobench.study.faults import KeyPath
from cryptobench.study.files import ConfigFile
from cryptobench.study.selector import Matcher, Scoped
from cryptobench.study.study import PlannedCell
from cryptobench.study.table import Table
from cryptobench.study.validate import validate

S = TypeVar("S", bound=Scoped)

MAX_DECLARATIONS = 200


@dataclass(frozen=True)
class Declared(Generic[S]):
    spec: S
    study: str
    scope: tuple[str, ...]
    """The studies whose cells it may use: its own, and those that its file includes."""
    cells: int
    """How many cells it covers in the whole study, before any --only."""


@dataclass(frozen=True)
class Presentation:
    tables: Sequence[Declared[Table]] = ()
    claims: Sequence[Declared[Claim]] = ()
    citations: Mapping[str, str] = field(default_factory=dict)
    """By study."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)

        def declared(key: str, model: type[S]) -> list[Declared[S]]:
            return [
                Declared(
                    model.model_validate(entry["spec"]), entry["study"], tuple(entry["scope"]), entry["cells"]
                )
                for entry in stored.get(key, ())
            ]

        return cls(declared("tables", Table), declared("claims", Claim), stored.get("citations", {}))


@dataclass(frozen=True, slots=True)
class _Flat:
    """A planned cell with its axes beside its names, as a row of results has them."""

    planned: PlannedCell

    @property
    def algorithm(self) -> str:
        return self.planned.cell.algorithm

    def __getattr__(self, name: str) -> object:
        return getattr(self.planned if name in ("study", "benchmark") else self.planned.cell, name)


def presentation_json(files: Sequence[ConfigFile], cells: Sequence[PlannedCell] | None) -> str:
    """Each declaration is kept as written. With `cells`, one that picks none of them is a fault."""
    stored: dict[str, list[object]] = {"tables": [], "claims": []}
    models: dict[str, type[Scoped]] = {"tables": Table, "claims": Claim}
    for file in files:
        entries = [path for key in models for path in file.entries(key)]
        if not entries:
            continue
        if len(entries) + sum(map(len, stored.values())) > MAX_DECLARATIONS:
            file.document.fault(entries[0][:1], f"over the limit of {MAX_DECLARATIONS} tables and claims")
            break
        scope = [f.name for f in files if f is file or any(config is file.config for config in f.includers)]
        own = [_Flat(planned) for planned in cells or () if planned.study in scope]
        names: set[str] = set()
        for path in entries:
            key, written = str(path[0]), file.document.root.find(path).plain()
            spec = validate(models[key], written, file.document, path, salvage=False)
            if isinstance(spec, Table):
                if spec.name in names:
                    file.document.fault((*path, "name"), f'duplicate name "{spec.name}"')
                names.add(spec.name)
            if spec and cells is not None:
                count = _count(spec, own, file.document, path)
                stored[key].append({"spec": written, "study": file.name, "scope": scope, "cells": count})
    citations = {file.name: file.config.citation for file in files if file.config.citation}
    return json.dumps({**stored, "citations": citations})


def _count(spec: Scoped, cells: Sequence[_Flat], document: Document, path: KeyPath) -> int:
    covered = spec.pick(cells)
    if not covered:
        document.fault((*path, "where"), "picks none of the study's cells")
    elif isinstance(spec, Claim):
        for number, side in enumerate(spec.sides(), start=1):
            if not any(map(Matcher(side), covered)):
                document.fault(path, f"entry {number} of its test picks none of the cells that it is about")
        covered = spec.tested(covered)
    return len(covered)
