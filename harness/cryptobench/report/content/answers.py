"""The first screen: what to use on each device, and how much of the run stands behind that."""

from collections import Counter
from collections.abc import Sequence

from cryptobench.analysis.comparison.standing import Place, Rivalry
from cryptobench.analysis.recommend import Advice
from cryptobench.report import numbers
from cryptobench.report.content.advice import AdviceText, Said
from cryptobench.report.content.cautions import awaiting_energy
from cryptobench.report.content.context import Context, ReportedDevice
from cryptobench.report.content.results import ReportedResult, by_work, headlines
from cryptobench.report.document import Answer, Count, Pick
from cryptobench.store.records import Status

_STATUSES: dict[Status, str] = {
    "ok": "verified",
    "failed": "failed",
    "unsupported": "unsupported",
    "pending": "pending",
}
MOST_LEADERS = 3


def answers_of(context: Context, advice: Advice, *, tests_claims: bool) -> tuple[list[Answer], list[Pick]]:
    """Each device's answer, and the single choices for all of them. An app's are in its brief.

    Cells that were chosen to test claims are not an app's options, so the best of them is no advice.
    """
    text = AdviceText(context, advice)
    asked = [] if advice.is_for_an_app or tests_claims else text.asked()
    common = [
        _pick(context, text.said(it))
        for it in asked
        if it.advised and 1 < len(it.advised.choices) == len(context.devices)
    ]
    answers = []
    for device in context.devices:
        picks = [_pick(context, text.said(it, device.id)) for it in asked if device.id in it.own]
        is_answered = tests_claims or any(device.id in it.own for it in advice.answers.values())
        answers.append(_answer(context, device, picks, is_answered=is_answered))
    return answers, common


def _answer(context: Context, device: ReportedDevice, picks: Sequence[Pick], *, is_answered: bool) -> Answer:
    results = [result for result in context.results if result.device_id == device.id]
    statuses = Counter(result.status for result in results)
    counts = [Count(name, statuses[status]) for status, name in _STATUSES.items()]
    if lacking := awaiting_energy(context.data) & {result.result_id for result in results}:
        counts.append(Count("pending energy", len(lacking)))
    remark = ""
    if not statuses["ok"]:
        remark = "Nothing was measured and verified here, so there is nothing to recommend."
        if reasons := Counter(result.reason for result in results if result.reason):
            remark += f" The commonest reason: {reasons.most_common(1)[0][0][:300]}"
    elif not is_answered:
        remark = (
            "No recommendation: this run has no sound figure for a safe choice of authenticated encryption, "
            "hashing, key agreement, signing or passwords. These were the fastest of what it did measure."
        )
        picks = _leaders(results, context.rivalry)
    facts = [
        device.product if device.product not in device.name else "",
        device.system,
        device.abi,
        device.cpu,
    ]
    return Answer(
        device=device.name,
        description=" · ".join(filter(None, facts)),
        cautions=device.cautions,
        statuses=counts,
        flagged=sum(bool(result.flags) for result in results if result.ok),
        picks=picks,
        remark=remark,
    )


def _figure(result: ReportedResult) -> str:
    if result.work.bulk:
        return f"{numbers.number(result.speed)} MB/s"
    return numbers.duration(result.time.value)


def _result_pick(purpose: str, result: ReportedResult, remarks: Sequence[str] = ()) -> Pick:
    margin = numbers.margin(result.speed, *result.speed_interval)
    served = f"Provider {result.provider}." if result.provider.lower() not in ("", result.library) else ""
    return Pick(
        purpose=purpose,
        library=result.library,
        choice=result.variant,
        figure=_figure(result),
        margin=margin,
        remarks=list(filter(None, [*remarks, served])),
        tags=result.tags,
        result_id=result.result_id,
    )


def _pick(context: Context, said: Said) -> Pick:
    assert said.choice, "only an answer is picked"
    result = context.by_id[said.choice.result.result_id]
    return Pick(
        purpose=said.question,
        library=result.library,
        choice=said.use,
        figure=said.cost,
        margin=said.sureness,
        remarks=[*said.notes, *said.evidence],
        tags=result.tags,
        result_id=result.result_id,
    )


def _standing(others: Sequence[Place[ReportedResult]]) -> str:
    """No winner stands alone that the test cannot tell from another."""
    sentences = []
    for standing, words in (("same", "As fast as"), ("undecided", "Not shown to be faster than")):
        if names := [it.result.name for it in others if it.standing == standing]:
            sentences.append(f"{words} {numbers.listed(names, len(names))}.")
    if beaten := next((it for it in others if it.standing == "slower"), None):
        sentences.append(f"{numbers.factor_with_interval(beaten.ratio)} as fast as {beaten.result.name}.")
    return " ".join(sentences)


def _leaders(results: Sequence[ReportedResult], rivalry: Rivalry) -> list[Pick]:
    works = by_work(result for result in results if result.ok)
    picks = []
    for work in headlines(works)[:MOST_LEADERS]:
        best, *others = rivalry.places(works[work])
        purpose = f"Fastest of {len(works[work])}: {work}" if works[work][1:] else str(work)
        picks.append(_result_pick(purpose, best.result, [_standing(others)]))
    return picks
