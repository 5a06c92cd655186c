"""The plain summary that ends a run: its answer in one screen, also fit for cron's mail."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from cryptobench.analysis.baseline import MIN_HISTORY
from cryptobench.analysis.check import CheckOutcome
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.recommend import recommend
from cryptobench.report.advice import summary_lines
from cryptobench.report.content.cautions import energy_cautions
from cryptobench.report.content.claim_words import worded_claims
from cryptobench.report.content.context import Context, context_of
from cryptobench.report.content.results import ReportedResult, flag_tag
from cryptobench.report.standings import standings_lines
from cryptobench.report.verdicts import verdict_lines
from cryptobench.store.records import Alert, Result
from cryptobench.store.run_data import RunData
from cryptobench.study.flags import Effect, Flag
from cryptobench.text import counted, printable

SCREEN_LINES = 22
"""With the report's path and the shell's prompt, the 24 of a small terminal."""
_MOST_ALERTS = 10
_MOST_FAILURES = 2
_MOST_QUIET_DEVICES = 3
_MOST_FLAGS_EXPLAINED = 2
_LEAST_ROOM_FOR_RIVALS = 6


def run_summary(
    data: RunData,
    findings: Mapping[str, CheckOutcome] | None,
    alerts: Sequence[Alert] = (),
    *,
    history: pd.DataFrame | None = None,
    results_dir: Path = Path("reports"),
    columns: int | None = None,
) -> str:
    """`findings` is by device name, and None without --check. Only its alerts may outgrow the screen.

    Without `columns`, as for a log that will be searched, no line is broken.
    """

    def wrap(line: str) -> list[str]:
        line = printable(line)
        if columns is None:
            return [line]
        indent = " " * (len(line) - len(line.lstrip()) + 2)
        return textwrap.wrap(line, columns, subsequent_indent=indent, break_on_hyphens=False) or [""]

    def wrapped(lines: Iterator[str]) -> list[str]:
        return [part for line in lines for part in wrap(line)]

    context = context_of(data)
    advice = recommend(data, rivalry=context.rivalry)
    is_for_an_app = advice.is_for_an_app and advice.has_answers
    head = wrapped(_head(context, findings, alerts))
    head += [] if is_for_an_app else wrapped(_few_unsupported(context))
    foot = wrapped(_cautions(context))
    claims = worded_claims(data, history)
    # A command that is broken in two cannot be pasted.
    foot.append(printable(f"Next: {_next_step(context, advice.has_answers and not claims, results_dir)}"))
    answer = wrapped(summary_lines(context, advice, columns)) if is_for_an_app else []
    room = SCREEN_LINES - len(head) - len(answer) - len(foot) - 2
    names = {device.id: device.name for device in context.devices}
    verdicts = verdict_lines(claims, names, room - bool(answer), wrap)
    room -= len(verdicts) + bool(verdicts)
    if not is_for_an_app and (not verdicts or room >= _LEAST_ROOM_FOR_RIVALS):
        answer = standings_lines(context, room, wrap)
    earlier = earlier_alerts([alert for alert in alerts if alert.run != data.run.id]).splitlines()
    return "\n\n".join("\n".join(part) for part in (head, verdicts, answer, earlier, foot) if part)


def _head(
    context: Context, findings: Mapping[str, CheckOutcome] | None, alerts: Sequence[Alert]
) -> Iterator[str]:
    data = context.data
    yield f"Run {data.run.id}: {data.run.state}"
    tonight = grouped((alert for alert in alerts if alert.run == data.run.id), lambda alert: alert.device_id)
    if findings is None and len(context.devices) > _MOST_QUIET_DEVICES:
        yield f"{len(context.devices):,} devices: {_counts(data.results)}"
    else:
        for device in data.devices.to_dict("records"):
            results = [result for result in data.results if result.device_id == device["device_id"]]
            kind = "" if device["kind"] == "phone" else f" ({device['kind']}, not a phone)"
            yield f"{device['name']}{kind}: {_counts(results)}"
            yield from (f"  {line}" for line in _alert_lines(tonight.pop(device["device_id"], [])))
            if findings is not None:
                yield from (f"  {line}" for line in _check(findings.get(device["name"])))
    yield from (f"{alert.device_name}: {alert.text}" for of_absent in tonight.values() for alert in of_absent)
    yield from _failures(context)


def _failures(context: Context) -> Iterator[str]:
    failed = [result for result in context.results if result.status == "failed"]
    reasons = list(grouped(failed, lambda result: result.reason).values())
    yield from (f"FAILED {_with_reason(context, alike)}" for alike in reasons[:_MOST_FAILURES])
    if unnamed := sum(map(len, reasons[_MOST_FAILURES:])):
        yield f"The report has {counted(unnamed, 'more failure')}."


def _few_unsupported(context: Context) -> Iterator[str]:
    """In a large matrix they are expected. One or two are an answer that the user is waiting for."""
    unsupported = [result for result in context.results if result.status == "unsupported"]
    if len(unsupported) <= _MOST_FAILURES:
        for alike in grouped(unsupported, lambda result: result.reason).values():
            yield f"Unsupported: {_with_reason(context, alike)}"


def _with_reason(context: Context, alike: Sequence[ReportedResult]) -> str:
    first = alike[0]
    where = f" on {first.device}" if len(context.devices) > 1 else ""
    others = f" and {len(alike) - 1:,} more" if alike[1:] else ""
    reason = first.reason if len(first.reason) <= 240 else f"{first.reason[:240]}..."
    return f"{first.cell}{where}{others}: {reason}"


def _cautions(context: Context) -> Iterator[str]:
    flags = Counter(flag for result in context.results if result.ok for flag in sorted(result.flags))
    if all(it.result_id in context.loads for it in context.results if Flag.NO_INTERVAL in it.flags):
        # A sustained load is one process by design.
        flags.pop(Flag.NO_INTERVAL, 0)
    if flags.pop(Flag.QUICK, 0):
        flags.pop(Flag.NO_INTERVAL, 0)
        yield "A quick run shows only that the cells work. Do not choose by its figures."
    of_devices = distinct(tag for device in context.devices for tag in device.cautions)
    for tag in [*energy_cautions(context.data), *of_devices]:
        yield f"{tag.name}. {tag.meaning}"

    in_order = sorted(flags, key=lambda it: (it.effect != Effect.VOIDS, it.effect == Effect.NONE, -flags[it]))
    for flag in in_order[:_MOST_FLAGS_EXPLAINED]:
        yield f"{flags[flag]:,} {flag}: {flag_tag(flag).meaning}"
    if rest := [f"{flags[flag]:,} {flag}" for flag in in_order[_MOST_FLAGS_EXPLAINED:]]:
        yield f"Also flagged: {', '.join(rest)}."


def _next_step(context: Context, has_advice: bool, results_dir: Path) -> str:
    run = context.data.run
    if run.state != "complete":
        return "run the same command with --resume to finish. What was measured is stored."
    if not any(result.ok for result in context.results):
        return "cryptobench doctor"
    if run.mode == "quick":
        return "run the same command without --quick, for figures with intervals."
    elsewhere = [] if results_dir == Path("reports") else ["--results", str(results_dir)]
    accounts = (account for own in context.energy.values() for account in own)
    if any(it.source == "meter" and not it.cost[0] for it in accounts):
        return shlex.join(["cryptobench", "meter", "LOG", *elsewhere])
    return shlex.join(["cryptobench", "recommend" if has_advice else "export", *elsewhere])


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
    return ", ".join([f"{statuses['ok']} ok", *others])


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
    more = len(lines) - _MOST_ALERTS
    return [*lines[:_MOST_ALERTS], f"... and {more} more"] if more > 0 else list(lines)
