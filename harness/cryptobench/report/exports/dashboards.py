"""The JSON that continuous-benchmarking services read. Only `ok` results have a figure to send."""

import json
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath
from typing import TextIO

from cryptobench.analysis.grouping import grouped
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.flags import flags_text


def bencher(data: RunData, out: TextIO) -> None:
    """Bencher Metric Format, whose built-in `latency` is in nanoseconds."""
    columns = {"value": "ns_per_op", "lower_value": "ns_per_op_low", "upper_value": "ns_per_op_high"}
    metrics = {
        name: {"latency": {key: ns for key, column in columns.items() if (ns := getattr(result, column))}}
        for name, result in _named(data)
    }
    out.write(json.dumps(metrics, indent=1) + "\n")


def github_action_benchmark(data: RunData, out: TextIO) -> None:
    """For `tool: customSmallerIsBetter`."""
    entries = []
    for name, result in _named(data):
        notes = (result.provider, f"{result.processes} processes", flags_text(result.flags))
        entry = {
            "name": name,
            "unit": "ns/op",
            "value": result.ns_per_op,
            "extra": "\n".join(filter(None, notes)),
        }
        if result.ns_per_op_high and result.ns_per_op_low:
            entry["range"] = f"± {(result.ns_per_op_high - result.ns_per_op_low) / 2:.4g}"
        entries.append(entry)
    out.write(json.dumps(entries, indent=1) + "\n")


def _named(data: RunData) -> Iterator[tuple[str, Result]]:
    alike = grouped(data.results, _name_without_input)
    for result in data.measured:
        name = _name_without_input(result)
        if result.input:
            name += f" {_shortest_name(result.input, [it.input for it in alike[name] if it.input])}"
        yield name, result


def _name_without_input(result: Result) -> str:
    """Sizes are in bytes: a dashboard follows a series by its name, so no choice of unit may change it."""
    return f"{result.device_name} / {result.study} / {result.benchmark} / {result.name_with('B')}"


def _shortest_name(path: str, among: Sequence[str]) -> str:
    """The file's name, with as many of its folders as tell it from the others."""
    parts, others = PureWindowsPath(path).parts, [PureWindowsPath(it).parts for it in among if it != path]
    count = 1
    while count < len(parts) and any(other[-count:] == parts[-count:] for other in others):
        count += 1
    return "/".join(parts[-count:])
