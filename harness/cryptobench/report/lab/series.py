"""Each cell's times on each device, night after night."""

import math
from array import array
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from cryptobench.analysis.comparable import UsualState, expected_flags
from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.nights import Night, doubts_of
from cryptobench.report.lab.lines import Line, Lines
from cryptobench.store import overview
from cryptobench.store.overview import ResultRow
from cryptobench.store.records import Attendance, Run
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag, parse_flags

MOST_RUNS = 400
"""Of one device in one mode."""
# history.js decodes these.
_STEPS_PER_E = 1000
_NO_FIGURE = -32768


class Track(NamedTuple):
    """One device's runs in one mode, oldest first."""

    number: int
    device_id: str
    runs: list[Run]


class Latest(NamedTuple):
    """The newest night that counts, or else the newest."""

    run: Run
    time: Estimate
    flags: frozenset[Flag]
    """Those that are not usual for the cell."""
    counts: bool


@dataclass(frozen=True)
class Series:
    """A line on one device. Arrays, because a lab has a million points."""

    track: Track
    positions: "array[int]"
    """In its track's runs."""
    ns_per_op: "array[float]"
    doubtful: "array[int]"
    steps: frozenset[int]
    """The positions of those that were confirmed."""
    latest: Latest

    def encoded(self) -> dict[str, object]:
        """Two bytes per run: the logarithm against the last figure, to 0.1%, and a bit for doubt."""
        first, positions = self.positions[0], np.array(self.positions)
        logs = np.log(np.array(self.ns_per_op) / self.ns_per_op[-1]).clip(-16, 16)
        codes = np.full(self.positions[-1] - first + 1, _NO_FIGURE, "<i2")
        codes[positions - first] = 2 * np.round(logs * _STEPS_PER_E) + np.array(self.doubtful)
        return {
            "track": self.track.number,
            "first": first,
            "last": float(f"{self.ns_per_op[-1]:.6g}"),
            "codes": b64encode(codes.tobytes()).decode(),
        }


@dataclass
class LabHistory:
    tracks: list[Track] = field(default_factory=list)
    lines: dict[Line, dict[str, Series]] = field(default_factory=dict)
    """Each by device id."""
    counts: dict[tuple[str, str], Counter[str]] = field(default_factory=dict)
    """By run and device id: how many results have each status, and how many of those are `disturbed`."""


def read_history(store: Store, lines: Lines, runs: Sequence[Run], visits: Sequence[Attendance]) -> LabHistory:
    history, nights = LabHistory(), {run.id: run for run in runs if not run.is_trial}
    tracks = grouped(
        (it for it in visits if it.run in nights), lambda it: (it.device_id, nights[it.run].mode)
    )
    for (device_id, mode), own in tracks.items():
        track = Track(len(history.tracks), device_id, [nights[visit.run] for visit in own[-MOST_RUNS:]])
        history.tracks.append(track)
        counts, by_line = [], defaultdict[Line, dict[int, ResultRow]](dict)
        for position, rows in enumerate(
            overview.results_on_device(store, device_id, [it.id for it in track.runs])
        ):
            counts.append(Counter(row.status for row in rows))
            history.counts[track.runs[position].id, device_id] = counts[-1]
            for row in rows:
                if row.ns_per_op and math.isfinite(row.ns_per_op):
                    by_line[lines.of(row, mode)][position] = row
        for line, figures in by_line.items():
            series = history.lines.setdefault(line, {})[device_id] = _series(store, lines, track, figures)
            for position, is_doubtful in zip(series.positions, series.doubtful, strict=True):
                counts[position]["disturbed"] += is_doubtful
    return history


def _series(store: Store, lines: Lines, track: Track, figures: dict[int, ResultRow]) -> Series:
    positions, rows = list(figures), list(figures.values())
    nights = [
        Night(
            it.ns_per_op or 0,
            it.again_ns,
            bool(it.no_verdict),
            bool(it.step_ratio),
            parse_flags(it.flags),
            None,
        )
        for it in rows
    ]
    expected = expected_flags(lines.settings[rows[-1].method_id], quick=track.runs[0].mode == "quick")
    doubts, usual = doubts_of(nights, expected)
    last = next((at for at in reversed(range(len(rows))) if not doubts[at]), len(rows) - 1)
    flags = frozenset[Flag]() if nights[last].again_ns else nights[last].flags - usual.flags
    return Series(
        track,
        array("H", positions),
        array("d", [night.ns_per_op for night in nights]),
        array("B", map(bool, doubts)),
        frozenset(position for position, night in zip(positions, nights, strict=True) if night.is_step),
        Latest(track.runs[positions[last]], _time(store, rows[last], usual), flags, not doubts[last]),
    )


def _time(store: Store, row: ResultRow, usual: UsualState) -> Estimate:
    if not row.again_ns:
        return Estimate(row.ns_per_op or 0, row.processes or 1, row.log_sd)
    again = store.processes(row.result_id, "recheck")
    values = [it.ns_per_op for it in again if it.state == "verified" and not usual.disturbances(it.flags)]
    return replace(Estimate.of([it for it in values if it] or [row.again_ns]), value=row.again_ns)
