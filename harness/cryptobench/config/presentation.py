"""The tables and claims of a config's files, checked against its cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from cryptobench.config.claim import ClaimBlock
from cryptobench.config.document import ParsedYaml
from cryptobench.config.faults import KeyPath
from cryptobench.config.files import ConfigFile
from cryptobench.config.table import TableBlock
from cryptobench.config.validate import M, validate
from cryptobench.study.claim import Claim
from cryptobench.study.presentation import Declared, Presentation, S, claimed_columns
from cryptobench.study.selector import Matcher, Scoped
from cryptobench.study.study import PlannedCell
from cryptobench.study.table import TableLayout

MAX_DECLARATIONS = 200


@dataclass(frozen=True, slots=True)
class NamedCell:
    """A planned cell with its axes beside its names, as a row of results has them."""

    planned: PlannedCell

    @property
    def algorithm(self) -> str:
        return self.planned.cell.algorithm

    def __getattr__(self, name: str) -> object:
        return getattr(self.planned if name in ("study", "benchmark") else self.planned.cell, name)


def read_presentation(files: Sequence[ConfigFile], cells: Sequence[PlannedCell] | None) -> Presentation:
    """With `cells`, a table or claim that picks none of them is a fault."""
    tables: list[Declared[TableLayout]] = []
    claims: list[Declared[Claim]] = []
    claimed: list[object] = []
    for file in files:
        entries = file.entries("tables") + file.entries("claims")
        if not entries:
            continue
        if len(entries) + len(tables) + len(claims) > MAX_DECLARATIONS:
            file.document.fault(entries[0][:1], f"over the limit of {MAX_DECLARATIONS} tables and claims")
            break
        scope = tuple(other.name for other in files if other is file or other.is_included_by(file))
        own = None if cells is None else [NamedCell(planned) for planned in cells if planned.study in scope]
        names: set[str] = set()
        for path in file.entries("tables"):
            if table := _validated(TableBlock, file, path):
                if table.name in names:
                    file.document.fault((*path, "name"), f'duplicate name "{table.name}"')
                names.add(table.name)
                tables.append(_declared(table.settled(), file, path, scope, own))
        for path in file.entries("claims"):
            if claim := _validated(ClaimBlock, file, path):
                claims.append(_declared(claim.settled(), file, path, scope, own))
                claimed += claims[-1].spec.pick(own or ())
    citations = {file.name: file.config.citation for file in files if file.config.citation}
    return Presentation(tables, claims, citations, claimed_columns(claimed))


def _validated(model: type[M], file: ConfigFile, path: KeyPath) -> M | None:
    return validate(model, file.document.root.find(path).as_data(), file.document, path, salvage=False)


def _declared(
    spec: S, file: ConfigFile, path: KeyPath, scope: tuple[str, ...], cells: Sequence[NamedCell] | None
) -> Declared[S]:
    count = 0 if cells is None else _count(spec, cells, file.document, path)
    return Declared(spec, file.name, scope, count)


def _count(spec: Scoped, cells: Sequence[NamedCell], document: ParsedYaml, path: KeyPath) -> int:
    covered = spec.pick(cells)
    if not covered:
        document.fault((*path, "where"), "picks none of the study's cells")
    elif isinstance(spec, Claim):
        for number, side in enumerate(spec.sides(), start=1):
            if not any(map(Matcher(side), covered)):
                document.fault(path, f"entry {number} of its test picks none of the cells that it is about")
        covered = spec.tested(covered)
    return len(covered)
