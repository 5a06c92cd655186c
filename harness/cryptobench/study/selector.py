"""Partial cells, which `exclude`, `--only`, tables and claims all use to pick cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Protocol, TypeVar

from cryptobench.study import fields, spelling
from cryptobench.study.catalogue import algorithms
from cryptobench.study.fields import Many, Model, reader, suggest

Clause = Mapping[str, frozenset[object]]
"""The values allowed on each axis that it names."""


class HasAlgorithm(Protocol):
    """A cell, or a row of results: anything with the axes as attributes."""

    @property
    def algorithm(self) -> str: ...


C = TypeVar("C", bound=HasAlgorithm)


class Axes(Model):
    """Each axis takes one value or a list."""

    library: Many[fields.Library] = ()
    """Whose code does the work."""
    algorithm: Many[fields.AlgorithmName] = ()
    """A name such as AES, or one that says more, such as AES-256-GCM or AES/CBC/PKCS5Padding."""
    mode: Many[fields.Mode] = ()
    """A block cipher's mode."""
    padding: Many[fields.Padding] = ()
    """By default PKCS5Padding for ECB and CBC, and NoPadding for the other modes."""
    key_bits: Many[fields.KeyBits] = ()
    """The key's size. By default the algorithm's usual one."""
    curve: Many[fields.Curve] = ()
    """The NIST curve of ECDH or ECDSA."""
    iterations: Many[fields.Count] = ()
    """Of PBE or PBKDF2."""
    aad_bytes: Many[fields.AadBytes] = ()
    """An AEAD's associated data. 0 by default."""
    size: Many[fields.Size] = ()
    """The message's length, such as 1350, 16 KiB or 0.01 MB."""
    operation: Many[fields.Operation] = ()
    """What is timed. By default the algorithm's usual operation."""
    accel: Many[fields.Accel] = ()
    """Whether the library may use the CPU's crypto instructions."""
    core: Many[fields.Core] = ()
    """Which core runs the cell: big, little, any or a number."""

    def clauses(self) -> Iterator[Clause]:
        """A cell is picked if it satisfies any one of these."""
        common: dict[str, frozenset[object]] = {
            attribute_of(axis): frozenset(values)
            for axis in type(self).model_fields
            if axis not in ("algorithm", "curve") and (values := getattr(self, axis))
        }
        if self.curve:
            common = _narrowed(common, "key_bits", self.curve)
            common["algorithm"] = frozenset(a.name for a in algorithms().values() if a.curves)
        if not self.algorithm:
            yield common
        for name in self.algorithm:
            clause = common
            for axis, value in name._asdict().items():
                if value is not None and axis != "key_bits":
                    clause = _narrowed(clause, axis, [value])
            if name.key_bits is not None:
                clause = _narrowed(clause, "key_bits", _key_spellings(name.algorithm, name.key_bits))
            yield clause


class Selector(Axes):
    """A partial cell, which may also name its study and benchmark."""

    study: Many[fields.Text] = ()
    benchmark: Many[fields.Text] = ()


class Scoped(Model):
    """What tables and claims share."""

    where: Many[Selector] = ()
    """The cells that it is about. By default all of its study's."""
    exclude: Many[Selector] = ()
    """Cells to leave out."""
    energy_source: fields.EnergySource = "batterystats"
    """Whose figures `charge` and `energy` are."""

    def pick(self, cells: Iterable[C]) -> list[C]:
        wanted, unwanted = Matcher(self.where or [Selector()]), Matcher(self.exclude)
        return [cell for cell in cells if wanted(cell) and not unwanted(cell)]


axis_name = spelling.Vocabulary(
    "axis",
    {axis: "size_bytes" if axis == "size" else "" for axis in Selector.model_fields if axis != "curve"},
)
AxisName = Annotated[str, reader(axis_name), suggest(axis_name.names)]


def attribute_of(axis: str) -> str:
    """What a cell or a row of results calls a config's axis."""
    return {"size": "size_bytes", "curve": "key_bits"}.get(axis, axis)


def _narrowed(clause: Clause, axis: str, values: Iterable[object]) -> dict[str, frozenset[object]]:
    allowed = frozenset(values)
    return {**clause, axis: allowed & clause.get(axis, allowed)}


def _key_spellings(algorithm: str, key_bits: object) -> list[object]:
    entry = algorithms().get(algorithm)
    aliases = entry.key_bits_aliases if entry else ()
    return [key_bits, *(bits for bits in aliases if entry and entry.usual_spelling(bits) == key_bits)]


class Matcher:
    """Tests a cell against any number of partial cells in one step: each clause is a bit."""

    def __init__(self, selectors: Iterable[Axes]) -> None:
        clauses = [clause for selector in selectors for clause in selector.clauses()]
        self._all = (1 << len(clauses)) - 1
        self._silent: dict[str, int] = defaultdict(lambda: self._all)
        self._allowing: dict[tuple[str, object], int] = defaultdict(int)
        for index, clause in enumerate(clauses):
            bit = 1 << index
            for axis, values in clause.items():
                self._silent[axis] ^= bit
                for value in values:
                    self._allowing[axis, value] |= bit

    def __call__(self, cell: HasAlgorithm) -> bool:
        alive = self._all
        for axis, allowed in self._silent.items():
            value = getattr(cell, axis)
            for spelled in _key_spellings(cell.algorithm, value) if axis == "key_bits" else (value,):
                allowed |= self._allowing.get((axis, spelled), 0)
            alive &= allowed
        return alive != 0
