"""CSV and JSON."""

import csv
import json
import operator
from typing import TextIO

import pandas as pd

from cryptobench.analysis.rows import none_if_missing
from cryptobench.report.exports.frames import SAMPLE_COLUMNS, process_fields, results_frame
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")
_PHASES = {"first", "warmup", "measure"}
"""A sample's only text. Any other came from a strange store, and needs escaping."""


def results_csv(data: RunData, out: TextIO) -> None:
    write_csv(results_frame(data), out)


def samples_csv(data: RunData, store: Store, out: TextIO) -> None:
    """Streamed: a run can have millions."""
    processes = process_fields(data)
    own = [column for column in SAMPLE_COLUMNS if column not in processes]
    in_order = operator.itemgetter(*map([*processes.columns, *own].index, SAMPLE_COLUMNS))
    phase_at, id_at = own.index("phase"), list(processes.columns).index("process_id")
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(SAMPLE_COLUMNS)
    for process in processes.itertuples(index=False, name=None):
        shared = tuple(map(_field, process))
        for batch in store.samples_of_process(int(process[id_at]), own):
            if not {sample[phase_at] for sample in batch} <= _PHASES:
                batch = [tuple(map(_field, sample)) for sample in batch]
            writer.writerows([in_order(shared + sample) for sample in batch])


def results_json(data: RunData, out: TextIO) -> None:
    rows = [
        {column: none_if_missing(value) for column, value in row.items()}
        for row in results_frame(data).to_dict("records")
    ]
    out.write(json.dumps(rows, indent=1) + "\n")


def write_csv(frame: pd.DataFrame, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(frame.columns)
    writer.writerows(map(_field, row) for row in frame.itertuples(index=False, name=None))


def _field(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return none_if_missing(value)
    text = value if value.isprintable() else printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
