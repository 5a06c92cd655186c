"""What the parts of a report share, read from the store once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.energy import energy_table
from cryptobench.report.content.acceleration import accelerated_cells
from cryptobench.report.content.cautions import device_cautions
from cryptobench.report.content.energy import Account, accounts_of
from cryptobench.report.content.results import ReportedResult, results_of
from cryptobench.report.content.sustained import Load, loads_of
from cryptobench.report.document import Tag
from cryptobench.store.run_data import RunData, records
from cryptobench.study.cell import Cell


@dataclass(frozen=True, kw_only=True)
class ReportedDevice:
    id: str
    name: str
    """With its kind if it is no phone, so that no table or figure can be taken for a phone's."""
    serial: str
    kind: str
    product: str
    system: str
    cpu: str | None
    abi: str | None
    fingerprint: str
    cautions: Sequence[Tag]


@dataclass(frozen=True, kw_only=True)
class Context:
    data: RunData
    devices: Sequence[ReportedDevice]
    results: Sequence[ReportedResult]
    rivalry: Rivalry
    by_id: Mapping[int, ReportedResult]
    accelerated: Mapping[tuple[str, Cell], ReportedResult]
    energy: Mapping[int, Sequence[Account]]
    loads: Mapping[int, Load]
    times_ns: Mapping[int, Sequence[float]]
    """An operation's time in each of a result's processes, or in each window of its sustained run."""

    def device_name(self, device_id: str) -> str:
        return next(device.name for device in self.devices if device.id == device_id)


def context_of(data: RunData) -> Context:
    devices = _devices(data)
    results = results_of(data.results, {device.id: device.name for device in devices})
    loads = loads_of(data)
    timed = data.processes[(data.processes["state"] == "verified") & (data.processes["purpose"] == "timing")]
    times_ns: dict[int, list[float]] = {}
    for result_id, ns_per_op in zip(timed["result_id"].tolist(), timed["ns_per_op"].tolist(), strict=True):
        if ns_per_op > 0:
            times_ns.setdefault(result_id, []).append(ns_per_op)
    return Context(
        data=data,
        devices=devices,
        results=results,
        rivalry=Rivalry(data),
        by_id={result.result_id: result for result in results},
        accelerated=accelerated_cells(results),
        energy=accounts_of(energy_table(data), data.rails),
        loads=loads,
        times_ns=times_ns | {key: [w.ns_per_op for w in load.windows] for key, load in loads.items()},
    )


def _devices(data: RunData) -> list[ReportedDevice]:
    libraries, devices = records(data.libraries), []
    for row in records(data.devices):
        kind, name, maker, model = row["kind"], row["name"], row["manufacturer"] or "", row["model"]
        runtimes = {
            it["library"]: it["runtime"] or "" for it in libraries if it["device_id"] == row["device_id"]
        }
        android = f"Android {row['release'] or '?'} (API {row['sdk']})" if row["sdk"] else None
        devices.append(
            ReportedDevice(
                id=row["device_id"],
                name=name if kind == "phone" or kind in name.lower() else f"{name} ({kind})",
                serial=row["serial"],
                kind=kind,
                product=model if maker.lower() in model.lower() else f"{maker} {model}",
                system=android or row["release"] or "",
                cpu=row["cpu"],
                abi=row["abi"],
                fingerprint=row["fingerprint"],
                cautions=device_cautions(kind, runtimes),
            )
        )
    return devices
