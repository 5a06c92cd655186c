"""Showing a run's progress on standard error."""

import contextlib
import math
import sys
import threading
import time
from collections.abc import Iterator

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn
from rich.table import Column

from cryptobench.payload.artifact import Tally
from cryptobench.runner.listener import Listener
from cryptobench.study.units import format_duration
from cryptobench.text import counted, printable, printable_lines

_PLAIN_EVERY_S = 30.0


class _Notices(Listener):
    def notice(self, text: str) -> None:
        # A closed terminal or a full log must not end a run.
        with contextlib.suppress(OSError):
            click.echo(printable_lines(text), err=True)


class _Timekeeper:
    """Cells finish late in a run of rounds, so progress is told in time."""

    def __init__(self) -> None:
        self._since_s: dict[str, float] = {}

    def state(self, device: str, left_s: float) -> tuple[float, str]:
        """The share that is done, and that in words."""
        now_s = time.monotonic()
        spent_s = now_s - self._since_s.setdefault(device, now_s)
        share = spent_s / (spent_s + left_s) if left_s else 1
        return share, f"{share:.0%}, about {format_duration(max(math.ceil(left_s), 1))} left"


class _PlainLines(_Notices):
    """For logs: a line per device now and then."""

    def __init__(self) -> None:
        self._last_line: dict[str, float] = {}
        self._time = _Timekeeper()
        self._states: dict[str, str] = {}

    def activity(self, device: str, text: str) -> None:
        if self._due(device):
            state = f"{_steps(text)}; " if isinstance(text, Tally) else self._states.get(device, "")
            self.notice(f"{device}: {state}{text}")

    def progress(self, device: str, cells_done: int, cells: int, left_s: float) -> None:
        self._states[device] = f"{self._time.state(device, left_s)[1]}; "
        if cells_done == cells:
            self.notice(f"{device}: {cells}/{cells} cells")

    def _due(self, device: str) -> bool:
        now = time.monotonic()
        if device in self._last_line and now - self._last_line[device] < _PLAIN_EVERY_S:
            return False
        self._last_line[device] = now
        return True


class _Bars(Listener):
    """For a terminal: a bar per device."""

    def __init__(self, bars: Progress) -> None:
        self._bars = bars
        self._tasks: dict[str, TaskID] = {}
        self._time = _Timekeeper()
        self._lock = threading.Lock()

    def notice(self, text: str) -> None:
        self._bars.console.print(
            printable_lines(text), markup=False, highlight=False, emoji=False, soft_wrap=True
        )

    def activity(self, device: str, text: str) -> None:
        self._bars.update(self._task(device), activity=printable(text))
        if isinstance(text, Tally):
            self._bars.update(self._task(device), completed=text.done, total=text.total, state=_steps(text))

    def progress(self, device: str, cells_done: int, cells: int, left_s: float) -> None:
        share, state = self._time.state(device, left_s)
        self._bars.update(self._task(device), completed=share, total=1, state=state)

    def _task(self, device: str) -> TaskID:
        with self._lock:
            if device not in self._tasks:
                self._tasks[device] = self._bars.add_task(
                    printable(device), total=None, state="", activity=""
                )
            return self._tasks[device]


def _steps(tally: Tally) -> str:
    return f"{tally.done} of {counted(tally.total, 'step')}"


@contextlib.contextmanager
def shown(*, quiet: bool) -> Iterator[Listener]:
    if quiet or not sys.stderr.isatty():
        yield _Notices() if quiet else _PlainLines()
        return
    columns = (
        TextColumn("{task.description}", markup=False, table_column=Column(max_width=24, no_wrap=True)),
        BarColumn(bar_width=16),
        TextColumn("{task.fields[state]}", markup=False),
        TextColumn(
            "{task.fields[activity]}", "dim", markup=False, table_column=Column(ratio=1, no_wrap=True)
        ),
    )
    # Drawing costs CPU on a workstation that may be the device.
    with Progress(
        *columns, console=Console(stderr=True), refresh_per_second=2, transient=True, expand=True
    ) as bars:
        yield _Bars(bars)
