"""Each study's own tables, its claims, and its published figures beside ours."""

from collections.abc import Sequence
from dataclasses import dataclass

from cryptobench.report.content.context import Context
from cryptobench.report.content.results import Result
from cryptobench.report.document import Section


@dataclass(frozen=True)
class Papers:
    citation: str = ""
    sections: Sequence[Section] = ()
    tabulated: frozenset[int] = frozenset()

    def tabulates(self, results: Sequence[Result]) -> bool:
        return all(result.id in self.tabulated for result in results)


def papers_of(context: Context) -> dict[str, Papers]:
    return {}
