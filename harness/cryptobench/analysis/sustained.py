"""Sustained runs: how throughput, temperature and clock go on over a long load."""

import numpy as np
import pandas as pd

from cryptobench.store.run_data import RunData

THROTTLED_SHARE = 0.9
"""A rate under this share of the best one before it counts as throttled."""
_SUSTAINED_PART = 0.25

_SENSORS = ("cpu_c", "battery_c", "clock_khz", "max_clock_khz")
_IDS = {"result_id": "int64", "process_id": "int64"}
_WINDOW_TYPES = _IDS | {"window": "int64", "start_s": "float64", "end_s": "float64", "ops": "int64"}
_WINDOW_TYPES |= dict.fromkeys(("ops_per_s", "bytes_per_s", "share", *_SENSORS), "float64")
_SUMMARY_TYPES = _IDS | {"windows": "int64"}
_SUMMARY_TYPES |= dict.fromkeys(
    (
        *(f"{which}_ops_per_s" for which in ("first", "peak", "mean", "worst", "sustained")),
        "peak_bytes_per_s",
        "sustained_bytes_per_s",
        "sustained_share",
        "time_to_throttle_s",
        "peak_cpu_c",
        "peak_battery_c",
    ),
    "float64",
)


def windows(data: RunData) -> pd.DataFrame:
    """One row per window of each verified sustained process.

    Times count from the first window's start, and `share` is of its rate. A temperature is the window's
    last reading, `clock_khz` its mean and `max_clock_khz` its lowest. A window with no reading has none.
    """
    samples = data.sustained_samples
    samples = samples[(samples["phase"] == "measure") & (samples["state"] == "verified")]
    if samples.empty:
        return pd.DataFrame(columns=list(_WINDOW_TYPES)).astype(_WINDOW_TYPES)
    ok = data.table[data.table["status"] == "ok"]
    sizes = dict(zip(ok["result_id"], ok["size_bytes"].astype("float64"), strict=True))
    readings = dict(list(data.sustained_readings.groupby("process_id")))
    frames = [
        _windows_of(own, readings.get(process_id), sizes[own["result_id"].iloc[0]])
        for process_id, own in samples[samples["result_id"].isin(sizes)].groupby("process_id")
    ]
    table = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
    return table.reindex(columns=list(_WINDOW_TYPES)).astype(_WINDOW_TYPES)


def _windows_of(samples: pd.DataFrame, readings: pd.DataFrame | None, size_bytes: float) -> pd.DataFrame:
    start_ns, wall_ns = samples["start_ns"].to_numpy(), samples["wall_ns"].to_numpy()
    # A streamed message stops the clock now and then, so a window lasts until the next one starts.
    end_ns = np.append(start_ns[1:], start_ns[-1] + wall_ns[-1])
    rate = samples["ops"].to_numpy() * 1e9 / wall_ns
    table = samples[["result_id", "process_id", "ops"]].reset_index(drop=True)
    table = table.assign(
        window=np.arange(1, len(table) + 1),
        start_s=(start_ns - start_ns[0]) / 1e9,
        end_s=(end_ns - start_ns[0]) / 1e9,
        ops_per_s=rate,
        bytes_per_s=rate * (size_bytes or np.nan),
        share=rate / rate[0],
    )
    if readings is None:
        return table
    inside = readings[(readings["at_ns"] > start_ns[0]) & (readings["at_ns"] <= end_ns[-1])]
    for sensor, how in zip(_SENSORS, ("last", "last", "mean", "min"), strict=True):
        own = inside[inside["sensor"] == sensor]
        table[sensor] = own["value"].groupby(np.searchsorted(end_ns, own["at_ns"].to_numpy())).agg(how)
    return table


def summary(data: RunData) -> pd.DataFrame:
    """One row per verified sustained process. Its sustained rate is the mean of its last quarter."""
    rows = []
    for _, own in windows(data).groupby("process_id"):
        rate = own["ops_per_s"]
        late = own.tail(max(1, round(_SUSTAINED_PART * len(own))))
        # One window cannot be compared with itself.
        several = len(own) > 1
        rows.append(
            {
                "result_id": own["result_id"].iloc[0],
                "process_id": own["process_id"].iloc[0],
                "windows": len(own),
                "first_ops_per_s": rate.iloc[0],
                "peak_ops_per_s": rate.max(),
                "mean_ops_per_s": rate.mean(),
                "worst_ops_per_s": rate.min(),
                "sustained_ops_per_s": late["ops_per_s"].mean(),
                "peak_bytes_per_s": own["bytes_per_s"].max(),
                "sustained_bytes_per_s": late["bytes_per_s"].mean(),
                "sustained_share": late["share"].mean() if several else None,
                "time_to_throttle_s": _time_to_throttle_s(own),
                "peak_cpu_c": own["cpu_c"].max(),
                "peak_battery_c": own["battery_c"].max(),
            }
        )
    return pd.DataFrame(rows, columns=list(_SUMMARY_TYPES)).astype(_SUMMARY_TYPES)


def _time_to_throttle_s(own: pd.DataFrame) -> float | None:
    """The start of the first of two slow windows in a row. One alone is more likely another app."""
    rate = own["ops_per_s"]
    slow = rate < THROTTLED_SHARE * rate.cummax()
    starts = own["start_s"][slow & slow.shift(-1, fill_value=False)]
    return None if starts.empty else float(starts.iloc[0])
