"""What a study brings besides its benchmarks: a citation, claims, its own tables and published figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from cryptobench.analysis.claims import VERDICTS, JudgedClaim, judge_claims
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.published import against_papers
from cryptobench.analysis.tables import declared_tables
from cryptobench.report.content.context import Context
from cryptobench.report.content.declared import declared_section
from cryptobench.report.content.published import published_section
from cryptobench.report.content.results import ReportedResult
from cryptobench.report.document import Column, Entry, Section, Table, Tone
from cryptobench.study.presentation import Presentation

_TONES: dict[str, Tone] = {"holds": "good", "does not hold": "bad", "inconclusive": "warning"}


@dataclass(frozen=True)
class Papers:
    citation: str = ""
    sections: Sequence[Section] = ()
    tabulated: frozenset[int | None] = frozenset()
    """The results that the study's own tables show."""

    def tabulates(self, results: Sequence[ReportedResult]) -> bool:
        return all(result.result_id in self.tabulated for result in results)


def papers_of(context: Context, history: pd.DataFrame) -> dict[str, Papers]:
    """By study. One that only includes others can declare tables and claims without having a result."""
    citations = Presentation.from_json(context.data.run.presentation).citations
    claims = grouped(judge_claims(context.data, history), lambda judgement: judgement.study)
    grids = grouped(declared_tables(context.data), lambda grid: grid.study)
    comparisons = grouped(against_papers(context.data), lambda comparison: comparison.study)
    papers = {}
    for study in distinct([*(result.study for result in context.results), *claims, *grids]):
        sections = []
        if study in claims:
            sections.append(_claims(context, claims[study]))
        if study in grids:
            sections.append(declared_section(context, grids[study]))
        if study in comparisons:
            sections.append(published_section(context, comparisons[study]))
        shown = (entry for grid in grids.get(study, ()) for row in grid.entries for entry in row)
        papers[study] = Papers(citations.get(study, ""), sections, frozenset(e.result_id for e in shown if e))
    return papers


def _verdict(judgement: JudgedClaim | None) -> Entry:
    if judgement is None:
        return Entry()
    return Entry(judgement.verdict, tone=_TONES.get(judgement.verdict, "plain"))


def _claims(context: Context, judgements: Sequence[JudgedClaim]) -> Section:
    study, devices = judgements[0].study, distinct(judgement.device_id for judgement in judgements)
    claims = grouped(judgements, lambda judgement: (judgement.text, judgement.note))
    rows, evidence = [], []
    for number, ((text, note), own) in enumerate(claims.items(), 1):
        by_device, label = {judgement.device_id: judgement for judgement in own}, Entry(str(number), number)
        rows.append([label, Entry(text, detail=note), *(_verdict(by_device.get(d)) for d in devices)])
        evidence += [
            [label, Entry(context.device_name(j.device_id)), _verdict(j), Entry(j.evidence)] for j in own
        ]
    verdicts = Table(
        title=f"The claims of {study}",
        columns=[Column("No."), Column("Claim"), *(Column(context.device_name(d)) for d in devices)],
        rows=rows,
        note="Judged by the 95% intervals. A verdict is about these devices and today's libraries.",
        key_columns=2,
        name=f"{study}\nclaims",
    )
    grounds = Table(
        title=f"The evidence on the claims of {study}",
        columns=[*map(Column, ("No.", "Device", "Verdict", "Evidence"))],
        rows=evidence,
        key_columns=2,
        name=f"{study}\nevidence",
        folded=True,
    )
    counts = Counter[str](judgement.verdict for judgement in judgements)
    summary = ", ".join(f"{verdict}: {counts[verdict]}" for verdict in VERDICTS if counts[verdict])
    return Section(
        "Claims", [verdicts, grounds], summary=summary, folded=counts.keys() <= {"not measured", "not judged"}
    )
