"""The first screen: what to use on each device, and how much of the run stands behind that."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.recommend import CommonChoice, DeviceAdvice, Recommendation
from cryptobench.report import numbers
from cryptobench.report.content.context import Context, ReportedDevice
from cryptobench.report.content.names import contender_name
from cryptobench.report.content.results import ReportedResult, by_work, headlines, sentence
from cryptobench.report.document import Answer, Count, Pick
from cryptobench.store.records import Status
from cryptobench.study import passwords
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.units import format_size

_STATUSES: dict[Status, str] = {
    "ok": "verified",
    "failed": "failed",
    "unsupported": "unsupported",
    "pending": "pending",
}
MOST_LEADERS = 3


def answers_of(
    context: Context, recommendations: Sequence[Recommendation]
) -> tuple[list[Answer], list[Pick]]:
    """Each device's answer, and the best single choices for all of them."""
    common = [
        _common(each, each.common)
        for each in recommendations
        if each.common and len(each.devices) == len(context.devices)
    ]
    return [_answer(context, device, recommendations) for device in context.devices], common


def _answer(context: Context, device: ReportedDevice, recommendations: Sequence[Recommendation]) -> Answer:
    results = [result for result in context.results if result.device_id == device.id]
    statuses = Counter(result.status for result in results)
    picks = [
        _pick(context, each, advice)
        for each in recommendations
        for advice in each.devices
        if advice.device_id == device.id
    ]
    remark = ""
    if not statuses["ok"]:
        remark = "Nothing was measured and verified here, so there is nothing to recommend."
        if reasons := Counter(result.reason for result in results if result.reason):
            remark += f" The commonest reason: {reasons.most_common(1)[0][0][:300]}"
    elif not picks:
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
        statuses=[Count(name, statuses[status]) for status, name in _STATUSES.items()],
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


def _pick(context: Context, recommendation: Recommendation, advice: DeviceAdvice) -> Pick:
    title, remarks = recommendation.title, list(_remarks(context, advice))
    best = context.by_id[advice.best.result_id]
    if best.operation == "file_roundtrip":
        title += " of a file, and back" if recommendation.purpose == "aead" else ", and back"
    if recommendation.purpose == "password":
        title = f"{title}, {passwords.describe(best.algorithm, passwords.parameters_of(best))}"
    if recommendation.purpose in ("password", "files") and best.peak_rss_bytes:
        remarks.insert(0, f"Peak memory {numbers.quantity(best.peak_rss_bytes, numbers.BYTE_UNITS)}.")
    if recommendation.purpose == "key-storage" and best.path:
        remarks.insert(0, sentence(best.path))
    if sent := wire_bytes(best):
        remarks.insert(0, f"It sends {sent}.")
    if recommendation.lacks_handshake:
        remarks.insert(0, f"Only the step {best.operation}: whole handshakes were not measured.")
    purpose = f"{title}, {best.work.size}" if best.work.size else title
    return _result_pick(purpose, best, remarks)


def _remarks(context: Context, advice: DeviceAdvice) -> Iterator[str]:
    ties = [context.by_id[choice.result_id] for choice in advice.ties]
    beaten = advice.beaten and (context.by_id[advice.beaten[0].result_id], advice.beaten[1])
    yield _standing(ties, beaten) or "The only safe choice measured."
    if advice.platform is advice.best:
        yield "It needs no added library."
    elif advice.platform and advice.platform in advice.ties:
        yield f"{context.by_id[advice.platform.result_id].name} needs no added library."
    elif advice.beaten and advice.platform is advice.beaten[0]:
        yield "That one needs no added library."
    elif advice.platform and advice.platform_margin:
        built_in = context.by_id[advice.platform.result_id]
        behind = numbers.factor_with_interval(advice.platform_margin)
        yield f"With no added library: {built_in.variant}, {_figure(built_in)}, at {behind} the time."
    if advice.jni:
        copied = format_size(advice.jni.cell.size_bytes or 0)
        yield f"JNI adds {numbers.duration(advice.jni.cost.value)} a call at {copied}."
    elif advice.native:
        yield "The cost of JNI was not measured."
    if margin := advice.platform_margin_with_jni:
        yield f"With JNI counted, no added library takes about {numbers.factor(margin)} the time."


def _standing(ties: Sequence[ReportedResult], beaten: tuple[ReportedResult, Ratio] | None) -> str:
    """Every tie is named, so that no winner stands alone that the test cannot tell from another."""
    sentences = []
    if ties:
        sentences.append(f"Tied with {numbers.listed([result.name for result in ties], len(ties))}.")
    if beaten:
        rival, lead = beaten
        sentences.append(f"{numbers.factor_with_interval(lead)} as fast as {rival.name}.")
    return " ".join(sentences)


def _leaders(results: Sequence[ReportedResult], rivalry: Rivalry) -> list[Pick]:
    works = by_work(result for result in results if result.ok)
    picks = []
    for work in headlines(works)[:MOST_LEADERS]:
        best, *others = rivalry.places(works[work])
        purpose = f"Fastest of {len(works[work])}: {work}" if works[work][1:] else str(work)
        beaten = next(((it.result, it.ratio) for it in others if it.standing == "slower"), None)
        remark = _standing([it.result for it in others if it.standing == "same"], beaten)
        picks.append(_result_pick(purpose, best.result, [remark]))
    return picks


def _common(recommendation: Recommendation, common: CommonChoice) -> Pick:
    contenders = [[advice.best, *advice.ties] for advice in recommendation.devices]
    leads_everywhere = all(common.name in (choice.name for choice in own) for own in contenders)
    if leads_everywhere and any(advice.ties for advice in recommendation.devices):
        remark = "The fastest, or tied with it, on every device."
    elif not leads_everywhere:
        remark = f"At worst {numbers.factor_with_interval(common.worst)} the time of a device's own best."
    elif all(it.beaten is None or it.beaten[1].low for it in recommendation.devices):
        remark = "The fastest on every device."
    else:
        remark = "It had the best figure on every device, with no interval."
    return Pick(
        purpose=recommendation.title,
        library=common.cell.library,
        choice=contender_name(common.cell),
        remarks=[remark],
        result_id=common.slowest.result_id,
    )
