"""When the lab runs: its nights, the last of them, and whether the next is overdue."""

import itertools
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from statistics import median

from cryptobench.store.records import Run

MOST_NIGHTS = 366
_ONE_NIGHT = timedelta(hours=12)
_GAPS_REMEMBERED = 10


def night_of(run: Run) -> date:
    return start_of(run).date()


def start_of(run: Run) -> datetime:
    return datetime.fromisoformat(run.started_at)


def nights_of(runs: Sequence[Run]) -> list[date]:
    """Newest first, with the nights on which nothing ran."""
    nights = [night_of(run) for run in runs]
    count = min(MOST_NIGHTS, (max(nights) - min(nights)).days + 1) if nights else 0
    return [max(nights) - timedelta(days) for days in range(count)]


def last_night(runs: Sequence[Run]) -> list[Run]:
    """The runs of the newest one's date, and those that began shortly before its midnight."""
    return [
        run
        for run in runs
        if night_of(run) == night_of(runs[-1]) or start_of(runs[-1]) - start_of(run) < _ONE_NIGHT
    ]


def overdue_at(runs: Sequence[Run]) -> datetime | None:
    """When the lab has missed two of its usual turns. None for a folder that has no habit."""
    nights = sorted({night_of(run) for run in runs})[-_GAPS_REMEMBERED - 1 :]
    gaps = [(later - earlier).days for earlier, later in itertools.pairwise(nights)]
    return start_of(runs[-1]) + timedelta(days=2 * median(gaps)) + _ONE_NIGHT if gaps[1:] else None
