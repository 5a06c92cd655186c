"""One benchmark of a config, read, checked and turned into cells."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from cryptobench.config import rules, units
from cryptobench.config.axes import settle_selectors
from cryptobench.config.document import Node, ParsedYaml
from cryptobench.config.faults import KeyPath
from cryptobench.config.inputs import read_inputs
from cryptobench.config.matrix import Block, blocks
from cryptobench.config.models import Benchmark
from cryptobench.config.validate import validate
from cryptobench.study.cell import Cell
from cryptobench.study.selector import Matcher

MAX_CELLS = 100_000


@dataclass(frozen=True)
class Matrix:
    """A benchmark whose cells are counted but not yet built."""

    benchmark: Benchmark
    blocks: list[Block]
    count: int
    document: ParsedYaml
    path: KeyPath
    is_whole: bool
    """False if some of its values could not be read."""

    def cells(self) -> list[Cell]:
        """Those that `exclude` leaves. Anything wrong with them goes to the document's faults."""
        is_excluded = Matcher(settle_selectors(self.benchmark.exclude))
        cells: dict[Cell, None] = {}
        objections = dict.fromkeys(rules.objections_to_benchmark(self.benchmark, self.blocks))
        for block in self.blocks:
            for cell in itertools.filterfalse(is_excluded, block.cells()):
                cells[cell] = None
                for objection in rules.objections_to_cell(cell):
                    objections[self._at_its_source(objection, block)] = None
        if not cells and not objections:
            objections[
                rules.Objection("exclude", "drops every cell, so the matrix is empty", is_absence=True)
            ] = None
        for key, cause, is_absence in objections:
            if self.is_whole or not is_absence:
                self.document.fault((*self.path, key), cause)
        return list(cells)

    def _at_its_source(self, objection: rules.Objection, block: Block) -> rules.Objection:
        if getattr(block.name, objection.key, None) is not None:
            return objection._replace(key="algorithm")
        if objection.key == "key_bits" and not self.benchmark.values("key_bits"):
            return objection._replace(key="algorithm")
        if objection.key == "size" and self.benchmark.input:
            return objection._replace(key="input")
        return objection


def read_matrix(
    document: ParsedYaml, path: KeyPath, folder: Path, room: int, rivals: tuple[str, ...] = ()
) -> Matrix | None:
    """`room` is how many more cells the study may have. Counting stops once it is used up.

    `rivals` replace the `library` axis.
    """
    before = len(document.faults)
    node = document.root.find(path)
    benchmark = validate(Benchmark, node.as_data(), document, path)
    if benchmark is None:
        return None
    if rivals:
        benchmark = benchmark.model_copy(update={"library": rivals})
    _check_commas(document, path, node)
    if any(not selector.model_fields_set for selector in benchmark.exclude):
        document.fault((*path, "exclude"), "an entry that names no axis would drop every cell")
    inputs = read_inputs(benchmark.input, folder, document, (*path, "input"))
    found, count = [], 0
    for block in blocks(benchmark, inputs):
        found.append(block)
        count += block.count()
        if count > room:
            break
    return Matrix(benchmark, found, count, document, path, is_whole=len(document.faults) == before)


def _check_commas(document: ParsedYaml, path: KeyPath, node: Node) -> None:
    """YAML reads `[1,5 MB]` as two sizes, which is rarely what was meant."""
    value = node.value
    if isinstance(value, dict):
        for key, child in value.items():
            _check_commas(document, (*path, key), child)
    elif isinstance(value, list) and path[-1] == "exclude":
        for index, child in enumerate(value):
            _check_commas(document, (*path, index), child)
    elif isinstance(value, list) and path[-1] in units.AXES_OF_LARGE_NUMBERS:
        spaced = not all(item.glued for item in value[1:])
        for index, (first, second) in enumerate(itertools.pairwise(value)):
            left, right = str(first.value), str(second.value)
            if second.glued and units.looks_like_one_number(left, right, in_spaced_list=spaced):
                document.fault((*path, index), units.comma_advice(left, right))
