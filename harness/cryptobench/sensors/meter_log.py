"""An external power meter's log, as energy over time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cryptobench.errors import UsageError
from cryptobench.sensors.meter_fields import Numbers
from cryptobench.sensors.meter_rows import MeterRows

_FINEST_S = 0.005
"""Meters give thousands of rows a second. All count towards the energy, and only some times are kept."""
_DAY_S = 86_400


@dataclass(frozen=True)
class MeterLog:
    at_s: Numbers
    """Rising, from the first row."""
    energy_j: Numbers
    """Since the first row."""
    notes: Sequence[str] = ()
    """What the user should know of how the file was read."""

    def joules(self, start_s: Numbers | float, end_s: Numbers | float) -> Numbers:
        before, after = (np.interp(at_s, self.at_s, self.energy_j) for at_s in (start_s, end_s))
        return np.asarray(after - before)

    def covers(self, start_s: float, end_s: float, longest_gap_s: float) -> bool:
        if start_s < self.at_s[0] or end_s > self.at_s[-1]:
            return False
        first, last = np.searchsorted(self.at_s, [start_s, end_s])
        return bool(np.diff(self.at_s[max(first - 1, 0) : last + 1]).max() <= longest_gap_s)


def read_meter_log(path: Path, column: str | None = None, volts: float | None = None) -> MeterLog:
    """`column` names the power where the header leaves a doubt. With `volts`, the log's current is read."""
    try:
        rows = MeterRows(path, column, volts)
        at_s, energy_j = _integrated(_one_row_a_time(_rising(rows)))
    except UsageError as error:
        raise UsageError(f"{path}: {error}.") from None
    # Some meters count what leaves the supply as negative.
    return MeterLog(at_s, -energy_j if energy_j[-1] < 0 else energy_j, rows.notes)


def _rising(chunks: Iterable[tuple[Numbers, Numbers]]) -> Iterator[tuple[Numbers, Numbers]]:
    """Times from the first row. A time of day starts again at midnight."""
    last_written_s, offset_s = None, 0.0
    for written_s, power_w in chunks:
        if last_written_s is None:
            last_written_s, offset_s = written_s[0], -written_s[0]
        steps_s = np.diff(written_s, prepend=last_written_s)
        days_s = _DAY_S * (np.abs(steps_s + _DAY_S) < 60)
        if (back := steps_s + days_s < 0).any():
            at = int(back.argmax())
            raise UsageError(
                f"its time runs backwards, by {-steps_s[at]:g} s after "
                f"{written_s[at] - steps_s[at] + offset_s:g} s. Export one recording, in order of time"
            )
        yield written_s + offset_s + np.cumsum(days_s), power_w
        last_written_s, offset_s = written_s[-1], offset_s + days_s.sum()


def _one_row_a_time(chunks: Iterable[tuple[Numbers, Numbers]]) -> Iterator[tuple[Numbers, Numbers]]:
    """Rows that share a time, as a batch of PyMonsoon's does, become their mean."""
    held_s, held_w = np.zeros(0), np.zeros(0)
    for new_s, new_w in chunks:
        at_s, power_w = np.concatenate([held_s, new_s]), np.concatenate([held_w, new_w])
        times_s, starts, counts = np.unique(at_s, return_index=True, return_counts=True)
        held_s, held_w = at_s[starts[-1] :], power_w[starts[-1] :]
        if len(times_s) > 1:
            yield times_s[:-1], (np.add.reduceat(power_w, starts) / counts)[:-1]
    if len(held_s):
        yield held_s[:1], held_w.mean(keepdims=True)


def _integrated(chunks: Iterable[tuple[Numbers, Numbers]]) -> tuple[Numbers, Numbers]:
    times, energies = [np.zeros(1)], [np.zeros(1)]
    last_s = total_j = 0.0
    for at_s, power_w in chunks:
        # A row gives the mean power since the row before.
        energy_j = total_j + np.cumsum(power_w * np.diff(at_s, prepend=last_s))
        kept = np.diff(at_s // _FINEST_S, prepend=last_s // _FINEST_S) > 0
        times.append(at_s[kept])
        energies.append(energy_j[kept])
        last_s, total_j = at_s[-1], energy_j[-1]
    if sum(map(len, times)) < 2:
        raise UsageError(f"its rows span {last_s:g} s. It must cover all of the run's energy windows")
    return np.concatenate(times), np.concatenate(energies)
