"""The verdicts of `versus`, as Markdown for a review and as JSON."""

from collections import Counter
from collections.abc import Sequence

from cryptobench.analysis.goals import VersusVerdict
from cryptobench.analysis.versus import Duel
from cryptobench.report import numbers
from cryptobench.report.exports.markdown import escaped
from cryptobench.store.records import Result
from cryptobench.study.cell import AXES
from cryptobench.study.flags import Flag
from cryptobench.text import counted

_VERDICTS: tuple[VersusVerdict, ...] = ("slower", "inconclusive", "faster", "same")
"""What a reviewer must see first."""
# The verdict says these already.
_UNSAID_FLAGS = frozenset({Flag.UNDECIDED, Flag.IMPRECISE, Flag.OUTLIERS})


def as_markdown(duels: Sequence[Duel], threshold: float) -> str:
    base, new = escaped(duels[0].base.library), escaped(duels[0].new.library)
    counts = Counter(duel.verdict for duel in duels)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in _VERDICTS if counts[verdict])
    lines = [
        f"**{new}** against **{base}**: {tally}.",
        "",
        f"| device | cell | {base} | {new} | change in time | interval | verdict | notes |",
        "|---|---|--:|--:|--:|--:|---|---|",
    ]
    for duel in sorted(duels, key=lambda duel: _VERDICTS.index(duel.verdict)):
        lines.append(f"| {' | '.join(_row(duel))} |")
    lines += [
        "",
        f"The threshold is {100 * threshold:g}%. The change is from turns "
        f"on one core, and so is surer than the two times. The intervals hold together for "
        f"{counted(len(duels), 'cell')} with 95% confidence.",
    ]
    return "\n".join(lines)


def as_json(duels: Sequence[Duel]) -> list[dict[str, object]]:
    return [
        {
            "device": duel.new.device,
            "device_id": duel.new.device_id,
            "device_name": duel.new.device_name,
            "study": duel.new.study,
            "benchmark": duel.new.benchmark,
            **{axis: getattr(duel.new, axis) for axis in AXES},
            "base": duel.base.library,
            "new": duel.new.library,
            "base_ns_per_op": duel.base.ns_per_op,
            "new_ns_per_op": duel.new.ns_per_op,
            "ratio": duel.ratio and duel.ratio.value,
            "ratio_low": duel.ratio and duel.ratio.low,
            "ratio_high": duel.ratio and duel.ratio.high,
            "verdict": duel.verdict,
            "reason": duel.reason,
            "flags": sorted(duel.base.flags | duel.new.flags),
        }
        for duel in duels
    ]


def _row(duel: Duel) -> list[str]:
    new, ratio = duel.new, duel.ratio
    device = new.device_name if new.kind == "phone" else f"{new.device_name} ({new.kind})"
    interval = f"{ratio.low - 1:+.1%} to {ratio.high - 1:+.1%}" if ratio and ratio.low and ratio.high else ""
    return [
        escaped(device),
        escaped(str(new.cell).removeprefix(f"{new.library} ")),
        _time(duel.base),
        _time(new),
        f"{ratio.value - 1:+.1%}" if ratio else "",
        interval,
        "**slower**" if duel.verdict == "slower" else duel.verdict,
        escaped(duel.reason or ", ".join(sorted((duel.base.flags | new.flags) - _UNSAID_FLAGS))),
    ]


def _time(result: Result) -> str:
    return numbers.duration(result.ns_per_op) if result.ns_per_op else ""
