"""CSV and JSON."""

import csv
import json
from typing import TextIO

import pandas as pd

from cryptobench.analysis.rows import none_if_missing
from cryptobench.report.exports.frames import results_frame, samples_frame
from cryptobench.store.run_data import RunData
from cryptobench.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def results_csv(data: RunData, out: TextIO) -> None:
    _write_csv(results_frame(data), out)


def samples_csv(data: RunData, samples: pd.DataFrame, out: TextIO) -> None:
    _write_csv(samples_frame(data, samples), out)


def results_json(data: RunData, out: TextIO) -> None:
    rows = [
        {column: none_if_missing(value) for column, value in row.items()}
        for row in results_frame(data).to_dict("records")
    ]
    out.write(json.dumps(rows, indent=1) + "\n")


def _write_csv(frame: pd.DataFrame, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(frame.columns)
    writer.writerows(map(_field, row) for row in frame.itertuples(index=False, name=None))


def _field(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return none_if_missing(value)
    text = value if value.isprintable() else printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
