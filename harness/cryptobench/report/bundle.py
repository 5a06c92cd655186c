"""A results folder with one run, fit to publish."""

import json
from datetime import datetime
from pathlib import Path

import yaml

from cryptobench.errors import UsageError
from cryptobench.report import exports
from cryptobench.report.write import write_report
from cryptobench.scratch import scratch_folder
from cryptobench.store.copying import copy_run
from cryptobench.store.publishing.rows import Publisher
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.presentation import Presentation


def write_bundle(store: Store, run_id: str | None, output: Path, authors: tuple[str, ...]) -> None:
    """The folder appears whole or not at all. Rows are filtered on their way in, so no page holds a trace."""
    data = store.load(run_id)
    if data.run.state == "running":
        raise UsageError(f"Run {data.run.id} is still running. Wait for it to end, or name another.")
    if output.exists() and any(output.iterdir()):
        raise UsageError(f"{output} is not empty. Give --output a new folder.")
    publisher = Publisher(data)
    new_id = publisher.run_id

    output.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(output.parent) as scratch:
        draft = scratch / "draft"
        with Store.open(draft, create=True) as bundled:
            copy_run(
                store.database,
                bundled.database,
                data.run.id,
                new_id,
                publisher.row,
                without=("private", "lab"),
            )
            write_report(bundled, new_id, draft)
            with (draft / "results.csv").open("w", encoding="utf-8", newline="") as file:
                exports.export(bundled, new_id, "csv", file)
            published = bundled.load(new_id)
        (draft / "config").mkdir()
        for file_name, text in json.loads(published.run.config_sources).items():
            (draft / "config" / file_name).write_text(text, encoding="utf-8")
        (draft / "CITATION.cff").write_text(_citation(published, authors), encoding="utf-8")
        for lock in draft.glob(".*.lock"):
            lock.unlink()
        if output.exists():
            output.rmdir()
        draft.rename(output)


def _citation(data: RunData, authors: tuple[str, ...]) -> str:
    """In the Citation File Format 1.2.0."""
    run, models = data.run, ", ".join(dict.fromkeys(data.devices["model"]))
    follows = "".join(
        f" It follows: {it}" for it in Presentation.from_json(run.presentation).citations.values()
    )
    citation = {
        "cff-version": "1.2.0",
        "message": "If you use these results, please cite them as below.",
        "type": "dataset",
        "title": f"cryptobench results: {run.name} on {models}",
        "authors": [{"name": name} for name in authors or ["Anonymous"]],
        "version": run.id,
        "date-released": datetime.fromisoformat(run.started_at).date().isoformat(),
        "abstract": f"Measured with cryptobench {run.tool_version}, with seed {run.seed}.{follows}",
    }
    return yaml.safe_dump(citation, sort_keys=False, allow_unicode=True)
