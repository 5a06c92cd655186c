"""Each cell's times on each device, night after night."""

import hashlib
import math
from array import array
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from cryptobench.analysis.comparable import expected_flags, method_name
from cryptobench.analysis.grouping import grouped
from cryptobench.store import overview
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.flags import DISTURBANCES, Flag, parse_flags

MOST_RUNS = 400
"""Of one device in one mode."""
# script.js decodes these.
_STEPS_PER_E = 1000
_NO_FIGURE = -32768


class Line(NamedTuple):
    """What makes figures comparable across nights and devices."""

    study: str
    benchmark: str
    cell_id: int
    method: str

    def anchor(self, cell: Cell) -> str:
        named = repr((self.study, self.benchmark, cell.key, cell.input, self.method))
        return f"cell-{hashlib.sha256(named.encode()).hexdigest()[:10]}"


@dataclass
class Series:
    """A line on one device. Arrays, because a lab has a million points."""

    track: int
    positions: "array[int]" = field(default_factory=lambda: array("H"))
    """In its track's runs."""
    ns_per_op: "array[float]" = field(default_factory=lambda: array("d"))
    doubtful: "array[int]" = field(default_factory=lambda: array("B"))
    steps: list[tuple[int, float, str | None]] = field(default_factory=list)
    """Position, ratio and cause."""

    def encoded(self) -> dict[str, object]:
        """Two bytes a run: the logarithm against the last figure, to 0.1%, and a bit for doubt."""
        first, positions = self.positions[0], np.array(self.positions)
        logs = np.log(np.array(self.ns_per_op) / self.ns_per_op[-1]).clip(-16, 16)
        codes = np.full(self.positions[-1] - first + 1, _NO_FIGURE, "<i2")
        codes[positions - first] = 2 * np.round(logs * _STEPS_PER_E) + np.array(self.doubtful)
        return {
            "track": self.track,
            "first": first,
            "last": float(f"{self.ns_per_op[-1]:.6g}"),
            "codes": b64encode(codes.tobytes()).decode(),
            "steps": self.steps,
        }


class Track(NamedTuple):
    """One device's runs in one mode, oldest first."""

    device_id: str
    run_ids: list[str]


@dataclass
class LabHistory:
    tracks: list[Track] = field(default_factory=list)
    lines: dict[Line, dict[str, Series]] = field(default_factory=dict)
    """Each by device id."""
    counts: dict[tuple[str, str], Counter[str]] = field(default_factory=dict)
    """By run and device id: how many results have each status, and how many are `doubtful`."""
    alerted: dict[int, tuple[Line, int]] = field(default_factory=dict)
    """The line of each result that has an alert, and its position in its track."""


def read_history(store: Store, alerted_ids: set[int]) -> LabHistory:
    history, modes = LabHistory(), {run.id: run.mode for run in store.runs()}
    settings, steps, rechecked = (
        overview.method_settings(store),
        overview.steps(store),
        overview.rechecked(store),
    )
    for (device_id, mode), visits in grouped(
        store.attendances(), lambda it: (it.device_id, modes[it.run])
    ).items():
        track = Track(device_id, [visit.run for visit in visits[-MOST_RUNS:]])
        history.tracks.append(track)
        prefix = "" if mode == "default" else f"{mode}: "
        doubts = {
            method_id: (DISTURBANCES | {Flag.UNFINISHED}) - expected_flags(text, quick=mode == "quick")
            for method_id, text in settings.items()
        }
        for position, rows in enumerate(overview.results_on_device(store, device_id, track.run_ids)):
            counts = history.counts[track.run_ids[position], device_id] = Counter(row.status for row in rows)
            for row in rows if mode != "versus" else ():
                method = prefix + method_name(settings[row.method_id], row.jit_thresholds)
                line = Line(row.study, row.benchmark, row.cell_id, method)
                if row.result_id in alerted_ids:
                    history.alerted[row.result_id] = (line, position)
                if not row.ns_per_op or not math.isfinite(row.ns_per_op):
                    continue
                by_device = history.lines.setdefault(line, {})
                if (series := by_device.get(device_id)) is None:
                    series = by_device[device_id] = Series(len(history.tracks) - 1)
                is_doubtful = row.result_id in rechecked or bool(
                    parse_flags(row.flags) & doubts[row.method_id]
                )
                counts["doubtful"] += is_doubtful
                series.positions.append(position)
                series.ns_per_op.append(row.ns_per_op)
                series.doubtful.append(is_doubtful)
                if row.result_id in steps:
                    series.steps.append((position, *steps[row.result_id]))
    return history


def title_of(cell: Cell) -> str:
    return f"{cell} {PureWindowsPath(cell.input).name}" if cell.input else str(cell)
