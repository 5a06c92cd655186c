"""One benchmark of a config, read, checked and turned into cells."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cryptobench.config import functions, rules, unheeded, units
from cryptobench.config.document import Node, ParsedYaml
from cryptobench.config.exclusion import Exclusion
from cryptobench.config.faults import KeyPath
from cryptobench.config.inputs import read_inputs
from cryptobench.config.matrix import Block, blocks
from cryptobench.config.models import Benchmark
from cryptobench.config.validate import validate
from cryptobench.study.cell import Cell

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
    has_rivals: bool

    def cells(self) -> list[Cell]:
        """Those that `exclude` leaves. Anything wrong with them goes to the document's faults."""
        benchmark = self.benchmark
        exclusion = Exclusion(benchmark.exclude, benchmark.values("hash"), benchmark.values("curve"))
        cells: dict[Cell, None] = {}
        objections: dict[rules.Objection, None] = {}
        for block in self.blocks:
            for cell in itertools.filterfalse(exclusion.drops, block.cells()):
                if not block.is_offered:
                    objections[unheeded.lacks_operations(benchmark, block.name)] = None
                    break
                cells[cell] = None
                for objection in rules.objections_to_cell(cell):
                    objections[self._at_its_source(objection, block)] = None
        # A value that reaches no cell may only be the echo of another fault in that axis, or in the mode.
        faulty = {objection.key for objection in objections}
        faulty |= {"padding", "aad_bytes"} if "mode" in faulty else set()
        for objection in self._objections_to_the_whole():
            if objection.key not in faulty:
                objections[objection] = None
        if not cells and not objections:
            objections[
                rules.Objection("exclude", "drops every cell, so the matrix is empty", is_absence=True)
            ] = None
        for key, cause, is_absence in objections:
            if self.is_whole or not is_absence:
                self.document.fault((*self.path, key), cause)
        # An entry may be about a library that the rivals have replaced.
        if self.is_whole and not objections and not self.has_rivals:
            for path, cause in exclusion.idle_parts():
                self.document.fault((*self.path, "exclude", *path), cause)
        return list(cells)

    def _objections_to_the_whole(self) -> Iterator[rules.Objection]:
        if self.benchmark.values("function"):
            yield from functions.objections_to_functions(self.benchmark, self.blocks)
        else:
            yield from functions.objections_without_function(self.benchmark)
            yield from unheeded.objections_to_benchmark(self.benchmark, self.blocks)

    def _at_its_source(self, objection: rules.Objection, block: Block) -> rules.Objection:
        name = block.name
        if {"key_bits": name.key_bits, "mode": name.mode, "padding": name.paddings}.get(objection.key):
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
    if libraries := rivals or (not benchmark.values("library") and functions.default_libraries(benchmark)):
        benchmark = benchmark.model_copy(update={"library": libraries})
    _check_commas(document, path, node)
    if any(not selector.model_fields_set for selector in benchmark.exclude):
        document.fault((*path, "exclude"), "an entry that names no axis would drop every cell")
    inputs = read_inputs(benchmark.input, folder, document, (*path, "input"))
    found, count = [], 0
    blocks_of = functions.function_blocks if benchmark.values("function") else blocks
    for block in blocks_of(benchmark, inputs):
        found.append(block)
        count += block.count()
        if count > room:
            break
    is_whole = len(document.faults) == before
    return Matrix(benchmark, found, count, document, path, is_whole, has_rivals=bool(rivals))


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
