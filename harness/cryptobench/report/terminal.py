"""The short plain summary that ends a run, fit for cron's mail."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cryptobench.analysis.baseline import MIN_HISTORY
from cryptobench.analysis.check import CheckOutcome
from cryptobench.analysis.grouping import grouped
from cryptobench.store.records import Alert, Result
from cryptobench.store.run_data import RunData
from cryptobench.text import counted, printable

_AT_MOST = 10


def run_summary(
    data: RunData, findings: Mapping[str, CheckOutcome] | None, alerts: Sequence[Alert] = ()
) -> str:
    """`findings` is by device name, and None without --check."""
    lines = [f"Run {data.run.id}: {data.run.state}"]
    tonight = grouped((alert for alert in alerts if alert.run == data.run.id), lambda alert: alert.device_id)
    for device in data.devices.to_dict("records"):
        results = [result for result in data.results if result.device_id == device["device_id"]]
        kind = "" if device["kind"] == "phone" else f" ({device['kind']}, not a phone)"
        lines.append(f"{device['name']}{kind}: {_counts(results)}")
        failed = [f"FAILED {result.cell}: {result.reason}" for result in results if result.status == "failed"]
        lines += [f"  {line}" for line in _capped(failed)]
        lines += [f"  {line}" for line in _alert_lines(tonight.pop(device["device_id"], []))]
        if findings is not None:
            lines += [f"  {line}" for line in _check(findings.get(device["name"]))]
    lines += [f"{alert.device_name}: {alert.text}" for of_absent in tonight.values() for alert in of_absent]
    if data.run.state != "complete":
        lines.append("All that was measured is stored. Run the same command with --resume to finish.")
    earlier = earlier_alerts([alert for alert in alerts if alert.run != data.run.id])
    return "\n".join([*map(printable, lines), *earlier.splitlines()])


def earlier_alerts(alerts: Sequence[Alert]) -> str:
    lines = []
    for (run_id, name), own in grouped(alerts, lambda alert: (alert.run, alert.device_name)).items():
        lines.append(f"Not delivered until now, from run {run_id} on {name}:")
        lines += [f"  {line}" for line in _alert_lines(own)]
    return "\n".join(map(printable, lines))


def _alert_lines(alerts: Sequence[Alert]) -> Iterator[str]:
    for of_kind in grouped(alerts, lambda alert: alert.kind).values():
        yield from _capped([alert.text for alert in of_kind])


def _counts(results: Sequence[Result]) -> str:
    statuses = Counter(result.status for result in results)
    others = [
        f"{statuses[status]} {status}" for status in ("unsupported", "failed", "pending") if statuses[status]
    ]
    flags = Counter(flag for result in results for flag in sorted(result.flags))
    flagged = ", ".join(f"{count} {flag}" for flag, count in flags.most_common())
    return ", ".join([f"{statuses['ok']} ok", *others]) + (f"; flags: {flagged}" if flags else "")


def _check(findings: CheckOutcome | None) -> Iterator[str]:
    if findings is None:
        yield "Not checked against history, because the device did not finish."
        return
    screening = findings.screening
    if screening.judged:
        regressions = sum(step.regression for step in findings.steps)
        outcome = f"{regressions or 'none'} slower"
        if findings.no_verdict:
            outcome = f"{regressions} confirmed slower, {len(findings.no_verdict)} without a verdict"
        yield (
            f"Checked {counted(screening.judged, 'cell')} against history and measured "
            f"{len(screening.suspects)} again: {outcome}."
        )
    if screening.usually_disturbed:
        yield (
            f"The baseline of {counted(screening.usually_disturbed, 'cell')} is of flagged runs, for want of "
            "others, and may hide a small regression."
        )
    for (old, new), count in screening.other_methods.items():
        yield f"Not comparable: {counted(count, 'cell')} whose method changed from {old} to {new}."
    if screening.too_little_history:
        yield (
            f"Not checked: {counted(screening.too_little_history, 'cell')} with too little history "
            f"(it takes {MIN_HISTORY} undisturbed earlier runs)."
        )


def _capped(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _AT_MOST
    return [*lines[:_AT_MOST], f"... and {more} more"] if more > 0 else list(lines)
