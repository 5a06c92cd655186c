"""Exporters. Each is a function that writes one run to a text stream."""

from collections.abc import Callable
from typing import TextIO

from cryptobench.errors import UsageError
from cryptobench.report.exports import claims, dashboards, markdown, tabular
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store

_OF_RESULTS: dict[str, Callable[[RunData, TextIO], None]] = {
    "csv": tabular.results_csv,
    "json": tabular.results_json,
    "markdown": markdown.results_table,
    "bencher": dashboards.bencher,
    "github-action-benchmark": dashboards.github_action_benchmark,
}


def export(store: Store, run_id: str | None, format_name: str, out: TextIO) -> None:
    data = store.load(run_id)
    if format_name == "samples":
        if data.run.pruned_at:
            raise UsageError(f"Run {data.run.id} was pruned at {data.run.pruned_at}: its samples are gone.")
        tabular.samples_csv(data, store, out)
    elif format_name == "claims":
        from cryptobench.report.write import recent_history  # It brings matplotlib, which is slow to import.

        claims.claims_csv(data, recent_history(store, data), out)
    else:
        _OF_RESULTS[format_name](data, out)
