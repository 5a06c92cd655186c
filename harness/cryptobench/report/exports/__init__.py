"""The export formats. The command line lists them, so nothing slow is imported until one is used."""

import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING, TextIO

from cryptobench.errors import UsageError

if TYPE_CHECKING:
    from cryptobench.store.run_data import RunData
    from cryptobench.store.store import Store

Exporter = Callable[["RunData", "Store", TextIO], None]


def _of_results(function: str) -> Exporter:
    """`function` is a `module:name` in this package, and takes a run's data and a text stream."""
    return lambda data, _store, out: pkgutil.resolve_name(f"{__name__}.{function}")(data, out)


def _samples(data: "RunData", store: "Store", out: TextIO) -> None:
    from cryptobench.report.exports import tabular

    if data.run.pruned_at:
        raise UsageError(f"Run {data.run.id} was pruned at {data.run.pruned_at}: its samples are gone.")
    tabular.samples_csv(data, store, out)


def _claims(data: "RunData", store: "Store", out: TextIO) -> None:
    from cryptobench.report.exports import claims
    from cryptobench.report.write import recent_history

    claims.claims_csv(data, recent_history(store, data), out)


FORMATS: dict[str, Exporter] = {
    "csv": _of_results("tabular:results_csv"),
    "json": _of_results("tabular:results_json"),
    "samples": _samples,
    "claims": _claims,
    "markdown": _of_results("markdown:results_table"),
    "bencher": _of_results("dashboards:bencher"),
    "github-action-benchmark": _of_results("dashboards:github_action_benchmark"),
}


def export(store: "Store", run_id: str | None, format_name: str, out: TextIO) -> None:
    FORMATS[format_name](store.load(run_id), store, out)
