"""What a study brings besides its benchmarks: a citation, claims, its own tables and published figures."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.published import against_papers
from cryptobench.analysis.tables import declared_tables
from cryptobench.report.content.claim_words import worded_claims
from cryptobench.report.content.claims import claims_section, study_result
from cryptobench.report.content.context import Context
from cryptobench.report.content.declared import declared_section
from cryptobench.report.content.labels import Labels
from cryptobench.report.content.published import published_section
from cryptobench.report.content.results import ReportedResult
from cryptobench.report.document import Section, StudyResult
from cryptobench.study.presentation import Presentation


@dataclass(frozen=True)
class Papers:
    citation: str = ""
    sections: Sequence[Section] = ()
    tabulated: frozenset[int | None] = frozenset()
    """The results that the study's own tables show."""
    result: StudyResult | None = None

    def tabulates(self, results: Sequence[ReportedResult]) -> bool:
        return all(result.result_id in self.tabulated for result in results)


def papers_of(context: Context, history: pd.DataFrame) -> dict[str, Papers]:
    """By study. One that only includes others can declare tables and claims without having a result."""
    presentation = Presentation.from_json(context.data.run.presentation)
    claims = grouped(worded_claims(context.data, history), lambda claim: claim.judged.study)
    grids = grouped(declared_tables(context.data), lambda grid: grid.study)
    comparisons = grouped(against_papers(context.data), lambda comparison: comparison.study)
    papers = {}
    for study in distinct([*(result.study for result in context.results), *claims, *grids]):
        citation, sections, result = presentation.citations.get(study, ""), [], None
        if study in claims:
            sections.append(claims_section(context, claims[study], has_paper=bool(citation)))
            result = study_result(context, claims[study], sections[0])
        if study in grids:
            sections.append(declared_section(context, grids[study]))
        if study in comparisons:
            sections.append(
                published_section(context, comparisons[study], Labels.of_study(presentation, study))
            )
        shown = (entry for grid in grids.get(study, ()) for row in grid.entries for entry in row)
        papers[study] = Papers(citation, sections, frozenset(e.result_id for e in shown if e), result)
    return papers
