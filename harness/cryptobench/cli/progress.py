"""Showing a run's progress on standard error."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn
from rich.table import Column

from cryptobench.runner.listener import Listener
from cryptobench.study.units import format_duration
from cryptobench.text import printable, printable_lines

_PLAIN_EVERY_S = 30.0


class _Notices(Listener):
    def notice(self, text: str) -> None:
        # A closed terminal or a full log must not end a run.
        with contextlib.suppress(OSError):
            click.echo(printable_lines(text), err=True)


class _PlainLines(_Notices):
    """For logs: a line a device now and then."""

    def __init__(self) -> None:
        self._last_line: dict[str, float] = {}

    def activity(self, device: str, text: str) -> None:
        if self._due(device):
            self.notice(f"{device}: {text}")

    def progress(self, device: str, cells_done: int, cells: int, left_s: float) -> None:
        if cells_done == cells:
            self.notice(f"{device}: {cells}/{cells} cells")
        elif self._due(device):
            self.notice(f"{device}: {cells_done}/{cells} cells, about {format_duration(left_s)} left")

    def _due(self, device: str) -> bool:
        now = time.monotonic()
        if device in self._last_line and now - self._last_line[device] < _PLAIN_EVERY_S:
            return False
        self._last_line[device] = now
        return True


class _Bars(Listener):
    """For a terminal: a bar a device, which fills with time, since cells finish late in a run of rounds."""

    def __init__(self, bars: Progress) -> None:
        self._bars = bars
        self._tasks: dict[str, TaskID] = {}
        self._measuring_since: dict[str, float] = {}
        self._lock = threading.Lock()

    def notice(self, text: str) -> None:
        self._bars.console.print(
            printable_lines(text), markup=False, highlight=False, emoji=False, soft_wrap=True
        )

    def activity(self, device: str, text: str) -> None:
        self._bars.update(self._task(device), activity=printable(text))

    def progress(self, device: str, cells_done: int, cells: int, left_s: float) -> None:
        spent_s = time.monotonic() - self._measuring_since.setdefault(device, time.monotonic())
        state = f"{spent_s / (spent_s + left_s) if left_s else 1:.0%}, about {format_duration(left_s)} left"
        self._bars.update(self._task(device), completed=spent_s, total=spent_s + left_s, state=state)

    def _task(self, device: str) -> TaskID:
        with self._lock:
            if device not in self._tasks:
                self._tasks[device] = self._bars.add_task(
                    printable(device), total=None, state="", activity=""
                )
            return self._tasks[device]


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
