"""Rows of the store's frames, as typed values."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from cryptobench.analysis.estimate import Estimate
from cryptobench.store.records import Summary

Row = Mapping[Hashable, Any]


def none_if_missing(value: Any) -> Any:  # noqa: ANN401
    """None for each of pandas' ways to say that a value is missing."""
    return None if pd.isna(value) else value


def time_of(result: Summary) -> Estimate:
    """Of an `ok` result."""
    assert result.ns_per_op is not None, "only a verified result has a figure"
    return Estimate(result.ns_per_op, result.processes or 1, result.log_sd)


def positions_by_result(history: pd.DataFrame) -> Iterator[tuple[int, npt.NDArray[np.intp]]]:
    """Each result id of `Store.history`, with the positions of its rows."""
    ids = history["result_id"].to_numpy()
    for at in np.split(np.arange(len(ids)), np.flatnonzero(ids[1:] != ids[:-1]) + 1):
        if len(at):
            yield int(ids[at[0]]), at
