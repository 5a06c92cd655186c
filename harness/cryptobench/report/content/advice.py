"""The words of the advice. The terminal, the page and the PDF only lay them out."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cryptobench.analysis.advice.options import Choice, Option, as_shipped
from cryptobench.analysis.advice.shortlist import compared, fits, is_felt
from cryptobench.analysis.comparison.outcome import Verdict
from cryptobench.analysis.energy import MODEL
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.recommend import Addition, Advice, Answer
from cryptobench.report import numbers
from cryptobench.report.content.context import Context
from cryptobench.report.content.names import algorithm_name
from cryptobench.report.content.results import sentence
from cryptobench.report.content.slowness import why_slow
from cryptobench.study import passwords
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Effect, Flag
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.libraries import libraries
from cryptobench.study.needs import OLDEST_SDK
from cryptobench.study.units import format_size

BCRYPT_LIMIT = "bcrypt reads only the first 72 bytes of a password."
_PLACES = ("conscrypt", "keystore", "strongbox")
_STEPS = ("agree", "encapsulate", "decapsulate")
_STREAMS = {"tink": "streaming AEAD", "libsodium": "secretstream"}
_TITLES = {
    "platform": "Android's built-in", "conscrypt": "Android's Conscrypt", "keystore": "Android's Keystore",
    "strongbox": "StrongBox", "bouncycastle": "Bouncy Castle", "sunjce": "SunJCE", "tink": "Tink",
    "openssl": "OpenSSL", "boringssl": "BoringSSL", "mbedtls": "Mbed TLS", "wolfcrypt": "wolfCrypt",
    "cryptopp": "Crypto++",
}  # fmt: skip
_MOST_REASONS = 3
_ORDER = ("password", "key-storage", "aead", "files", "key-agreement", "signing", "hashing")


@dataclass(frozen=True, kw_only=True)
class Said:
    """The answer for one purpose."""

    question: str
    use: str
    """What to use, or why there is no answer."""
    choice: Choice | None = None
    cost: str = ""
    margin: str = ""
    basis: str = ""
    """What kind of figure it is, unless a warm call's time."""
    notes: Sequence[str] = ()
    """What to know before using it."""
    evidence: Sequence[str] = ()
    """Doubts about its figure, how its rivals did, and what was left out."""

    @property
    def sureness(self) -> str:
        return ", ".join(filter(None, [self.margin, self.basis]))


class AdviceText:
    def __init__(self, context: Context, advice: Advice) -> None:
        self._context = context
        self._advice = advice
        self._has_phone = any(device.kind != "workstation" for device in context.devices)

    def asked(self) -> list[Answer]:
        """In the order of an app's life. An app's own questions are there even if they were not measured."""
        answers, is_for_an_app = map(self._advice.answers.__getitem__, _ORDER), self._advice.is_for_an_app
        return [it for it in answers if it.was_asked or (is_for_an_app and it.purpose.only_apps_ask)]

    def headline(self) -> str:
        if not self._advice.has_answers:
            return "Nothing that this run measured can be advised."
        added = [f"{self._title(it.library)} ({_size(it)})" for it in self._advice.libraries]
        names = [device.name for device in self._context.devices]
        where = names[0] if len(names) == 1 else f"the slowest of {numbers.listed(names, 4)}"
        figures = "Times" if self._advice.wishes.by == "time" else "Energies"
        what = f"Add {numbers.listed(added)} to the app." if added else "Add no library to the app."
        return f"{what} {figures} are those of {where}."

    def further(self) -> list[str]:
        """What each further library would buy. A quick run cannot show that."""
        if self._context.data.run.mode == "quick":
            return []
        return [
            f"{self._title(it.library)} ({_size(it)}) would {self._gain(it)}." for it in self._advice.further
        ]

    def on_tuning(self) -> list[str]:
        """How far the password's parameters are from the strongest that fit."""
        answer = self._advice.answers["password"]
        return list(_password_notes(answer, answer.advised)) if answer.advised else []

    def said(self, answer: Answer, device_id: str | None = None) -> Said:
        """For the slowest device, or for the one that is named."""
        purpose = answer.purpose
        option = answer.own.get(device_id) if device_id else answer.advised
        if option is None:
            return Said(
                question=purpose.question, use=self._no_answer(answer), evidence=self._left_out(answer)
            )
        choice = option.choices[device_id] if device_id else option.slowest
        size = choice.result.size_bytes if purpose.name in ("aead", "files", "hashing") else None
        return Said(
            question=purpose.question + (f" of {format_size(size)}" if size else ""),
            use=self._name(option.cell),
            choice=choice,
            cost=_cost(option, choice),
            margin=numbers.margin(choice.cost.value, choice.cost.low, choice.cost.high),
            basis=_basis(choice),
            notes=[*self._lacking(answer, option, device_id), *self._notes(answer, option, choice)],
            evidence=[*_doubts(choice), *self._rivals(answer, option, choice), *self._left_out(answer)],
        )

    def _title(self, library: str) -> str:
        if library in ("platform", "conscrypt") and not self._has_phone:
            return "Java's built-in" if library == "platform" else "Conscrypt"
        return _TITLES.get(library, library)

    def _name(self, cell: Cell) -> str:
        library, name = as_shipped(cell.library), algorithm_name(cell).replace("/", "-")
        if cell.algorithm in passwords.PASSWORD_HASHES:
            name = (
                f"{cell.algorithm} with {passwords.describe(cell.algorithm, passwords.parameters_of(cell))}"
            )
        elif cell.operation == "stream_encrypt" and library in _STREAMS:
            name = f"{_STREAMS[library]} ({name})"
        title = self._title(library)
        if title.endswith("built-in"):
            return f"{title} {name}"
        return f"{name} in {title}" if library in _PLACES else f"{title}'s {name}"

    def _no_answer(self, answer: Answer) -> str:
        if not answer.was_asked:
            return f"Not measured. Add a benchmark such as {answer.purpose.benchmark}"
        if self._advice.wishes.by == "energy":
            return "No safe choice has an energy figure. Set energy: true in the method."
        if reasons := distinct(it.reason for it in answer.left_out if it.result.status == "ok"):
            return f"No measured choice can be advised: {numbers.listed(reasons, 2)}."
        return f"No answer: {sentence(answer.left_out[0].reason[:200])}"

    def _lacking(self, answer: Answer, option: Option, device_id: str | None) -> Iterator[str]:
        """What the run would need for a better answer."""
        purpose, wanted_bytes = answer.purpose, self._advice.wishes.size_bytes
        for device in () if device_id else self._context.devices:
            if device.id not in answer.own:
                yield f"No answer for {device.name}."
            elif (own := answer.own[device.id]) is not option:
                yield f"{device.name} has no figure for it. There, use {self._name(own.cell)}."
        if wanted_bytes and option.cell.size_bytes not in (None, wanted_bytes):
            yield "This is the nearest size that was measured."
        if option.lacks_jni:
            yield f"An app also pays for calling it from Java, which was not measured{_jni_hint([option])}."
        if passed_over := answer.shortlist.passed_over:
            names = numbers.listed(distinct(self._title(it.library) for it in passed_over))
            yield f"Passed over, since no call from Java was measured: {names}{_jni_hint(passed_over)}."
        if option.cell.operation in _STEPS:
            yield f"This is one step of an exchange. For the whole, add {purpose.benchmark}"
        elif purpose.name == "key-agreement" and option.tier:
            yield "The hybrid would be safer, and has no figure here that can be used."

    def _notes(self, answer: Answer, option: Option, choice: Choice) -> Iterator[str]:
        purpose, result = answer.purpose, choice.result
        if purpose.limit_s:
            yield from _password_notes(answer, option)
        if purpose.reason:
            yield purpose.reason
        if option.hardware:
            yield f"It needs {option.hardware}."
        if option.sdk and option.sdk > OLDEST_SDK:
            yield f"It is known to work from API level {option.sdk}."
        if purpose.limit_s and result.peak_rss_bytes:
            yield f"Its process used {numbers.quantity(result.peak_rss_bytes, numbers.BYTE_UNITS)} of memory."
        if sent := wire_bytes(result):
            yield f"It sends {sent}."
        if purpose.in_key_store:
            in_strongbox = dataclasses.replace(option.cell, library="strongbox")
            twin = next((it for it in answer.options if it.cell == in_strongbox), option)
            if twin is not option:
                there = twin.choices.get(result.device_id, twin.slowest)
                yield f"In StrongBox it takes {_cost(twin, there)}."
        if reason := why_slow(result):
            yield f"It is slower than it could be: {reason}."
        if Flag.SOFTWARE_KEY in choice.flags:
            yield Flag.SOFTWARE_KEY.meaning

    def _rivals(self, answer: Answer, option: Option, choice: Choice) -> Iterator[str]:
        device_id = choice.result.device_id
        others = [it for it in answer.shortlist.rivals if it is not option and device_id in it.choices]
        judged = [(it, self._advice.judge(it.choices[device_id], choice)) for it in others]
        # Each that may be as quick is named, so that no answer stands alone that the test cannot single out.
        close = [(it, verdict) for it, verdict in judged if verdict.outcome in ("same", "undecided")]
        for rival, verdict in distinct([*judged[:1], *close]) if option is answer.advised else ():
            theirs = rival.choices[device_id]
            is_unfelt = verdict.outcome == "faster" and not theirs.energy_source
            remark = (
                "too small a saving to feel"
                if is_unfelt and not is_felt(option, rival, answer.purpose)
                else ""
            )
            remark = remark or (why_slow(theirs.result) if verdict.outcome == "slower" else "")
            ending = f": {remark}." if remark else "."
            yield f"{self._name(rival.cell)} takes {_cost(rival, theirs)}, {_against(verdict)}{ending}"
        if len(answer.options) == 1:
            yield "It is the only safe choice that was measured."
        built_in = answer.built_in
        if built_in and not option.is_built_in and device_id in built_in.choices:
            weaker = ", which is less safe" if built_in.tier > option.tier else ""
            cost = _cost(built_in, built_in.choices[device_id])
            yield f"Without a library: {self._name(built_in.cell)} in {cost}{weaker}."

    def _left_out(self, answer: Answer) -> list[str]:
        """Beside an answer, only what has a figure and might be picked, or ran out of memory."""
        told = [
            it
            for it in answer.left_out
            if not answer.advised or it.result.status == "ok" or Flag.TOO_LARGE in it.result.flags
        ]
        return [
            f"Left out, {numbers.listed(distinct(self._name(it.result) for it in alike), 3)}: {reason[:200]}."
            for reason, alike in list(grouped(told, lambda it: it.reason.rstrip(".")).items())[:_MOST_REASONS]
        ]

    def _gain(self, addition: Addition) -> str:
        gains, felt = [], False
        for name, option in addition.uses.items():
            answer = self._advice.answers[name]
            assert answer.advised, "a purpose with rivals has an answer"
            verdict = compared(answer.advised, option, self._advice.judge)
            if verdict and verdict.outcome == "slower":
                question, now = answer.purpose.question, answer.advised.slowest
                then = _cost(option, option.choices[now.result.device_id])
                gains.append(
                    f"{question[0].lower()}{question[1:]} in {then} and not {_cost(answer.advised, now)}"
                )
                felt = felt or is_felt(answer.advised, option, answer.purpose)
        if not gains:
            return "make nothing measurably quicker"
        return numbers.listed(gains) + ("" if felt else ", which no user would feel")


def _password_notes(answer: Answer, option: Option) -> Iterator[str]:
    cell, limit_s = option.cell, answer.purpose.limit_s or 0
    limit, tune = numbers.duration(limit_s * 1e9), f'"cryptobench tune --time {limit_s * 1e3:.0f}ms"'
    if not fits(option, answer.purpose):
        yield f"Nothing safe that was measured fits {limit}. Do not go under these parameters."
    elif passwords.parameters_of(cell) in passwords.floors(cell.algorithm):
        yield f"This is only OWASP's minimum. {tune} finds the strongest parameters that fit {limit}."
    else:
        yield f"No stronger parameters that were measured fit {limit}. {tune} searches in finer steps."
    if cell.algorithm == "bcrypt":
        yield BCRYPT_LIMIT


def _doubts(choice: Choice) -> list[str]:
    return [it.meaning for it in sorted(choice.flags - {Flag.QUICK}) if it.effect is not Effect.NONE]


def _jni_hint(options: Sequence[Option]) -> str:
    names = [name for name, record in libraries().items() if record.base in {it.library for it in options}]
    return f" (measure {numbers.listed(names)})" if names else ""


def _size(addition: Addition) -> str:
    known = {abi: size for abi, size in addition.bytes_by_abi.items() if size}
    if not known:
        return "size not measured"
    texts = {abi: numbers.quantity(size, numbers.BYTE_UNITS) for abi, size in known.items()}
    if len(set(texts.values())) == 1 and len(known) == len(addition.bytes_by_abi):
        return next(iter(texts.values()))
    return ", ".join(f"{text} for {abi}" for abi, text in texts.items())


def _cost(option: Option, choice: Choice) -> str:
    units = numbers.ENERGY_UNITS if choice.energy_source else numbers.TIME_UNITS
    return ("over " if option.lacks_jni else "") + numbers.quantity(choice.cost.value, units)


def _basis(choice: Choice) -> str:
    cost, source = choice.cost, choice.energy_source
    is_model = source == MODEL and Flag.ENERGY_SHARED_OUT not in choice.flags
    kind = f"by {source}{', a model estimate' if is_model else ''}" if source else ""
    parts = [
        "" if cost.low else "no interval",
        kind or ("first call" if choice.is_first_call else ""),
    ]
    if choice.result.cold and choice.result.ns_per_op_p99 and not source:
        parts.append(f"slowest {numbers.duration(choice.result.ns_per_op_p99)}")
    return ", ".join(filter(None, parts))


def _against(verdict: Verdict) -> str:
    if verdict.outcome == "same":
        return "the same"
    if verdict.outcome == "undecided":
        return f"undecided ({verdict.reason})"
    return f"{numbers.factor_with_interval(verdict.ratio)} as much"
