"""The verdicts of `versus`, as Markdown for a review and as JSON."""

from collections import Counter
from collections.abc import Sequence

from cryptobench.analysis.comparison.change import Change
from cryptobench.analysis.comparison.outcome import Outcome
from cryptobench.report import numbers
from cryptobench.report.exports.markdown import escaped
from cryptobench.store.records import Result
from cryptobench.study.cell import AXES

_VERDICTS: dict[Outcome, str] = {
    "slower": "slower",
    "undecided": "inconclusive",
    "faster": "faster",
    "same": "same",
}
"""What a reviewer must see first comes first."""


def as_markdown(changes: Sequence[Change], threshold: float) -> str:
    base, new = escaped(changes[0].base.library), escaped(changes[0].new.library)
    counts = Counter(change.outcome for change in changes)
    tally = ", ".join(f"{counts[found]} {word}" for found, word in _VERDICTS.items() if counts[found])
    lines = [
        f"**{new}** against **{base}**: {tally}.",
        "",
        f"| device | cell | {base} | {new} | change in time | interval | verdict | notes |",
        "|---|---|--:|--:|--:|--:|---|---|",
    ]
    for change in sorted(changes, key=lambda change: list(_VERDICTS).index(change.outcome)):
        lines.append(f"| {' | '.join(_row(change))} |")
    lines += [
        "",
        f"The threshold is {100 * threshold:g}%. "
        + (
            f"The intervals hold together for all {len(changes):,} cells with 95% confidence."
            if changes[1:]
            else "The interval has 95% confidence."
        ),
    ]
    return "\n".join(lines)


def as_json(changes: Sequence[Change]) -> list[dict[str, object]]:
    return [
        {
            "device": change.new.device,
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
        }
        for change in changes
    ]


def _row(change: Change) -> list[str]:
    new, ratio = change.new, change.ratio
    device = new.device_name if new.kind == "phone" else f"{new.device_name} ({new.kind})"
    interval = f"{ratio.low - 1:+.1%} to {ratio.high - 1:+.1%}" if ratio and ratio.low and ratio.high else ""
    return [
        escaped(device),
        escaped(str(new.cell).removeprefix(f"{new.library} ")),
        _time(change.base),
        _time(new),
        f"{ratio.value - 1:+.1%}" if ratio else "",
        interval,
        "**slower**" if change.outcome == "slower" else _VERDICTS[change.outcome],
        escaped(change.reason or ", ".join(sorted(change.base.flags | new.flags))),
    ]


def _time(result: Result) -> str:
    return numbers.duration(result.ns_per_op) if result.ns_per_op else ""
