"""The exported tables. Scripts rely on these columns: add at the end, and never rename or remove."""

import pandas as pd

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.energy import energy_table, with_energy
from cryptobench.store.run_data import RunData

_CELL = (
    "run", "device", "device_id", "model", "study", "benchmark", "library", "provider", "algorithm", "mode",
    "padding", "key_bits", "iterations", "aad_bytes", "size_bytes", "operation", "accel", "core",
)  # fmt: skip
RESULT_COLUMNS = (
    *_CELL, "status", "reason", "flags", "processes", "ns_per_op", "ns_per_op_low", "ns_per_op_high",
    "cpu_ns_per_op", "first_op_ns", "bytes_per_s", "cpu_percent", "peak_rss_bytes", "cpu_start_c",
    "cpu_end_c", "charge_mah", "energy_ops", "energy_j_per_op", "energy_source",
    "device_name", "kind", "input", "path", "reference", "allocated_bytes_per_op", "temperature_source",
    "result_id", "cycles_per_op", "instructions_per_op", "skin_start_c", "counters_reason", "jit_thresholds",
    "rank", "ratio_to_best", "ratio_to_best_low", "ratio_to_best_high", "memory_bytes", "lanes",
    "chunk_bytes", "library_version", "runtime", "android_release", "standing", "ns_per_op_p99", "calls",
    "function",
)  # fmt: skip
SAMPLE_COLUMNS = (
    *_CELL, "result_id", "process_id", "purpose", "state", "position", "phase", "start_ns", "ops", "wall_ns",
    "cpu_ns", "allocated_bytes", "outlier", "ran_on", "cycles", "instructions", "memory_bytes", "lanes",
    "chunk_bytes", "ns_per_op", "function",
)  # fmt: skip
_OF_A_RESULT = [column for column in SAMPLE_COLUMNS if column in RESULT_COLUMNS and column != "ns_per_op"]
_PLACE_TYPES = {"result_id": "int64", "rank": "Int64", "standing": "object"}
_PLACE_TYPES |= dict.fromkeys(("ratio_to_best", "ratio_to_best_low", "ratio_to_best_high"), "float64")


def results_frame(data: RunData) -> pd.DataFrame:
    places = [
        (it.result.result_id, it.rank, it.standing, it.ratio.value, it.ratio.low, it.ratio.high)
        for it in Rivalry(data).all_places()
    ]
    place_table = pd.DataFrame(places, columns=list(_PLACE_TYPES)).astype(_PLACE_TYPES).set_index("result_id")
    return with_energy(_with_versions(data), energy_table(data)).join(place_table, on="result_id")[
        list(RESULT_COLUMNS)
    ]


def _with_versions(data: RunData) -> pd.DataFrame:
    libraries = data.libraries.set_index(["device_id", "library"])[["version", "runtime"]]
    on_android = data.devices[data.devices["kind"] != "workstation"].set_index("device_id")
    table = data.table.join(
        libraries.rename(columns={"version": "library_version"}), on=["device_id", "library"]
    )
    return table.assign(android_release=table["device_id"].map(on_android["release"]))


def process_fields(data: RunData) -> pd.DataFrame:
    """For each process, those of the samples' columns that all its samples share."""
    processes = data.processes[["result_id", "process_id", "purpose", "state"]].astype({"result_id": "int64"})
    return processes.merge(data.table[_OF_A_RESULT], on="result_id")


def samples_frame(data: RunData, samples: pd.DataFrame) -> pd.DataFrame:
    cells = data.table[_OF_A_RESULT]
    samples = samples.assign(
        ns_per_op=(samples["wall_ns"] / samples["ops"].where(samples["ops"] > 0)).astype(float)
    )
    return samples.astype({"result_id": "int64"}).merge(cells, on="result_id")[list(SAMPLE_COLUMNS)]
