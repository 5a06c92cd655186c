"""Entering a new run in the store, or taking an unfinished one up again."""

import dataclasses
import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from cryptobench import __version__
from cryptobench.devices.device import Device, DeviceInfo
from cryptobench.errors import BuildError, NoDeviceError, UsageError
from cryptobench.payload.launch import Launcher
from cryptobench.runner import sharding
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.task import Task
from cryptobench.store.records import Attendance, Run
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.store.writer import now
from cryptobench.study.study import PlannedCell, Study
from cryptobench.text import slug


@dataclass(frozen=True)
class Assignment:
    device: Device
    name: str
    tasks: Sequence[Task]


def digest(study: Study) -> str:
    """Changes with the cells, their inputs' content, their methods and the controls, and nothing else."""
    whole = hashlib.sha256(json.dumps(dataclasses.asdict(study.controls)).encode())
    methods = {method: json.dumps(dataclasses.asdict(method)) for method in {p.method for p in study.cells}}
    for planned in study.cells:
        whole.update(
            json.dumps([planned.study, planned.benchmark, planned.cell.key, methods[planned.method]]).encode()
        )
    return whole.hexdigest()


def begin(
    store: Store, study: Study, devices: Sequence[Device], options: RunOptions, listener: Listener
) -> tuple[Run, list[Assignment]]:
    infos = [device.info for device in devices]
    shares: Mapping[str, Sequence[PlannedCell]] = {info.device_id: study.cells for info in infos}
    if options.shard:
        shares = sharding.shard(study.cells, infos)
        for alone, *others in sharding.alike(infos):
            if not others:
                listener.notice(
                    f"{alone.label}: no other device has its model and build, so it runs every cell."
                )
    run = Run(
        id=f"{datetime.now():%Y%m%d-%H%M%S}-{slug(study.name)}",
        name=study.name,
        started_at=now(),
        mode=options.run_mode,
        seed=secrets.randbits(32) if options.seed is None else options.seed,
        command=options.command,
        config_digest=digest(study),
        config_sources=json.dumps(dict(study.sources)),
        presentation=study.presentation,
        tool_version=__version__,
    )
    assignments = []
    with store.write.together():
        run = store.write.run(run)
        for device, name in zip(devices, _names(infos, study.names, store.attendances()), strict=True):
            if cells := shares[device.info.device_id]:
                store.write.device(run.id, device.info, name)
                ids = store.write.pending(run.id, device.info.device_id, cells)
                assignments.append(Assignment(device, name, list(map(Task, ids, cells))))
    return run, assignments


def to_resume(
    store: Store, study: Study, options: RunOptions, device_ids: Collection[str] = ()
) -> RunData | None:
    """The config's latest unfinished run, if possible one with work left on these devices.

    None if all its runs are complete.
    """
    runs = [run for run in store.runs() if run.name == study.name and not run.is_trial]
    if not runs:
        raise UsageError(f"Nothing to resume: the store has no run of {study.name!r}. Leave out --resume.")
    unfinished = [run for run in runs if run.state != "complete"]
    if not unfinished:
        return None
    wanted = (digest(study), options.run_mode)
    with_work_here = {
        it.run for it in store.attendances() if it.device_id in device_ids and not it.finished_at
    }
    run = max(
        (run for run in reversed(unfinished) if (run.config_digest, run.mode) == wanted),
        key=lambda run: (run.id in with_work_here, run.state != "running"),
        default=None,
    )
    if run is None and unfinished[-1].tool_version != __version__:
        raise UsageError(
            f"Cannot resume {unfinished[-1].id}: cryptobench {unfinished[-1].tool_version} began it, and "
            f"{__version__} measures differently. Its results stay; leave out --resume to start anew."
        )
    if run is None:
        raise UsageError(
            f"Cannot resume {unfinished[-1].id}: the config or its options have changed since it began. "
            f"It began as `{unfinished[-1].command}`. Restore that, or leave out --resume to start anew."
        )
    return store.load(run.id)


def serials_to_resume(data: RunData) -> tuple[str, ...]:
    """Whom to ask for when the user names no device. None means every attached phone, under any serial."""
    return tuple(data.devices["serial"]) if (data.devices["kind"] == "workstation").any() else ()


def take_up(
    store: Store,
    data: RunData,
    study: Study,
    devices: Sequence[Device],
    launcher_for: Callable[[Device], Launcher],
) -> list[Assignment]:
    """Rebuild the tasks of a stored run for those of its devices that are here."""
    run = data.run
    stored = {row["device_id"]: row for row in data.devices.to_dict("records")}
    present = [device for device in devices if device.info.device_id in stored]
    if not present:
        names = ", ".join(f"{row['name']} ({row['serial']})" for row in stored.values())
        raise NoDeviceError(f"Cannot resume {run.id}: none of its devices is here. It ran on {names}.")
    for device in present:
        _refuse_if_changed(data, device, stored[device.info.device_id]["fingerprint"], launcher_for(device))

    store.write.abandon_processes(run.id)
    store.write.run_state(run.id, "running")
    planned = {(p.study, p.benchmark, p.cell.key): p for p in study.cells}
    assignments = []
    for device in present:
        keys = store.result_keys(run.id, device.info.device_id)
        tasks = [Task(result_id, planned[key]) for result_id, key in keys.items()]
        for task in tasks:
            task.processes = store.processes(task.result_id, task.role(quick=run.mode == "quick"))
            task.calls_ns = store.single_calls_ns(task.result_id)
            for role in ("energy", "recheck"):
                task.processes += [p for p in store.processes(task.result_id, role) if p.state == "failed"]
        assignments.append(Assignment(device, stored[device.info.device_id]["name"], tasks))
    return assignments


def _refuse_if_changed(data: RunData, device: Device, fingerprint: str, launcher: Launcher) -> None:
    info = device.info
    advice = "Its figures would not be comparable; leave out --resume to start anew."
    if info.fingerprint != fingerprint:
        change = f"the build of {info.label} has changed from {fingerprint} to {info.fingerprint}"
        raise UsageError(f"Cannot resume {data.run.id}: {change}. {advice}")
    for row in data.libraries[data.libraries["device_id"] == info.device_id].to_dict("records"):
        try:
            changed = launcher.artifact(row["library"]).sha256 != row["payload_sha256"]
        except BuildError as error:
            raise UsageError(f"Cannot resume {data.run.id}: {error}") from error
        if changed:
            raise UsageError(
                f"Cannot resume {data.run.id}: the {row['library']} payload has changed. {advice}"
            )


def _names(infos: Sequence[DeviceInfo], given: Mapping[str, str], earlier: Sequence[Attendance]) -> list[str]:
    """Dashboards follow a device by its name, so it keeps the one it had whoever else is there tonight."""
    first_owners = {it.name: it.device_id for it in reversed(earlier)}
    last_names = {it.device_id: it.name for it in earlier}
    names = []
    for info in infos:
        name = given.get(info.serial) or given.get(info.device_id)
        plain = name or info.model
        with_id = f"{plain} ({info.device_id})"
        is_anothers = not name and first_owners.get(plain, info.device_id) != info.device_id
        names.append(with_id if is_anothers or last_names.get(info.device_id) == with_id else plain)
    uses = Counter(names)
    return [
        name if uses[name] == 1 else f"{name} ({info.device_id})"
        for name, info in zip(names, infos, strict=True)
    ]
