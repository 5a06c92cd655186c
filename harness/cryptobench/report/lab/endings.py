"""Whether what an alert told of has passed, and when."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from cryptobench.analysis.baseline import MIN_EFFECT, NIGHTS_FOR_A_STEP
from cryptobench.report.lab.events import Event, Finding
from cryptobench.report.lab.series import LabHistory
from cryptobench.store.records import Run

_WORDS = {
    "regression": ("Still slower", "Back at its level on"),
    "lost": ("Still no figure", "A figure again on"),
    "unjudged": ("Not measured since", "Measured again on"),
    "absent": ("Still absent", "Back on"),
}


class Ending(NamedTuple):
    text: str
    run: Run | None
    """In which it passed."""


class Endings:
    def __init__(self, runs: Sequence[Run], history: LabHistory) -> None:
        self._runs, self._history = runs, history
        self._places = {run.id: place for place, run in enumerate(runs)}

    def of(self, event: Event) -> Ending | None:
        """None for an improvement, which need not pass."""
        if event.kind not in _WORDS:
            return None
        if event.kind in ("regression", "lost") and event.findings:
            each = [self._recovery(event, finding) for finding in event.findings]
        else:
            each = [self._next_visit(event)]
        still, passed = _WORDS[event.kind]
        ended = [run for run in each if run]
        if len(ended) < len(each):
            return Ending(f"{still}: {len(each) - len(ended)} of {len(each)}" if ended else still, None)
        last = max(ended, key=lambda run: self._places[run.id])
        return Ending(f"{passed} {last.started_at[:10]}", last)

    def _next_visit(self, event: Event) -> Run | None:
        later = (run for run in self._runs[self._places[event.run.id] + 1 :] if run.name == event.run.name)
        return next((run for run in later if (run.id, event.device_id) in self._history.counts), None)

    def _recovery(self, event: Event, finding: Finding) -> Run | None:
        """A confirmed step to the old level ends a regression, and so do some nights at that level."""
        series = self._history.lines.get(finding.line, {}).get(event.device_id)
        if series is None:
            return None
        recent = deque[float](maxlen=NIGHTS_FOR_A_STEP)
        for position, ns_per_op, is_doubtful in zip(
            series.positions, series.ns_per_op, series.doubtful, strict=True
        ):
            run = series.track.runs[position]
            if self._places[run.id] <= self._places[event.run.id]:
                continue
            if not (finding.ratio and finding.ns_per_op):
                return run
            if not is_doubtful:
                recent.append(ns_per_op * finding.ratio / finding.ns_per_op)
                # A small regression's own noise would often reach to within the least effect.
                near = min(1 + MIN_EFFECT, math.sqrt(finding.ratio))
                has_stayed = len(recent) == NIGHTS_FOR_A_STEP and median(recent) < near
                if has_stayed or (position in series.steps and recent[-1] < 1 + MIN_EFFECT):
                    return run
        return None
