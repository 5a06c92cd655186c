"""A study's claims in a report: its result for the first screen, and an account of each claim."""

from collections.abc import Callable, Iterator, Sequence

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content.claim_words import WordedClaim, tally
from cryptobench.report.content.context import Context
from cryptobench.report.document import Account, Accounts, Column, Entry, Section, StudyResult, Table, Tone

_TONES: dict[str, Tone] = {
    "holds": "good",
    "holds in part": "warning",
    "does not hold": "bad",
    "inconclusive": "warning",
}
_MOST_DEVICES_APART = 3
_LIMITS = "A verdict is about these devices and today's libraries. Brackets give 95% intervals."
_OWN_METHOD = "The timing follows cryptobench's method, and not the paper's counts and pauses."


def claims_section(context: Context, claims: Sequence[WordedClaim], *, has_paper: bool) -> Section:
    by_number = list(grouped(claims, lambda claim: claim.judged.number).values())
    note = _LIMITS + (f" {_OWN_METHOD}" if has_paper and context.data.run.mode != "as-published" else "")
    by_number.sort(key=lambda own: all(it.judged.verdict == "does not apply" for it in own))
    accounts = Accounts(note, [_account(context, own, has_paper) for own in by_number])
    compared = [claim for claim in claims if claim.judged.deciding]
    tables = [_table(context, own) for own in grouped(claims, lambda it: it.judged.device_id).values()]
    return Section(
        "Claims",
        [accounts, *(tables if compared else [])],
        summary=", ".join(tally(claims).values()),
        folded=not compared,
    )


def study_result(context: Context, claims: Sequence[WordedClaim], evidence: Section) -> StudyResult:
    by_device = grouped(claims, lambda claim: context.device_name(claim.judged.device_id))
    if len(by_device) > _MOST_DEVICES_APART:
        by_device = {f"Over {len(by_device):,} devices": list(claims)}
    return StudyResult(
        study=claims[0].judged.study,
        tallies=[
            (device, [Entry(text, tone=_TONES.get(verdict, "plain")) for verdict, text in tally(own).items()])
            for device, own in by_device.items()
        ],
        departures=distinct(
            text for claim in claims if claim.judged.deciding for text in claim.judged.claim.departures
        ),
        evidence=evidence,
    )


def _verdict(claim: WordedClaim, detail: str = "") -> Entry:
    return Entry(claim.judged.verdict, detail=detail, tone=_TONES.get(claim.judged.verdict, "plain"))


def _account(context: Context, own: Sequence[WordedClaim], has_paper: bool) -> Account:
    """`own` is one claim, on each device."""
    claim, several = own[0].judged.claim, len(context.devices) > 1

    def names(claims: Sequence[WordedClaim]) -> str:
        return numbers.listed([context.device_name(it.judged.device_id) for it in claims])

    def by_device(label: str, words: Callable[[WordedClaim], str]) -> Iterator[tuple[str, str]]:
        for text, alike in grouped(own, words).items():
            yield (label if len(alike) == len(own) else f"{label}, {names(alike)}"), text

    def published(it: WordedClaim) -> str:
        return it.published or ("We have none for this pair." if has_paper and it.judged.deciding else "")

    is_compared = any(it.judged.deciding for it in own)
    facts = [
        *by_device("Scope", lambda it: it.scope),
        *by_device("Evidence" if is_compared else "Why", lambda it: it.reason),
        *by_device("The paper's figure", published),
        ("Source", claim.source),
        ("Our reading", claim.note if is_compared else ""),
        ("Our departures", " ".join(claim.departures) if is_compared else ""),
    ]
    verdicts = grouped(own, lambda it: it.judged.verdict).values()
    return Account(
        number=own[0].judged.number,
        text=claim.text,
        verdicts=[_verdict(alike[0], f"on {names(alike)}" if several else "") for alike in verdicts],
        facts=[(label, text) for label, text in facts if text],
    )


def _table(context: Context, claims: Sequence[WordedClaim]) -> Table:
    """For a paper of one's own."""
    study, device = claims[0].judged.study, context.device_name(claims[0].judged.device_id)
    rows = [
        [
            Entry(str(it.judged.number)),
            Entry(it.judged.claim.text),
            Entry(it.judged.verdict),
            Entry(it.scope),
        ]
        for it in claims
        if it.judged.verdict != "does not apply"
    ]
    absent = [str(it.judged.number) for it in claims if it.judged.verdict == "does not apply"]
    departures = distinct(text for it in claims if it.judged.deciding for text in it.judged.claim.departures)
    note = f"Left out, as they do not apply to this device: {numbers.listed(absent, 200)}." if absent else ""
    return Table(
        title=f"The claims of {study} on {device}",
        columns=[*map(Column, ("No.", "Claim", "Verdict", "Scope"))],
        rows=rows or [[Entry(), Entry("No claim applies."), Entry(), Entry()]],
        note=" ".join(filter(None, [note, *departures])),
        key_columns=2,
        name=f"{study}\nclaims\n{device}",
        in_html=False,
    )
