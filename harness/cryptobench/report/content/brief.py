"""The page that opens the report of an app's questions, for a reader who is no cryptographer."""

from collections.abc import Iterator, Sequence

from cryptobench.analysis.grouping import distinct
from cryptobench.analysis.purposes import APP_PURPOSES
from cryptobench.analysis.recommend import Choice, Recommendation, name_of
from cryptobench.report import numbers
from cryptobench.report.content.context import Context
from cryptobench.report.content.results import sentence
from cryptobench.report.document import Column, Entry, Table
from cryptobench.study import passwords
from cryptobench.study.flags import Flag
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.units import format_size

_QUESTIONS = {
    "password": "Unlock with a password",
    "key-storage": "Use a key that the phone guards",
    "aead": "Encrypt a message",
    "files": "Encrypt a file",
    "key-agreement": "Start a secure session",
    "signing": "Sign a message",
    "hashing": "Fingerprint data",
}
# Nielsen's limits: a response feels instant within 0.1 s, and keeps the user's flow within 1 s.
_FEELS = ((1e8, Entry("instant", tone="good")), (1e9, Entry("a short pause", tone="good")))
_A_WAIT = Entry("a wait", tone="warning")


def brief_of(context: Context, recommendations: Sequence[Recommendation]) -> Table | None:
    """None unless the run asks at least two of the questions that only an app has."""
    by_purpose = {each.purpose: each for each in recommendations}
    if sum(by_purpose[purpose].was_asked for purpose in APP_PURPOSES) < 2:
        return None
    time = "Takes, on the slowest device" if len(context.devices) > 1 else "Takes"
    cautions = distinct(f"{tag.name}: {tag.meaning}" for device in context.devices for tag in device.cautions)
    return Table(
        title="In short",
        columns=[
            Column("To"),
            Column("Use"),
            Column(time, True),
            Column("Feels like"),
            Column("Worth knowing"),
        ],
        rows=[
            [Entry(question), *_answer(context, by_purpose[purpose])]
            for purpose, question in _QUESTIONS.items()
            if by_purpose[purpose].was_asked or purpose in APP_PURPOSES
        ],
        note=" ".join(["Each is the fastest safe choice measured, and its output was checked.", *cautions]),
    )


def _answer(context: Context, each: Recommendation) -> list[Entry]:
    if not each.devices:
        reason = sentence(each.left_out[0].reason[:200]) if each.left_out else ""
        return [Entry("No answer" if each.was_asked else "Not measured"), Entry(), Entry(), Entry(reason)]
    bests = [advice.best for advice in each.devices]
    choice = each.common.slowest if each.common else max(bests, key=lambda best: best.cost.value)
    result, time_ns = context.by_id[choice.result_id], choice.cost.value
    detail = f"for {format_size(result.size_bytes)}" if result.size_bytes else ""
    if each.purpose == "password":
        detail = passwords.describe(result.algorithm, passwords.parameters_of(result))
    return [
        Entry(
            f"{result.variant} from {result.library}",
            library=result.library,
            detail=detail,
            result_id=result.result_id,
        ),
        Entry(numbers.duration(time_ns), time_ns, detail=result.device if len(context.devices) > 1 else ""),
        next((feel for limit_ns, feel in _FEELS if time_ns <= limit_ns), _A_WAIT),
        Entry(" ".join(_worth_knowing(context, each, choice))),
    ]


def _worth_knowing(context: Context, each: Recommendation, choice: Choice) -> Iterator[str]:
    result = choice.result
    if len(each.devices) > 1 and not each.common:
        yield "No choice was measured on every device, so this is the slowest one's own."
    answered = {advice.device_id for advice in each.devices}
    if lacking := [device.name for device in context.devices if device.id not in answered]:
        yield f"No answer for {numbers.listed(lacking, 3)}."
    if each.purpose in ("password", "files") and result.peak_rss_bytes:
        yield f"Needs {numbers.quantity(result.peak_rss_bytes, numbers.BYTE_UNITS)} of memory."
    if each.purpose == "key-storage" and result.path:
        yield sentence(result.path)
    if sent := wire_bytes(result):
        yield f"It sends {sum(sent):,} bytes."
    if each.lacks_handshake:
        yield "This is only one step of it."

    advice = next(advice for advice in each.devices if advice.device_id == result.device_id)
    if advice.best is choice and advice.ties:
        yield f"Just as good: {numbers.listed([context.by_id[it.result_id].name for it in advice.ties], 4)}."
    if advice.platform and advice.platform.result is result:
        yield "It needs no added library."
    elif advice.platform:
        built_in = context.by_id[advice.platform.result_id].variant
        yield f"With no added library: {built_in}, {numbers.duration(advice.platform.cost.value)}."

    holders = distinct(it.result.library for it in each.left_out if Flag.HOLDS_MESSAGE in it.result.flags)
    if holders and each.purpose == "files":
        yield f"Avoid what holds the whole file in memory: some ciphers of {numbers.listed(holders, 4)}."
    if too_large := distinct(name_of(it.result) for it in each.left_out if "does not fit" in it.reason):
        yield f"Ran out of memory: {numbers.listed(too_large, 3)}."
