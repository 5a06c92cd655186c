"""What `tune` found, as plain text with code to paste, and as JSON."""

from collections.abc import Iterator, Sequence

from cryptobench.analysis.advice.options import as_shipped
from cryptobench.analysis.grouping import grouped
from cryptobench.report import numbers
from cryptobench.report.content.advice import BCRYPT_LIMIT
from cryptobench.study import passwords
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import library_names
from cryptobench.study.passwords import BLOCK_BYTES, Parameters
from cryptobench.study.purposes import use_cases
from cryptobench.study.units import format_size
from cryptobench.text import printable
from cryptobench.tuning.fleet import Answer
from cryptobench.tuning.search import CONFIRMING_PROCESSES, Goal, Trial, Tuned

_CALLS = {
    "Argon2id": {
        "libsodium": (
            "crypto_pwhash(key, 32, password, password_length, salt, {iterations}, {memory_bytes}, "
            "crypto_pwhash_ALG_ARGON2ID13)"
        ),
        "bouncycastle": (
            "new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id).withMemoryAsKB({blocks})"
            ".withIterations({iterations}).withParallelism({lanes}).withSalt(salt).build()"
        ),
        "argon2kt": (
            "Argon2Kt().hash(mode = Argon2Mode.ARGON2_ID, password = password, salt = salt, "
            "tCostInIterations = {iterations}, mCostInKibibyte = {blocks}, parallelism = {lanes})"
        ),
    },
    "scrypt": {
        "libsodium": (
            "crypto_pwhash_scryptsalsa208sha256_ll(password, password_length, salt, 16, "
            "{blocks}, 8, {lanes}, key, 32)"
        ),
        "bouncycastle": "SCrypt.generate(password, salt, {blocks}, 8, {lanes}, 32)",
    },
    "bcrypt": {"bouncycastle": 'OpenBSDBCrypt.generate("2b", password, salt, {iterations})'},
}
_IN_JCA = "new PBEKeySpec(password, salt, {iterations}, 256)"
_IN_ANY_LIBRARY = {
    "Argon2id": "m={blocks},t={iterations},p={lanes}",
    "scrypt": "N={blocks},r=8,p={lanes}",
    "bcrypt": "cost={iterations}",
}


def as_text(answers: Sequence[Answer], goal: Goal) -> str:
    limits = numbers.duration(goal.limit_ns)
    if passwords.floors(goal.algorithm)[0].memory_bytes:
        limits += f" and {format_size(goal.most_memory_bytes)}"
    lines = []
    for library, own in grouped(answers, lambda answer: answer.library).items():
        lines.append(f"{goal.algorithm} in {library}, within {limits}")
        *on_each, for_all = own
        for answer in own if len(on_each) > 1 else on_each:
            lines += _answer_lines(answer, goal)
        if for_all.tuned:
            lines += _to_paste(for_all.tuned, goal.algorithm, library)
        lines.append("")
    lines.append(
        f"Each time is the median first call of {CONFIRMING_PROCESSES} fresh processes, with loading."
    )
    lines.append(use_cases()["password"].reason + " Choose one set, and store it beside the salt.")
    if goal.algorithm == "bcrypt":
        lines.append(BCRYPT_LIMIT)
    return "\n".join(map(printable, lines))


def _answer_lines(answer: Answer, goal: Goal) -> Iterator[str]:
    device, tuned = answer.device, answer.tuned
    name = device.label if device else "All devices, by the slowest"
    if device and device.kind != "phone":
        name = f"{device.model} ({device.kind}, not a phone)"
    if tuned is None:
        yield f"  {name}: {'FAILED' if answer.failed else 'no answer'}: {answer.reason}"
        return
    if tuned.best and tuned.meets_floor(goal.algorithm):
        yield f"  {name}: {_trial(tuned.best, goal.algorithm)}"
    else:
        yield f"  {name}: even OWASP's floor does not fit. {_why_not(tuned, goal)}"
        fits = _trial(tuned.best, goal.algorithm) if tuned.best else "nothing"
        yield f"    What fits, under the floor: {fits}"
    if tuned.memory_reason:
        yield f"    Held to {format_size(tuned.most_memory_bytes)}. With more, {tuned.memory_reason}."
    for warning in _warnings(tuned):
        yield f"    Warning, in at least one process: {Flag(warning).meaning}"


def _why_not(tuned: Tuned, goal: Goal) -> str:
    if tuned.floor:
        return f"It is {_trial(tuned.floor, goal.algorithm)}."
    least_bytes = min(floor.memory_bytes or 0 for floor in passwords.floors(goal.algorithm))
    if least_bytes > tuned.most_memory_bytes:
        return f"It needs at least {format_size(least_bytes)}."
    return "Weaker parameters already use up the time."


def _trial(trial: Trial, algorithm: str) -> str:
    time = f"{numbers.duration(trial.ns_per_op)} (at most {numbers.duration(trial.slowest_ns)})"
    peak = trial.peak_rss_bytes
    memory = f", peak memory {numbers.quantity(peak, numbers.BYTE_UNITS)}" if peak else ""
    return f"{passwords.describe(algorithm, trial.parameters)} in {time}{memory}"


def _to_paste(tuned: Tuned, algorithm: str, library: str) -> Iterator[str]:
    if not (tuned.best and tuned.meets_floor(algorithm)):
        yield "  Do not go under the floor: allow more time or memory, or use a faster library."
        return
    parameters = tuned.best.parameters
    values = {"blocks": (parameters.memory_bytes or 0) // BLOCK_BYTES, **parameters._asdict()}
    yield "  To paste:"
    yield "    " + _IN_ANY_LIBRARY.get(algorithm, "iterations={iterations}").format(**values)
    timed = as_shipped(library)
    calls = _CALLS.get(algorithm) or {timed if timed in library_names("java") else "platform": _IN_JCA}
    for name in sorted(calls, key=lambda name: name != timed):
        if (algorithm, name) != ("Argon2id", "libsodium") or parameters.lanes == 1:
            yield f"    // {name}" + (
                "" if name == timed else ": the same key, in a time that was not measured here"
            )
            yield "    " + calls[name].format(**values)


def _warnings(tuned: Tuned) -> list[str]:
    return sorted({warning for trial in (tuned.best, tuned.floor) if trial for warning in trial.warnings})


def as_json(answers: Sequence[Answer], goal: Goal) -> list[dict[str, object]]:
    return [_answer_json(answer, goal.algorithm) for answer in answers]


def _answer_json(answer: Answer, algorithm: str) -> dict[str, object]:
    device, tuned = answer.device, answer.tuned
    best, floor = (tuned.best, tuned.floor) if tuned else (None, None)
    return {
        "device": device.serial if device else None,
        "library": answer.library,
        "algorithm": algorithm,
        **(best.parameters if best else Parameters())._asdict(),
        "ns_per_op": best.ns_per_op if best else None,
        "meets_floor": tuned is not None and tuned.meets_floor(algorithm),
        "slowest_ns": best.slowest_ns if best else None,
        "peak_rss_bytes": best.peak_rss_bytes if best else None,
        "floor_ns_per_op": floor.ns_per_op if floor else None,
        "kind": device.kind if device else None,
        "warnings": _warnings(tuned) if tuned else [],
        "reason": tuned.memory_reason if tuned else answer.reason,
    }
