"""The JSON that continuous-benchmarking services read. Only `ok` results have a figure to send."""

import json
from collections.abc import Iterator
from pathlib import PurePath
from typing import TextIO

from cryptobench.analysis.rows import Row, cell_of, none_if_missing
from cryptobench.store.run_data import RunData


def bencher(data: RunData, out: TextIO) -> None:
    """Bencher Metric Format, whose built-in `latency` is in nanoseconds."""
    columns = {"value": "ns_per_op", "lower_value": "ns_per_op_low", "upper_value": "ns_per_op_high"}
    metrics = {
        name: {
            "latency": {key: row[column] for key, column in columns.items() if none_if_missing(row[column])}
        }
        for name, row in _named(data)
    }
    out.write(json.dumps(metrics, indent=1) + "\n")


def github_action_benchmark(data: RunData, out: TextIO) -> None:
    """For `tool: customSmallerIsBetter`."""
    entries = []
    for name, row in _named(data):
        notes = (none_if_missing(row["provider"]), f"{row['processes']} processes", row["flags"])
        entry = {
            "name": name,
            "unit": "ns/op",
            "value": row["ns_per_op"],
            "extra": "\n".join(filter(None, notes)),
        }
        if none_if_missing(row["ns_per_op_high"]):
            entry["range"] = f"± {(row['ns_per_op_high'] - row['ns_per_op_low']) / 2:.4g}"
        entries.append(entry)
    out.write(json.dumps(entries, indent=1) + "\n")


def _named(data: RunData) -> Iterator[tuple[str, Row]]:
    for row in data.results[data.results["status"] == "ok"].to_dict("records"):
        cell = cell_of(row)
        own_data = f" {PurePath(cell.input).name}" if cell.input else ""
        yield f"{row['device_name']} / {row['study']} / {row['benchmark']} / {cell}{own_data}", row
