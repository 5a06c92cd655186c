"""Two runs, cell by cell, and what else differed between them."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pandas as pd

from cryptobench.analysis.baseline import MIN_EFFECT
from cryptobench.analysis.check import is_effect
from cryptobench.analysis.comparable import DISTURBANCES, expected_flags, method_names
from cryptobench.analysis.estimate import Ratio, benjamini_hochberg, ratio
from cryptobench.analysis.rows import Row, none_if_missing, time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag, flags_text

ChangeVerdict = Literal["slower", "faster", "no change", "inconclusive", "no interval", "not comparable"]
_NOTABLE_C = 3.0


@dataclass(frozen=True)
class Change:
    device_id: str
    device_name: str
    study: str
    benchmark: str
    cell: Cell
    base_ns_per_op: float
    new_ns_per_op: float
    ratio: Ratio
    """The new time over the base's."""
    verdict: ChangeVerdict
    reason: str | None
    """Why a ratio that looks like a change, or like none, cannot be believed."""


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
    """A cell is slower or faster if its ratio passes Benjamini-Hochberg over all cells and the threshold.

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
            matched.append((old, now, ratio(time_of(now), time_of(old))))

    base_methods, new_methods = _methods(base), _methods(new)
    standing = benjamini_hochberg([1.0 if between.p is None else between.p for _, _, between in matched])
    changes = []
    for (old, now, between), stands in zip(matched, standing, strict=True):
        verdict, reason = _doubted(
            _verdict(between, stands, threshold), base_methods[old.result_id], new_methods[now.result_id]
        )
        changes.append(
            Change(
                device_id=now.device_id,
                device_name=now.device_name,
                study=now.study,
                benchmark=now.benchmark,
                cell=now.cell,
                base_ns_per_op=time_of(old).value,
                new_ns_per_op=time_of(now).value,
                ratio=between,
                verdict=verdict,
                reason=reason,
            )
        )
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
    disturbances: frozenset[Flag]


def _methods(data: RunData) -> dict[int, _Method]:
    """How each result was measured, by its id."""
    quick = data.run.mode == "quick"
    rows = zip(data.results, data.table["method"], method_names(data.table), strict=True)
    return {
        result.result_id: _Method(
            "one quick sample" if quick else name,
            (result.flags & DISTURBANCES) - expected_flags(settings, quick=quick),
        )
        for result, settings, name in rows
    }


def _doubted(verdict: ChangeVerdict, old: _Method, now: _Method) -> tuple[ChangeVerdict, str | None]:
    if old.name != now.name:
        return "not comparable", f"the method changed from {old.name} to {now.name}"
    # A disturbance only slows, so it can explain a change only on the slower side.
    suspect_side = {"slower": ("new", now), "faster": ("base", old)}.get(verdict)
    if suspect_side and (flags := suspect_side[1].disturbances):
        return "inconclusive", f"the {suspect_side[0]} run was disturbed ({flags_text(flags)})"
    return verdict, None


def _verdict(between: Ratio, stands: bool, threshold: float) -> ChangeVerdict:
    if between.low is None or between.high is None:
        return "no interval"
    if stands and is_effect(between.value, threshold):
        return "slower" if between.value > 1 else "faster"
    may_be_effect = is_effect(between.low, threshold) or is_effect(between.high, threshold)
    return "inconclusive" if may_be_effect else "no change"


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
