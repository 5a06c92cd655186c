"""Stored results as DataFrames. docs/reference/results.md describes the columns.

`results_dir` is the folder that `--results` names, and `run` an id from `load_runs`, by default the latest.
A store or run that is absent or unreadable raises `cryptobench.errors.CryptobenchError`.
"""

import dataclasses
import os
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from cryptobench.analysis import history, sustained
from cryptobench.analysis.advice.sizes import libraries_with_sizes
from cryptobench.analysis.comparable import comparable_rows
from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.nights import counted_rows
from cryptobench.report.exports.frames import results_frame, samples_frame
from cryptobench.store.records import Alert
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store

__all__ = [
    "load_alerts",
    "load_devices",
    "load_dumps",
    "load_energy",
    "load_history",
    "load_libraries",
    "load_processes",
    "load_readings",
    "load_results",
    "load_runs",
    "load_samples",
    "load_times_of_day",
    "load_trends",
    "load_windows",
]

_Folder = str | os.PathLike[str]
_HISTORY_RUNS = 365


def load_runs(results_dir: _Folder = "reports") -> pd.DataFrame:
    """One row per run, oldest first."""
    columns = ["id", "name", "started_at", "finished_at", "state", "mode", "seed", "command", "tool_version"]
    with Store.open(Path(results_dir)) as store:
        return pd.DataFrame(map(vars, store.runs()), columns=columns).rename(columns={"id": "run"})


def load_results(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per device and cell, with the columns of `export --format csv`."""
    return _of_run(results_dir, run, results_frame)


def load_samples(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """Every sample, warm-up included. Only those whose `state` is `verified` passed their proof."""
    with Store.open(Path(results_dir)) as store:
        data = store.load(run)
        return samples_frame(data, store.samples(data.run.id))


def load_energy(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per result and energy source."""
    return _of_run(results_dir, run, energy_table)


def load_windows(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per window of each sustained run."""
    return _of_run(results_dir, run, sustained.windows)


def load_history(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """For each result of the run, the same cell's time in its last 365 runs on that device."""
    with Store.open(Path(results_dir)) as store:
        return store.history(store.load(run).run.id, limit=_HISTORY_RUNS)


def load_trends(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """For each result with enough history, how its time has drifted."""
    return history.trends(counted_rows(load_history(results_dir, run)))


def load_times_of_day(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """For each result with enough history, morning against afternoon against night."""
    return history.times_of_day(comparable_rows(load_history(results_dir, run)))


def load_dumps(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """What the devices printed during the run."""
    with Store.open(Path(results_dir)) as store:
        return store.dumps(store.load(run).run.id)


def load_processes(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per process, in any state. Only `verified` ones stand behind a figure."""
    return _of_run(results_dir, run, lambda data: data.processes)


def load_devices(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per device, with its build, ABI and CPU."""
    return _of_run(results_dir, run, lambda data: data.devices)


def load_libraries(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """One row per device and library, with its version, runtime and build, and what it adds to an app."""
    return _of_run(results_dir, run, libraries_with_sizes)


def load_readings(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """What the sensors read during each process, on the clock of its samples."""
    with Store.open(Path(results_dir)) as store:
        return store.readings(store.find(run).id)


def load_alerts(results_dir: _Folder = "reports", run: str | None = None) -> pd.DataFrame:
    """What `run --check` has raised, oldest first. By default of all runs."""
    with Store.open(Path(results_dir)) as store:
        run_id = run and store.find(run).id
        alerts = [vars(alert) for alert in store.verdicts.alerts() if run_id in (None, alert.run)]
    columns = [field.name for field in dataclasses.fields(Alert)]
    return pd.DataFrame(alerts, columns=columns).astype({"result_id": "Int64"})


def _of_run(results_dir: _Folder, run: str | None, read: Callable[[RunData], pd.DataFrame]) -> pd.DataFrame:
    with Store.open(Path(results_dir)) as store:
        return read(store.load(run))
