"""The short plain summary that ends a run, fit for cron's mail."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cryptobench.analysis.check import MIN_HISTORY, CheckOutcome
from cryptobench.report import numbers
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.text import counted, printable

_AT_MOST = 10


def run_summary(data: RunData, findings: Mapping[str, CheckOutcome] | None) -> str:
    """`findings` is by device name, and None without --check."""
    lines = [f"Run {data.run.id}: {data.run.state}"]
    for device in data.devices.to_dict("records"):
        results = [result for result in data.results if result.device_id == device["device_id"]]
        kind = "" if device["kind"] == "phone" else f" ({device['kind']}, not a phone)"
        lines.append(f"{device['name']}{kind}: {_counts(results)}")
        failed = [f"FAILED {result.cell}: {result.reason}" for result in results if result.status == "failed"]
        lines += [f"  {line}" for line in _capped(failed)]
        if findings is not None:
            lines += [f"  {line}" for line in _check(findings.get(device["name"]), results)]
    if data.run.state != "complete":
        lines.append("All that was measured is stored. Run the same command with --resume to finish.")
    return "\n".join(map(printable, lines))


def _counts(results: Sequence[Result]) -> str:
    statuses = Counter(result.status for result in results)
    others = [
        f"{statuses[status]} {status}" for status in ("unsupported", "failed", "pending") if statuses[status]
    ]
    flags = Counter(flag for result in results for flag in sorted(result.flags))
    flagged = ", ".join(f"{count} {flag}" for flag, count in flags.most_common())
    return ", ".join([f"{statuses['ok']} ok", *others]) + (f"; flags: {flagged}" if flags else "")


def _check(findings: CheckOutcome | None, results: Sequence[Result]) -> Iterator[str]:
    if findings is None:
        yield "Not checked against history, because the device did not finish."
        return
    screening, cells = findings.screening, {result.result_id: result for result in results}
    steps = []
    for step in sorted(findings.steps, key=lambda step: -step.ratio):
        verdict, change = ("REGRESSION", "more") if step.regression else ("Improvement", "less")
        cause = f"; likely cause: {step.cause}" if step.cause else ""
        amount = numbers.percent(abs(step.ratio - 1))
        steps.append(f"{verdict} {cells[step.result_id].cell}: takes {amount} {change} time{cause}")
    yield from _capped(steps)
    if screening.judged:
        regressions = sum(step.regression for step in findings.steps)
        yield (
            f"Checked {counted(screening.judged, 'cell')} against history and measured "
            f"{len(screening.suspects)} again: {regressions or 'none'} slower."
        )
    if screening.too_little_history:
        yield (
            f"Not checked: {counted(screening.too_little_history, 'cell')} with too little history "
            f"(it takes {MIN_HISTORY} earlier runs)."
        )


def _capped(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _AT_MOST
    return [*lines[:_AT_MOST], f"... and {more} more"] if more > 0 else list(lines)
