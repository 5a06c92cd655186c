"""Two runs, cell by cell, and what else differed between them."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from cryptobench.analysis.baseline import MIN_EFFECT
from cryptobench.analysis.comparable import expected_flags, method_names
from cryptobench.analysis.comparison.change import Change
from cryptobench.analysis.comparison.interval import welch
from cryptobench.analysis.comparison.outcome import Margin, Verdict, outcome
from cryptobench.analysis.estimate import benjamini_hochberg
from cryptobench.analysis.rows import Row, none_if_missing, time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.flags import Flag

_NOTABLE_C = 3.0


@dataclass(frozen=True)
class Difference:
    device_name: str | None
    what: str
    base: str
    new: str


@dataclass(frozen=True)
class Comparison:
    base: str
    new: str
    changes: Sequence[Change]
    differences: Sequence[Difference]
    unmatched: int
    """Cells that are `ok` in only one of the runs."""


def compare(base: RunData, new: RunData, threshold: float = MIN_EFFECT) -> Comparison:
    """Among many cells chance alone moves some, so a change must also pass Benjamini-Hochberg.

    Devices are matched by identity. Two runs of one device each are compared whichever devices they are.
    """
    pairs = _device_pairs(base, new)
    base_id_of = {after["device_id"]: before["device_id"] for before, after in pairs}
    exact = {(r.device_id, r.cell_id, r.study, r.benchmark): r for r in base.measured}
    loose = {(r.device_id, r.cell_id): r for r in base.measured}
    matched = []
    for now in new.measured:
        key = (base_id_of.get(now.device_id, ""), now.cell_id)
        if old := exact.get((*key, now.study, now.benchmark)) or loose.get(key):
            matched.append((old, now, welch(time_of(now), time_of(old))))

    base_methods, new_methods = _methods(base), _methods(new)
    standing = benjamini_hochberg([1.0 if between.p is None else between.p for _, _, between in matched])
    changes = []
    for (old, now, between), stands in zip(matched, standing, strict=True):
        before_method, now_method = base_methods[old.result_id], new_methods[now.result_id]
        verdict = outcome(
            between, Margin(threshold, is_threshold=True), now_method.flags, before_method.flags
        )
        if not (is_comparable := before_method.name == now_method.name):
            reason = f"the method changed from {before_method.name} to {now_method.name}"
            verdict = Verdict("undecided", between, reason)
        elif verdict.outcome in ("slower", "faster") and between.p is not None and not stands:
            verdict = Verdict("undecided", between, f"among {len(matched):,} cells, chance may explain it")
        changes.append(Change(old, now, verdict.outcome, between, verdict.reason, is_comparable))
    differences = [Difference(None, "mode", base.run.mode, new.run.mode)]
    differences.append(Difference(None, "cryptobench", base.run.tool_version, new.run.tool_version))
    differences.append(Difference(None, "rivals were timed", _how_timed(base), _how_timed(new)))
    for before, after in pairs:
        rows = [(old, now) for old, now, _ in matched if now.device_id == after["device_id"]]
        facts = (*_system(before, after), *_libraries(base, new, before, after), *_conditions(rows))
        differences += [Difference(after["name"], what, str(old), str(now)) for what, old, now in facts]
    matched_in_base = {old.result_id for old, _, _ in matched}
    unmatched = len(new.measured) - len(matched) + len(base.measured) - len(matched_in_base)
    return Comparison(
        base.run.id, new.run.id, changes, [d for d in differences if d.base != d.new], unmatched
    )


class _Method(NamedTuple):
    name: str
    flags: frozenset[Flag]
    """Those that are no part of the method."""


def _methods(data: RunData) -> dict[int, _Method]:
    """How each result was measured, by its id."""
    quick = data.run.mode == "quick"
    rows = zip(data.results, data.table["method"], method_names(data.table), strict=True)
    return {
        result.result_id: _Method(
            "one quick sample" if quick else name,
            result.flags - expected_flags(settings, quick=quick),
        )
        for result, settings, name in rows
    }


def _how_timed(data: RunData) -> str:
    return "in turns" if data.processes["set_id"].notna().any() else "alone"


def _device_pairs(base: RunData, new: RunData) -> list[tuple[Row, Row]]:
    before, after = base.devices.to_dict("records"), new.devices.to_dict("records")
    alone = len(before) == len(after) == 1
    return [(old, now) for old in before for now in after if alone or old["device_id"] == now["device_id"]]


_Fact = tuple[str, object, object]


def _system(before: Row, after: Row) -> Iterator[_Fact]:
    for what, column in (
        ("device", "device_id"),
        ("model", "model"),
        ("build", "fingerprint"),
        ("ABI", "abi"),
    ):
        yield what, none_if_missing(before[column]), none_if_missing(after[column])
    for what, column in (("ART module", "art_module"), ("Conscrypt module", "conscrypt_module")):
        if none_if_missing(before[column]) and none_if_missing(after[column]):
            yield what, before[column], after[column]


def _libraries(base: RunData, new: RunData, before: Row, after: Row) -> Iterator[_Fact]:
    def on(data: RunData, device: Row) -> pd.DataFrame:
        return data.libraries[data.libraries["device_id"] == str(device["device_id"])]

    for row in on(base, before).merge(on(new, after), on="library", suffixes=("_0", "_1")).to_dict("records"):
        for what in ("version", "runtime", "source_commit"):
            if none_if_missing(row[f"{what}_0"]) and none_if_missing(row[f"{what}_1"]):
                yield f"{row['library']} {what.replace('_', ' ')}", row[f"{what}_0"], row[f"{what}_1"]
        yield f"{row['library']} payload", row["payload_sha256_0"][:12], row["payload_sha256_1"][:12]


def _conditions(pairs: Sequence[tuple[Result, Result]]) -> Iterator[_Fact]:
    for old, now in pairs:
        yield f"provider of {now.cell}", old.provider, now.provider
    heat = [(old.cpu_start_c, now.cpu_start_c) for old, now in pairs if old.cpu_start_c and now.cpu_start_c]
    if heat:
        old_c, now_c = map(statistics.median, zip(*heat, strict=True))
        if abs(now_c - old_c) >= _NOTABLE_C:
            yield "CPU temperature at the start of cells", f"{old_c:.1f} °C", f"{now_c:.1f} °C"
