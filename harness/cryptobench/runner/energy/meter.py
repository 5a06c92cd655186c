"""Energy by an external power meter. The run only notes when each window was, and `meter` adds the log."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from cryptobench.analysis.meter import MeterWindow, added_watts
from cryptobench.errors import CryptobenchError, UsageError
from cryptobench.runner.energy.window import CARRIED_FLAGS, EnergyReader, EnergyUse, EnergyWindow
from cryptobench.sensors.meter_log import MeterLog
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.store.records import Energy
from cryptobench.store.run_data import RunData, records
from cryptobench.store.store import Store
from cryptobench.study.flags import parse_flags

_MOST_PHONE_W = 50.0


class Meter(EnergyReader):
    name = "meter"
    needs_rest = True

    def check(self) -> Unavailable | None:
        return None

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        return Unavailable("its log is still to be added, with `cryptobench meter LOG`")


def add_log(store: Store, data: RunData, path: Path, log: MeterLog, device: str | None) -> list[Energy]:
    """Store and give the meter's account of each window. A log that cannot be lined up changes nothing."""
    owner = _device(data, device)
    rows = _windows(data, owner["device_id"])
    watts = added_watts(log, [_timing(row) for row in rows])
    if isinstance(watts, Unavailable):
        raise CryptobenchError(f"{path} cannot be lined up with {data.run.id}: {watts.reason}.")
    most_w = max(each for each in watts if not isinstance(each, Unavailable))
    if owner["kind"] != "workstation" and most_w > _MOST_PHONE_W:
        raise UsageError(
            f"{path}: a window adds {most_w:.0f} W, which no phone draws. "
            "Put the unit into the header, as in `Power (mW)`."
        )

    flags = dict(zip(data.processes["process_id"], data.processes["flags"], strict=True))
    accounts = []
    with store.write.together():
        for row, added_w in zip(rows, watts, strict=True):
            kept = ("ops", "window_s", "started_unix_s", "span_s", "rest_unix_s", "rest_s")
            account = Energy(source=Meter.name, **{name: row[name] for name in kept})
            if isinstance(added_w, Unavailable):
                account = replace(account, reason=added_w.reason)
            else:
                carried = parse_flags(flags[row["process_id"]]) & CARRIED_FLAGS
                account = replace(account, energy_j=added_w * row["window_s"], flags=carried)
            store.write.energy(row["process_id"], account)
            accounts.append(account)
    return accounts


def _device(data: RunData, named: str | None) -> dict[str, Any]:
    devices = records(data.devices)
    chosen = [it for it in devices if named in (None, it["serial"], it["device_id"], it["name"])]
    if len(chosen) != 1:
        serials = ", ".join(it["serial"] for it in devices)
        raise UsageError(f"Name the device that the meter powered, with --device. The run has: {serials}.")
    return chosen[0]


def _windows(data: RunData, device_id: str) -> list[dict[str, Any]]:
    """One row for each verified window that had a rest. Every source's row has the window's times."""
    own = data.table.loc[data.table["device_id"] == device_id, "result_id"]
    energy = data.energy[data.energy["result_id"].isin(own) & data.energy["rest_unix_s"].notna()]
    if energy.empty:
        raise UsageError(
            f"{data.run.id} has no energy window that a meter could be lined up with. "
            "Run it with `energy: true` and `meter` among the `energy_sources`."
        )
    return records(energy.drop_duplicates("process_id"))


def _timing(row: dict[str, Any]) -> MeterWindow:
    return MeterWindow(
        start_s=row["started_unix_s"],
        length_s=row["span_s"],
        rest_start_s=row["rest_unix_s"],
        rest_s=row["rest_s"],
    )
