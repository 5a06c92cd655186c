"""One cell's latest time on each device, against the lowest of them."""

from collections.abc import Mapping

from cryptobench.analysis.comparison.interval import welch
from cryptobench.analysis.comparison.outcome import outcome, why_open
from cryptobench.report import numbers
from cryptobench.report.lab.series import Latest, Series

_WORDS = {"slower": "slower", "faster": "faster", "same": "the same"}


def side_by_side(by_device: Mapping[str, Series]) -> dict[str, dict[str, str]]:
    """For each device: the `time`, its `margin`, its `run`, and a `verdict` if it has a rival."""
    latest = {device_id: series.latest for device_id, series in by_device.items()}
    counting = [it for it in latest.values() if it.counts]
    lowest = min(counting, key=lambda it: it.time.value) if counting[1:] else None
    return {
        device_id: {
            "time": numbers.duration(it.time.value),
            "margin": numbers.margin(it.time.value, it.time.low, it.time.high),
            "run": it.run.id,
            "verdict": _verdict(it, lowest),
        }
        for device_id, it in latest.items()
    }


def _verdict(own: Latest, lowest: Latest | None) -> str:
    if not own.counts:
        return "disturbed"
    if lowest is None or own is lowest:
        return "lowest" if lowest else ""
    verdict = outcome(welch(own.time, lowest.time), top_flags=own.flags, bottom_flags=lowest.flags)
    ratio = verdict.ratio
    size = f"{numbers.factor(ratio.value)} {numbers.margin(ratio.value, ratio.low, ratio.high)}".strip()
    is_unjudged = verdict.outcome == "undecided" and (ratio.low is None or ratio.excludes_one)
    return f"{size}, {'not judged' if is_unjudged else _WORDS.get(verdict.outcome) or why_open(ratio)}"
