"""`exclude`, in a benchmark or at the top of a file: what it drops, and what in it drops nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from cryptobench.config.axes import Axes, selectors_of, value_of
from cryptobench.config.faults import KeyPath
from cryptobench.study.catalogue import key_spellings
from cryptobench.study.cell import Cell
from cryptobench.study.selector import HasAlgorithm, Matcher, Selector
from cryptobench.study.units import format_size

_SIZES = ("size", "chunk", "memory")


class Exclusion:
    def __init__(
        self, entries: Sequence[Axes], any_hash: Sequence[str] = (), any_curve: Sequence[str] = ()
    ) -> None:
        """A plain name, such as HMAC, also drops its cells with `any_hash` and on `any_curve`."""
        self._entries = [{key: e.values(key) for key in sorted(e.model_fields_set)} for e in entries]
        selectors: list[Selector] = []
        # Each is a set of selectors, as the bits of an integer.
        self._of_name: list[list[int]] = []
        for written in self._entries:
            self._of_name.append([])
            for name in written.get("algorithm") or [None]:
                own = written | {"algorithm": [name]} if name else written
                made = [*selectors_of(own)]
                for wider in _widened(any_hash, any_curve) if name else ():
                    made += selectors_of(wider | own)
                self._of_name[-1].append((1 << len(made)) - 1 << len(selectors))
                selectors += made
        self._matcher = Matcher(selectors)
        self._keys = {key for written in self._entries for key in written} - {"algorithm"}
        self._used = 0
        self._used_with: dict[tuple[str, object], int] = defaultdict(int)

    def drops(self, cell: Cell, named: HasAlgorithm | None = None) -> bool:
        """`named` is the cell with its study and benchmark, where entries may name those."""
        picking = self._matcher.picking(named or cell)
        if not picking:
            return False
        self._used |= picking
        for key in self._keys:
            value: Any = getattr(named, key) if key in ("study", "benchmark") else value_of(cell, key)
            for spelled in key_spellings(cell.algorithm, value) if key == "key_bits" else (value,):
                self._used_with[key, spelled] |= picking
        return True

    def idle_parts(self) -> Iterator[tuple[KeyPath, str]]:
        """Once every cell has been offered to `drops`."""
        for index, (written, of_name) in enumerate(zip(self._entries, self._of_name, strict=True)):
            own = sum(of_name)
            if not self._used & own:
                yield (index,), "matches no cell, so it drops nothing; correct it or remove it"
                continue
            for key, values in written.items():
                for place, value in enumerate(values):
                    if not (
                        self._used & of_name[place]
                        if key == "algorithm"
                        else self._used_with[key, value] & own
                    ):
                        shown = (
                            value.algorithm
                            if key == "algorithm"
                            else format_size(value)
                            if key in _SIZES
                            else value
                        )
                        yield (
                            (index, key),
                            f"{shown} matches no cell, so it drops nothing; correct it or remove it",
                        )
                        break


def _widened(hashes: Sequence[str], curves: Sequence[str]) -> list[dict[str, Any]]:
    ways = [{"hash": hashes}, {"curve": curves}, {"hash": hashes, "curve": curves}]
    return [way for way in ways if all(way.values())]
