"""Exporters. Each is a function that writes one run to a text stream."""

from collections.abc import Callable
from typing import TextIO

from cryptobench.report.exports import dashboards, markdown, tabular
from cryptobench.store.run_data import RunData

EXPORTERS: dict[str, Callable[[RunData, TextIO], None]] = {
    "csv": tabular.results_csv,
    "json": tabular.results_json,
    "samples": tabular.samples_csv,
    "markdown": markdown.results_table,
    "bencher": dashboards.bencher,
    "github-action-benchmark": dashboards.github_action_benchmark,
}
