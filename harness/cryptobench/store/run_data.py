"""One stored run, as values. Nothing here reads the store."""

import dataclasses
import functools
import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cryptobench.store.records import Result, Run
from cryptobench.study.flags import parse_flags
from cryptobench.study.libraries import library_names


@dataclass(frozen=True, kw_only=True, eq=False)
class RunData:
    """Each frame has the columns of its table in schema.sql, and joins `table` by `result_id`.

    Only processes whose `state` is `verified` may stand behind a figure. The samples and readings of
    ordinary processes are many, and are read apart, by `Store.samples` and `Store.readings`.
    """

    run: Run
    table: pd.DataFrame
    """`results` as a frame, for exports."""
    devices: pd.DataFrame
    libraries: pd.DataFrame
    processes: pd.DataFrame
    """With `process_id`, and without the proofs."""
    energy: pd.DataFrame
    """With its process's `result_id`, `purpose` and `state`, as have the two below."""
    sustained_samples: pd.DataFrame
    sustained_readings: pd.DataFrame
    steps: pd.DataFrame
    rails: pd.DataFrame
    """The `name` of each power rail that was read for a result."""

    @functools.cached_property
    def results(self) -> list[Result]:
        """One per device and cell, in the config's order."""
        table = self.table.rename(columns={"device": "serial"})
        rows = records(table[[field.name for field in dataclasses.fields(Result) if field.name in table]])
        is_cold = {method: json.loads(method).get("cold", False) for method in self.table["method"].unique()}
        for row, method in zip(rows, self.table["method"], strict=True):
            row["flags"] = parse_flags(row["flags"])
            row["cold"] = is_cold[method]
        return [Result(**row) for row in rows]

    @functools.cached_property
    def native_libraries(self) -> frozenset[str]:
        """The catalogue's, and those of the config's own that are built on one."""
        names = library_names("native")
        return frozenset((*names, *self.libraries.loc[self.libraries["base"].isin(names), "library"]))

    @property
    def measured(self) -> list[Result]:
        """The results that have a figure."""
        return [result for result in self.results if result.status == "ok"]


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of Python values, with None for every kind of missing one."""
    names = [str(name) for name in frame.columns]
    values = frame.astype(object).where(frame.notna(), None)
    return [dict(zip(names, row, strict=True)) for row in values.itertuples(index=False, name=None)]
