"""The verdicts of `versus`, as Markdown for a review and as JSON."""

import itertools
from collections import Counter
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass

from cryptobench.analysis.comparison.change import Change
from cryptobench.analysis.comparison.outcome import Margin, Outcome, outcome
from cryptobench.report import numbers
from cryptobench.report.exports.markdown import escaped
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData, records
from cryptobench.study.cell import AXES

_VERDICTS: dict[Outcome, str] = {
    "slower": "slower",
    "undecided": "inconclusive",
    "faster": "faster",
    "same": "same",
}
"""What a reviewer must see first comes first."""
_FIRST_OF_A_HASH = 12


@dataclass(frozen=True)
class Build:
    """One library, as it ran on one device."""

    version: str
    commit: str | None
    source_sha256: str | None
    flags: str
    identity: Hashable
    """Equal for two builds that are the same code."""


def builds_of(data: RunData) -> dict[tuple[str, str], Build]:
    """By device id and library."""
    builds = {}
    for row in records(data.libraries):
        version, sha256, flags, choice = row["version"] or "", row["source_sha256"], row["build_flags"], None
        if "javac" in flags:
            # The bundled libraries share one payload. A user's begin with their files, and then the provider.
            files, _, rest = flags.partition("; ")
            choice, flags = rest if sha256 else row["library"], ""
            version = f"{version} ({files})" if sha256 and version != files else version
        builds[row["device_id"], row["library"]] = Build(
            version, row["source_commit"], sha256, flags, (row["payload_sha256"], choice)
        )
    return builds


def as_markdown(changes: Sequence[Change], threshold: float, data: RunData) -> str:
    base, new = escaped(changes[0].base.library), escaped(changes[0].new.library)
    counts = Counter(change.outcome for change in changes)
    tally = ", ".join(f"{counts[found]} {word}" for found, word in _VERDICTS.items() if counts[found])
    lines, builds = [f"**{new}** against **{base}**: {tally}."], builds_of(data)
    for device_id in dict.fromkeys(change.new.device_id for change in changes):
        there = [change for change in changes if change.new.device_id == device_id]
        lines += ["", *_of_one_device(there, builds)]
    if flags := sorted({flag for change in changes for flag in change.base.flags | change.new.flags}):
        lines += ["", *(f"- {flag}: {flag.meaning}" for flag in flags)]
    confidence = (
        f"The {len(changes):,} intervals hold together with 95% confidence."
        if changes[1:]
        else "The interval has 95% confidence."
    )
    ending = f"The threshold is {100 * threshold:g}%. {confidence}"
    if any(it.ratio and outcome(it.ratio, Margin(threshold, is_threshold=True)).reason for it in changes):
        ending += " A cell that is too close to call needs a longer `--budget` or a quieter device."
    return "\n".join([*lines, "", f"{ending} Run {data.run.id}, by cryptobench {data.run.tool_version}."])


def _of_one_device(changes: Sequence[Change], builds: Mapping[tuple[str, str], Build]) -> list[str]:
    base, new = changes[0].base, changes[0].new
    device = new.device_name if new.kind == "phone" else f"{new.device_name} ({new.kind})"
    rows = [_row(change) for change in sorted(changes, key=lambda it: list(_VERDICTS).index(it.outcome))]
    head = [
        "cell",
        escaped(base.library),
        escaped(new.library),
        "change in time",
        "interval",
        "verdict",
        "notes",
    ]
    lines = [f"On {escaped(device)}:", "", *_table(head, rows, right=range(1, 5))]
    both = [builds.get((new.device_id, result.library)) for result in (base, new)]
    if not (both[0] and both[1]):
        return lines
    lines += ["", *_table_of_builds({base.library: both[0], new.library: both[1]})]
    if _are_identical(changes[0], builds):
        lines += ["", "**The two builds are identical**, so any change above is noise."]
    return lines


def _table_of_builds(builds: Mapping[str, Build]) -> list[str]:
    """The flags that both begin with are given once. Only native code has flags to choose."""
    words = [build.flags.split() for build in builds.values()]
    shared = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False))))
    rows = []
    for (library, build), own in zip(builds.items(), words, strict=True):
        sha256 = (build.source_sha256 or "")[:_FIRST_OF_A_HASH]
        commit, dash, dirty = (build.commit or "").partition("-")
        facts = (
            library,
            build.version.removesuffix(f"source {sha256}"),
            commit[:_FIRST_OF_A_HASH] + dash + dirty,
            sha256,
            " ".join(own[shared:]),
        )
        rows.append([escaped(fact) for fact in facts])
    lines = _table(["library", "version", "commit", "SHA-256 of source", "flags"], rows)
    return [*lines, "", f"Both are built with {escaped(' '.join(words[0][:shared]))}."] if shared else lines


def _table(head: Sequence[str], rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """Without the columns that are empty."""
    kept = [column for column in range(len(head)) if any(row[column] for row in rows)]
    rule = "|".join("--:" if column in right else "---" for column in kept)
    lines = [f"| {' | '.join(row[column] for column in kept)} |" for row in (head, *rows)]
    return [lines[0], f"|{rule}|", *lines[1:]]


def _are_identical(change: Change, builds: Mapping[tuple[str, str], Build]) -> bool:
    one, other = (builds.get((it.device_id, it.library)) for it in (change.base, change.new))
    return bool(one and other and one.identity == other.identity)


def as_json(changes: Sequence[Change], data: RunData) -> list[dict[str, object]]:
    builds = builds_of(data)
    return [
        {
            "device": change.new.serial,
            "device_id": change.new.device_id,
            "device_name": change.new.device_name,
            "study": change.new.study,
            "benchmark": change.new.benchmark,
            **{axis: getattr(change.new, axis) for axis in AXES},
            "base": change.base.library,
            "new": change.new.library,
            "base_ns_per_op": change.base.ns_per_op,
            "new_ns_per_op": change.new.ns_per_op,
            "ratio": change.ratio and change.ratio.value,
            "ratio_low": change.ratio and change.ratio.low,
            "ratio_high": change.ratio and change.ratio.high,
            "verdict": _VERDICTS[change.outcome],
            "outcome": change.outcome,
            "reason": change.reason,
            "flags": sorted(change.base.flags | change.new.flags),
            "identical": _are_identical(change, builds),
            "run": data.run.id,
        }
        for change in changes
    ]


def _row(change: Change) -> list[str]:
    new, ratio = change.new, change.ratio
    named = change.base if change.base.function else new
    interval = f"{ratio.low - 1:+.1%} to {ratio.high - 1:+.1%}" if ratio and ratio.low and ratio.high else ""
    reason = change.reason or ""
    # After its colon, such a reason repeats the interval.
    notes = [reason.partition(": ")[0] if interval else reason]
    notes += [flag for flag in sorted(change.base.flags | new.flags) if flag not in notes[0]]
    return [
        escaped(str(named.cell).removeprefix(f"{named.library} ")),
        _time(change.base),
        _time(new),
        f"{ratio.value - 1:+.1%}" if ratio else "",
        interval,
        "**slower**" if change.outcome == "slower" else _VERDICTS[change.outcome],
        escaped(", ".join(filter(None, notes))),
    ]


def _time(result: Result) -> str:
    return numbers.duration(result.ns_per_op) if result.ns_per_op else ""
