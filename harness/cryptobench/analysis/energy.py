"""Energy figures from the stored windows. Each figure rests on one source alone."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import pandas as pd

from cryptobench.analysis.comparison.interval import LEAST_VALUES
from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.rows import Row
from cryptobench.store.run_data import RunData
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES, ENERGY_SOURCES
from cryptobench.study.flags import Flag

MEASURED = {source.name for source in ENERGY_SOURCES if source.is_measured}
MODEL = "batterystats"
_MIB = 1 << 20
_ODD_RATIO, _ODD_SPREADS = 1.5, 5
"""A window is odd if it is off its fellows by this factor, and by so many times their own spread."""
_MOST_RATIO_OF_TWO = 3
_TIGHT = 0.05

_WITH_INTERVALS = ("mah_per_op", "j_per_op", "j_per_mib")
_FIGURES = (
    "ops",
    "window_s",
    "charge_mah",
    *(f"{name}{end}" for name in _WITH_INTERVALS for end in ("", "_low", "_high")),
    "power_w",
)
_TYPES = {"result_id": "int64", "source": "object", "measured": "bool", "windows": "int64"}
_TYPES |= dict.fromkeys(_FIGURES, "float64") | {"flags": "object", "reason": "object"}
# A program may read columns by position, so those of a later release follow the earlier ones.
_TYPES |= {"memory_j_per_op": "float64"}


def needs_more_windows(costs: Sequence[float], most_windows: int) -> bool:
    """A comparison needs three that count. More are worth it only if they can make the figure tight."""
    usual = list(itertools.compress(costs, _are_usual(costs)))
    if len(usual) < LEAST_VALUES:
        return True
    return not _would_be_tight(usual, len(usual)) and _would_be_tight(usual, most_windows)


def _would_be_tight(costs: Sequence[float], windows: int) -> bool:
    """Whether so many windows, scattered as these are, give a 95% interval that is narrow enough."""
    estimate = replace(Estimate.of(costs), count=windows)
    return estimate.high is not None and estimate.high <= (1 + _TIGHT) * estimate.value


def energy_table(data: RunData) -> pd.DataFrame:
    """One row per result and source, for results that are `ok`.

    `ops`, `window_s` and `charge_mah` describe one window. All are geometric means over the `windows`
    that gave a figure, so charge over operations is `mah_per_op`. A row with no figure has a `reason`.
    """
    rows = []
    if not data.energy.empty:
        ok = data.table[data.table["status"] == "ok"]
        sizes = dict(zip(ok["result_id"], ok["size_bytes"].astype("float64"), strict=True))
        stored = data.energy[data.energy["result_id"].isin(sizes)].to_dict("records")
        groups = grouped(stored, lambda window: (window["result_id"], window["source"]))
        for (result_id, source), windows in groups.items():
            labels = {"result_id": result_id, "source": source, "measured": source in MEASURED}
            rows.append(labels | _summarise(windows, sizes[result_id]))
    table = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    rank = table["source"].map({source: at for at, source in enumerate(ENERGY_SOURCE_NAMES)})
    return table.assign(rank=rank).sort_values(["result_id", "rank"], ignore_index=True).drop(columns="rank")


def _summarise(windows: Sequence[Row], size_bytes: float) -> dict[str, object]:
    good = [
        window
        for window in windows
        if window["state"] == "verified" and (window["charge_mah"] > 0 or window["energy_j"] > 0)
    ]
    if not good:
        reasons = dict.fromkeys(it["reason"] for it in windows if isinstance(it["reason"], str))
        return {"windows": 0, "flags": "", "reason": "; ".join(reasons) or "no window was verified"}

    with_figure, good = good, _without_odd(good)
    if not good:
        reason = f"its two windows differ by more than {_MOST_RATIO_OF_TWO} times, and either may be wrong"
        return {"windows": 0, "flags": "", "reason": reason}

    flags = {flag for window in good for flag in window["flags"].split()}
    if len(with_figure) < sum(window["state"] == "verified" for window in windows):
        flags.add(Flag.ENERGY_GAPS)
    if len(good) < len(with_figure):
        flags.add(Flag.ENERGY_OUTLIER)
    joules = [window for window in good if window["energy_j"] > 0]
    charged = [window for window in good if window["charge_mah"] > 0]
    values = {
        "ops": [window["ops"] for window in good],
        "window_s": [window["window_s"] for window in good],
        "charge_mah": [window["charge_mah"] for window in charged],
        "power_w": [window["energy_j"] / window["window_s"] for window in joules],
        "mah_per_op": [window["charge_mah"] / window["ops"] for window in charged],
        "j_per_op": [window["energy_j"] / window["ops"] for window in joules],
        "j_per_mib": [it["energy_j"] / it["ops"] * _MIB / size_bytes for it in joules if size_bytes > 0],
    }
    row: dict[str, object] = {"windows": len(good), "flags": " ".join(sorted(flags)), "reason": None}
    for name, series in values.items():
        if series:
            estimate = Estimate.of(series)
            # Equal values keep their digits, which a trip through logarithms would blur.
            row[name] = series[0] if len(set(series)) == 1 else estimate.value
            if name in _WITH_INTERVALS and estimate.low is not None and estimate.high is not None:
                row[f"{name}_low"] = min(estimate.low, max(series))
                row[f"{name}_high"] = max(estimate.high, min(series))
    # Work that fits the caches adds nothing to the memory's rails, and noise can make that less than nothing.
    if memory := [it["memory_j"] / it["ops"] for it in good if not pd.isna(it["memory_j"])]:
        row["memory_j_per_op"] = max(sum(memory) / len(memory), 0.0)
    return row


def _without_odd(windows: list[Row]) -> list[Row]:
    """Each window's cost per operation, held against its fellows'."""
    column = "energy_j" if all(window["energy_j"] > 0 for window in windows) else "charge_mah"
    if not all(window[column] > 0 for window in windows):
        return windows
    return list(itertools.compress(windows, _are_usual([it[column] / it["ops"] for it in windows])))


def _are_usual(costs: Sequence[float]) -> list[bool]:
    logs = [math.log(cost) for cost in costs]
    if len(logs) < 3:
        return [max(logs) - min(logs) <= math.log(_MOST_RATIO_OF_TWO)] * len(logs)
    distances = [abs(log - median(logs)) for log in logs]
    limit = max(math.log(_ODD_RATIO), _ODD_SPREADS * median(distances))
    return [distance <= limit for distance in distances]


def with_energy(results: pd.DataFrame, energy: pd.DataFrame) -> pd.DataFrame:
    """The results with the export's four energy columns, from `energy_table`.

    `energy_j_per_op` comes from the most preferred source that has it, and `energy_source` names that
    source. `charge_mah` is always batterystats' own, and `energy_ops` the operations in its window.
    The `energy-` flags of the figures shown join `flags`, so that no doubt is lost on the way.
    """
    figures = energy[energy["windows"] > 0]
    model = figures[figures["source"] == MODEL].set_index("result_id")
    ranked = figures.assign(
        no_joules=figures["j_per_op"].isna(),
        rank=figures["source"].map({source: at for at, source in enumerate(ENERGY_SOURCE_NAMES)}),
    )
    best = ranked.sort_values(["no_joules", "rank"]).drop_duplicates("result_id").set_index("result_id")
    ids = results["result_id"]
    ops = ids.map(model["ops"]).astype("float64").fillna(ids.map(best["ops"]).astype("float64"))
    own = zip(results["flags"], ids.map(model["flags"]), ids.map(best["flags"]), strict=True)
    return results.assign(
        flags=pd.Series(
            [_joined(*flags) for flags in own], index=results.index, dtype=results["flags"].dtype
        ),
        charge_mah=ids.map(model["charge_mah"]).astype("float64"),
        energy_ops=ops.round().astype("Int64"),
        energy_j_per_op=ids.map(best["j_per_op"]).astype("float64"),
        energy_source=ids.map(best["source"]).astype("object"),
    )


def _joined(timing: str, *energy: object) -> str:
    """A window that was hot or throttled says nothing against the timing, so it gets a flag of its own."""
    found = {flag for flags in energy if isinstance(flags, str) for flag in flags.split()}
    added = {flag if flag.startswith("energy-") else Flag.ENERGY_DISTURBED for flag in found}
    return " ".join(sorted(added.union(timing.split()))) if added else timing
