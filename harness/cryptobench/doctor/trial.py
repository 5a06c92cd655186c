"""`doctor --full`: a short real run on a phone, and what its results say about that phone."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.config.load import load_study
from cryptobench.devices.device import Device
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.doctor.phone import REPORT_IT
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from cryptobench.sensors.unavailable import SaveDump
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import is_key_store
from cryptobench.study.study import Study

_TELLING_FLAGS = (
    Flag.UNPINNED,
    Flag.UNSETTLED,
    Flag.PREEMPTED,
    Flag.TOO_FAST,
    Flag.HOT,
    Flag.THROTTLED,
    Flag.SUSPENDED,
)
_KEPT_COLUMNS = (
    "benchmark", "library", "provider", "algorithm", "mode", "accel", "core", "status", "reason", "flags",
    "ns_per_op", "cpu_percent", "peak_rss_bytes",
)  # fmt: skip


def load_trial(only: Sequence[str]) -> Study:
    return load_study(str(Path(__file__).with_name("trial.yaml")), only=only)


def check_by_running(
    device: Device, study: Study, listener: Listener, save_dump: SaveDump
) -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as folder, Store.open(Path(folder), create=True) as store:
        data = run_study(
            study, [device], store, RunOptions(command="cryptobench doctor"), listener, Clock()
        ).data
        for dump in store.dumps(data.run.id).to_dict("records"):
            save_dump(dump["name"], dump["text"])
        save_dump("results", data.table[list(_KEPT_COLUMNS)].to_csv(index=False, float_format="%.4g"))
        yield from _cells(data.results)
        yield from _key_stores(data.results)
        yield from _big_core(data.results)
        yield from _conditions(data)
        yield from _energy(data.energy)


def _cells(results: Sequence[Result]) -> Iterator[Finding]:
    for benchmark, rows in grouped(results, lambda result: result.benchmark).items():
        if verified := [row for row in rows if row.status == "ok"]:
            libraries = ", ".join(distinct(row.library for row in verified))
            yield ok(benchmark, f"{len(verified)} of {len(rows)} cells verified, in {libraries}")
        for row in rows:
            text = f"{row.cell} is {row.status}: {row.reason}"
            if row.status == "unsupported":
                yield note(benchmark, text)
            elif row.status != "ok":
                yield problem(benchmark, text, REPORT_IT)


def _key_stores(results: Sequence[Result]) -> Iterator[Finding]:
    verified = [result for result in results if result.status == "ok" and is_key_store(result.library)]
    for (library, path), rows in grouped(verified, lambda result: (result.library, result.path)).items():
        report = note if Flag.SOFTWARE_KEY in rows[0].flags else ok
        yield report(library, f"{', '.join(distinct(row.algorithm for row in rows))} keys are {path}")


def _big_core(results: Sequence[Result]) -> Iterator[Finding]:
    asked = [result for result in results if result.core == "big"]
    measured = [result for result in asked if result.status == "ok"]
    if asked and not measured:
        yield problem("big core", "no cell on it gave a figure", REPORT_IT)
    elif unpinned := [result for result in measured if Flag.UNPINNED in result.flags]:
        text = f"{len(unpinned)} of {len(measured)} cells could not hold it"
        yield problem("big core", text, f"{Flag.UNPINNED.meaning} {REPORT_IT}")


def _conditions(data: RunData) -> Iterator[Finding]:
    verified = data.processes[data.processes["state"] == "verified"]
    if cores := sorted({cpus for cpus in verified["cpus"].dropna() if cpus.isdigit()}):
        yield ok("pinning", f"the kernel confirmed core {' and '.join(cores)}")
    for flag in _TELLING_FLAGS:
        if count := sum(flag in result.flags for result in data.results):
            yield note(flag, f"{count} of {len(data.table)} cells", flag.meaning)
    if sensors := sorted(data.sustained_readings["sensor"].unique()):
        yield ok("sampler", f"it read {', '.join(sensors)} during the work")
    elif (data.processes["purpose"] == "sustained").any():
        yield note("sampler", "it could read no temperature or clock", "Throttling can go unseen.")


def _energy(windows: pd.DataFrame) -> Iterator[Finding]:
    for window in windows.to_dict("records"):
        topic = f"energy from {window['source']}"
        if pd.notna(window["reason"]):
            yield note(topic, window["reason"])
            continue
        amounts = ((window["charge_mah"], "mAh"), (window["energy_j"], "J"))
        text = ", ".join(f"{amount:.3g} {unit}" for amount, unit in amounts if pd.notna(amount))
        flags = f" ({window['flags']})" if window["flags"] else ""
        yield ok(topic, f"{text} in {window['window_s']:.0f} s{flags}")
