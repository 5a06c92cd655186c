"""One benchmark of a config, read, checked and turned into cells."""

import hashlib
import itertools
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cryptobench.study import rules, units
from cryptobench.study.cell import Cell
from cryptobench.study.document import Document, Node
from cryptobench.study.faults import KeyPath
from cryptobench.study.matrix import Block, Message, blocks
from cryptobench.study.models import Benchmark
from cryptobench.study.selector import Matcher
from cryptobench.study.validate import validate

MAX_CELLS = 100_000


@dataclass(frozen=True)
class Matrix:
    """A benchmark whose cells are counted but not yet built."""

    benchmark: Benchmark
    blocks: list[Block]
    count: int
    document: Document
    path: KeyPath
    is_whole: bool
    """False if some of its values could not be read."""

    def cells(self) -> list[Cell]:
        """Those that `exclude` leaves. Anything wrong with them goes to the document's faults."""
        is_excluded = Matcher(self.benchmark.exclude)
        cells: dict[Cell, None] = {}
        objections = dict.fromkeys(rules.objections_to_benchmark(self.benchmark, self.blocks))
        for block in self.blocks:
            for cell in itertools.filterfalse(is_excluded, block.cells()):
                cells[cell] = None
                for objection in rules.objections_to_cell(cell):
                    objections[self._at_its_source(objection, block)] = None
        if not cells and not objections:
            objections[rules.Objection("exclude", "drops every cell, so the matrix is empty", True)] = None
        for key, cause, is_absence in objections:
            if self.is_whole or not is_absence:
                self.document.fault((*self.path, key), cause)
        return list(cells)

    def _at_its_source(self, objection: rules.Objection, block: Block) -> rules.Objection:
        if getattr(block.name, objection.key, None) is not None:
            return objection._replace(key="algorithm")
        if objection.key == "key_bits" and not self.benchmark.key_bits:
            return objection._replace(key="algorithm")
        if objection.key == "size" and self.benchmark.input:
            return objection._replace(key="input")
        return objection


def read_matrix(document: Document, path: KeyPath, folder: Path, room: int) -> Matrix | None:
    """`room` is how many more cells the study may have. Counting stops once it is used up."""
    before = len(document.faults)
    node = document.root.find(path)
    benchmark = validate(Benchmark, node.plain(), document, path)
    if benchmark is None:
        return None
    _check_commas(document, path, node)
    if any(not selector.model_fields_set for selector in benchmark.exclude):
        document.fault((*path, "exclude"), "an entry that names no axis would drop every cell")
    inputs = []
    for name in dict.fromkeys(benchmark.input):
        try:
            inputs.append(_input(folder / os.path.expanduser(name)))  # noqa: PTH111 - Path's raises on ~nobody
        except (OSError, ValueError) as error:
            document.fault((*path, "input"), f"{name}: {getattr(error, 'strerror', None) or error}")
    found, count = [], 0
    for block in blocks(benchmark, _numbered(inputs)):
        found.append(block)
        count += block.count()
        if count > room:
            break
    return Matrix(benchmark, found, count, document, path, is_whole=len(document.faults) == before)


def _input(path: Path) -> Message:
    size_bytes = path.stat().st_size
    if not path.is_file():
        raise ValueError("not a regular file")
    if not 0 < size_bytes <= units.MAX_SIZE_BYTES:
        raise ValueError("the file is over the limit of 16 GiB" if size_bytes else "the file is empty")
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Message(size_bytes, str(path.resolve()), digest)


def _numbered(inputs: list[Message]) -> list[Message]:
    """Each file once. Files of equal content get different ids, so that each keeps its own results."""
    copies: Counter[str | None] = Counter()
    numbered = []
    for message in dict.fromkeys(inputs):
        copies[message.input_id] += 1
        number = copies[message.input_id]
        numbered.append(message if number == 1 else message._replace(input_id=f"{message.input_id}-{number}"))
    return numbered


def _check_commas(document: Document, path: KeyPath, node: Node) -> None:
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
