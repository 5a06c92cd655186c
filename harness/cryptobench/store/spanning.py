"""Results across runs and devices: one device of a run, or several runs as one."""

import dataclasses
from collections.abc import Sequence

import pandas as pd

from cryptobench.errors import UsageError
from cryptobench.store.records import Run
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store

_FRAMES = [field.name for field in dataclasses.fields(RunData) if field.type is pd.DataFrame]


def default_runs(store: Store, device: str | None = None) -> list[Run]:
    """The finished runs, oldest first. `device` keeps those with a device of that name, id or serial."""
    if device is None:
        return store.finished_runs()
    with_it = {it.run for it in store.attendances() if device in (it.name, it.device_id, it.serial)}
    if not with_it:
        raise UsageError(f"No run has the device {device!r}. `cryptobench runs` lists each run's devices.")
    return [run for run in store.finished_runs() if run.id in with_it]


def load(store: Store, run_id: str | None, device: str | None = None) -> RunData:
    """By default the latest finished run, or else the latest of all."""
    if run_id is None and (runs := default_runs(store, device)):
        run_id = runs[-1].id
    data = store.load(run_id)
    if device is None:
        return data
    named = data.devices[["name", "device_id", "serial"]].eq(device).any(axis="columns")
    if named.sum() != 1:
        known = ", ".join(data.devices["name"])
        raise UsageError(f"{device!r} does not name one device of {data.run.id}, which has {known}.")
    return _only(data, data.table[data.table["device_id"].isin(data.devices["device_id"][named])])


def latest_of_each_device(store: Store) -> list[str]:
    """The ids of those runs. A quick run counts only for a device that has no other."""
    modes = {run.id: run.mode for run in store.finished_runs()}
    visits = [it for it in store.attendances() if it.run in modes]
    latest = {it.device_id: it.run for it in sorted(visits, key=lambda it: modes[it.run] != "quick")}
    return list(dict.fromkeys(latest.values()))


def load_together(store: Store, run_ids: Sequence[str]) -> RunData:
    """Several runs as one. A cell that was measured on a device more than once has its newest figure."""
    if len(run_ids) < 2:
        return load(store, run_ids[0] if run_ids else None)
    wanted = {store.find(run_id).id for run_id in run_ids}
    parts = [store.load(run.id) for run in store.runs() if run.id in wanted]
    frames = {name: _joined([getattr(part, name) for part in parts]) for name in _FRAMES}

    devices = frames["devices"].drop_duplicates("device_id", keep="last")
    with_id = devices["name"] + " (" + devices["device_id"] + ")"
    devices = devices.assign(name=devices["name"].mask(devices["name"].duplicated(keep=False), with_id))
    frames["devices"] = devices
    frames["libraries"] = frames["libraries"].drop_duplicates(["device_id", "library"], keep="last")

    table = frames["table"].sort_values("status", key=lambda status: status == "ok", kind="stable")
    table = table.drop_duplicates(["device_id", "study", "benchmark", "cell_id"], keep="last").sort_index()
    table = table.assign(device_name=table["device_id"].map(devices.set_index("device_id")["name"]))
    run = dataclasses.replace(parts[-1].run, id=" + ".join(part.run.id for part in parts))
    return _only(RunData(run=run, **frames), table)


def _joined(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)


def _only(data: RunData, table: pd.DataFrame) -> RunData:
    """Those results, and what belongs to them."""
    frames = {}
    for name in _FRAMES:
        frame = table if name == "table" else getattr(data, name)
        key = "result_id" if "result_id" in frame else "device_id"
        frames[name] = frame[frame[key].isin(table[key])].reset_index(drop=True)
    return RunData(run=data.run, **frames)
