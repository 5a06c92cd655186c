"""The advice as the table that opens the report of an app's questions."""

from cryptobench.analysis.grouping import distinct
from cryptobench.analysis.recommend import Advice
from cryptobench.report.content.advice import AdviceText, Said
from cryptobench.report.content.context import Context
from cryptobench.report.document import Column, Entry, Table


def brief_of(context: Context, advice: Advice) -> Table | None:
    if not advice.is_for_an_app:
        return None
    text = AdviceText(context, advice)
    cautions = distinct(f"{tag.name}: {tag.meaning}" for device in context.devices for tag in device.cautions)
    return Table(
        title=text.headline(),
        columns=[Column("To"), Column("Use"), Column("Takes", True), Column("Worth knowing")],
        rows=[_row(context, text.said(answer)) for answer in text.asked()],
        note=" ".join([*text.further(), *cautions]),
    )


def _row(context: Context, said: Said) -> list[Entry]:
    """Its rivals are in the ranking that it links to, so that all the answers fit one screen."""
    if said.choice is None:
        return [Entry(said.question), Entry(said.use), Entry(), Entry(" ".join(said.evidence))]
    result = context.by_id[said.choice.result.result_id]
    device = f"on {result.device}" if len(context.devices) > 1 else ""
    detail = ", ".join(filter(None, [said.basis, device]))
    return [
        Entry(said.question),
        Entry(said.use, tags=result.tags, library=result.library, result_id=result.result_id),
        Entry(said.cost, said.choice.cost.value, said.margin, detail),
        Entry(" ".join(said.notes)),
    ]
