"""Progress agrees with itself."""

import pytest
from rich.progress import Progress

from cryptobench.cli import progress
from cryptobench.runner.backlog import Backlog
from cryptobench.runner.forecast import Forecast
from cryptobench.runner.task import Task
from cryptobench.store.past_timings import Past
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.stored import cell


def test_the_words_beside_a_bar_say_what_the_bar_shows(monkeypatch):
    bars = Progress()
    listener = progress._Bars(bars)
    for now_s, left_s in ((100, 60), (130, 30)):
        monkeypatch.setattr(progress.time, "monotonic", lambda now_s=now_s: now_s)
        listener.progress("phone", 0, 9, left_s)
    (task,) = bars.tasks
    assert (task.percentage, task.fields["state"]) == (50, "50%, about 30 s left")


def test_no_rest_is_counted_after_the_last_cell():
    method = Method(windows=2, window_s=30, rest_s=900)
    tasks = [Task(size, PlannedCell("s", "b", cell(size_bytes=size), method)) for size in (64, 128)]
    backlog = Backlog(Forecast("default", Past()), tasks, tasks)
    assert backlog.timing_s == pytest.approx(60 + 900 + 60, abs=5)
    backlog.process_done(tasks[0], 60, finished=True)
    assert backlog.timing_s == pytest.approx(60, abs=5)
