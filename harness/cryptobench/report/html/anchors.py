"""The id of each part of the page, made of its names so that a link holds from one run to the next."""

from collections.abc import Sequence

from cryptobench.report.document import Document, Figure, Gallery, Section, Table, View
from cryptobench.report.stems import Stems


def row_anchor(result_id: int) -> str:
    """No part's name has an underscore."""
    return f"result_{result_id}"


class Anchors:
    def __init__(self, document: Document) -> None:
        self._stems = Stems(("verdicts", "in-short", "answers", "config", "no-such-part"))
        self._alerted = {cell.result_id for alert in document.alerts for cell in alert.cells}
        self._ids: dict[Section | View | Table, str] = {}
        self._evidence: dict[int, str] = {}
        for section in document.sections:
            self._add_section(section, [])

    def of(self, part: Section | View | Table) -> str:
        return self._ids[part]

    def row(self, result_id: int) -> str | None:
        """Of a result that an alert names, in its benchmark's listing."""
        return row_anchor(result_id) if result_id in self._alerted else None

    def evidence(self, result_id: int | None) -> str | None:
        """The first view or table that shows the result, which is its widest ranking."""
        return None if result_id is None else self._evidence.get(result_id)

    def _add_section(self, section: Section, outer: Sequence[str]) -> None:
        names = [*outer, section.title]
        self._add(section, names, [])
        for block in section.blocks:
            if isinstance(block, Gallery):
                for view in block.views:
                    self._add(view, [*names, block.title, view.label], view.items)
            elif isinstance(block, Table) and block.in_html:
                self._add(block, [*names, block.link_name or block.title], [block])
        for inner in section.sections:
            self._add_section(inner, names)

    def _add(
        self, part: Section | View | Table, names: Sequence[str], items: Sequence[Table | Figure]
    ) -> None:
        anchor = self._ids[part] = self._stems.new("\n".join(filter(None, names)))
        for item in items:
            table = item if isinstance(item, Table) else item.table
            for result_id in table.result_ids if table else ():
                self._evidence.setdefault(result_id, anchor)
