"""Each declared claim, judged on each device by the intervals."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import pandas as pd

from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.evidence import (
    Decision,
    IntervalTests,
    ResultValue,
    outcome,
    quotient_of,
    unaffected_by_heat,
    unaffected_by_time_of_day,
)
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.history import times_by_part_of_day
from cryptobench.analysis.metrics import MetricValues
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import AXES
from cryptobench.study.claim import Claim
from cryptobench.study.metrics import METRICS, OPERATIONS_PER_SECOND
from cryptobench.study.presentation import Declared, Presentation
from cryptobench.study.selector import Matcher

ClaimVerdict = Literal["holds", "does not hold", "inconclusive", "not measured", "not judged"]
VERDICTS: tuple[ClaimVerdict, ...] = get_args(ClaimVerdict)


@dataclass(frozen=True, kw_only=True)
class JudgedClaim:
    study: str
    text: str
    note: str
    """How the test reads the claim's words. May be empty."""
    device_id: str
    verdict: ClaimVerdict
    evidence: str


def judge_claims(data: RunData, history: pd.DataFrame | None = None) -> list[JudgedClaim]:
    """In the config's order. A study of which a device has no cell is not judged on it.

    Only a claim on the time of day reads `history`, which is that of `Store.history`.
    """
    declarations = Presentation.from_json(data.run.presentation).claims
    if not declarations:
        return []
    metric_values = MetricValues(data)
    judgements = []
    for declared in declarations:
        for device_id, abi in zip(data.devices["device_id"], data.devices["abi"], strict=True):
            if own := [
                r for r in metric_values.results if r.device_id == device_id and r.study in declared.scope
            ]:
                verdict, evidence = _judge(declared, own, abi, metric_values, history)
                claim = declared.spec
                judgements.append(
                    JudgedClaim(
                        study=declared.study, text=claim.text, note=claim.note, device_id=device_id,
                        verdict=verdict, evidence=evidence,
                    )
                )  # fmt: skip
    return judgements


def _judge(
    declared: Declared[Claim],
    results: list[Result],
    abi: object,
    metric_values: MetricValues,
    history: pd.DataFrame | None,
) -> tuple[ClaimVerdict, str]:
    claim = declared.spec
    if claim.unjudged:
        return "not judged", claim.unjudged
    if claim.abi and abi not in claim.abi:
        return "not measured", f"The claim is about {' and '.join(claim.abi)} devices."
    if claim.needs and not any(r.status == "ok" for r in filter(Matcher(claim.needs), results)):
        return "not measured", "A cell that the claim presupposes was not measured on this device."
    cells = claim.tested(claim.pick(results))
    if not cells:
        return "not measured", "The run has none of the cells that the claim is about."

    if claim.unaffected_by_heat is not None:
        used, decisions = _on_heat(cells, claim.unaffected_by_heat, metric_values)
        lack = "It takes a sustained run with CPU temperatures, as --as-published gives on a phone."
        has_intervals = True
    elif claim.unaffected_by_time_of_day is not None:
        decisions = _on_time_of_day(cells, claim.unaffected_by_time_of_day, history)
        lack = "It takes two runs in each of morning, afternoon and night, in one results folder."
        used, has_intervals = len(decisions), True
    else:
        unit = claim.unit or _unit(claim, cells, metric_values)
        readings, lack = _readings(claim, cells, unit, metric_values)
        used, decisions = len(readings), list(_decisions(claim, readings, unit, metric_values.rivalry))
        has_intervals = all(reading.high < math.inf for reading in readings)
    if not decisions:
        return "not measured", lack

    passed, evidence = _weigh(decisions, most=claim.most)
    unsupported = [cell for cell in cells if cell.status == "unsupported"]
    if unsupported:
        evidence += f" Left out as unsupported: {len(unsupported)} of {declared.cells} cells."
    if passed is None and not has_intervals:
        evidence += " A figure with no interval decides nothing."
    if passed is False and not claim.most and any(map(Matcher(claim.best or claim.worst), unsupported)):
        return "inconclusive", f"One of the cells that it names is unsupported. {evidence}"
    # One counter-example settles a claim about every pair. Otherwise a missing cell could turn the verdict.
    is_settled = passed is False and not (claim.most or claim.best or claim.worst or claim.ratio)
    if used + len(unsupported) < declared.cells and not is_settled:
        return "inconclusive", f"Only {used} of its {declared.cells} cells have a figure. {evidence}"
    if passed is None:
        return "inconclusive", evidence
    return "holds" if passed else "does not hold", evidence


def _weigh(decisions: Sequence[Decision], *, most: bool) -> tuple[bool | None, str]:
    outcomes = [decision.passed for decision in decisions]
    agree, disagree, undecided = outcomes.count(True), outcomes.count(False), outcomes.count(None)
    needed = len(decisions) // 2 + 1 if most else len(decisions)
    passed = outcome(surely=agree >= needed, possibly=agree + undecided >= needed)
    example = next(decision.words for decision in decisions if decision.passed is passed)
    if len(decisions) == 1:
        return passed, f"{example}."
    tally = f"{agree} agree, {disagree} disagree and {undecided} are too close to call"
    return passed, f"Of {len(decisions)} comparisons, {tally}. For example, {example}."


def _unit(claim: Claim, cells: Sequence[Result], metric_values: MetricValues) -> str:
    """The largest in which no figure is below 1."""
    metric = METRICS[claim.metric]
    if metric.is_rate and not all(cell.size_bytes for cell in cells):
        return OPERATIONS_PER_SECOND
    entries = (
        metric_values.entry(cell, claim.metric, metric.usual_unit, claim.energy_source) for cell in cells
    )
    least = (
        min((entry.value for entry in entries if entry.value), default=0) * metric.units[metric.usual_unit]
    )
    units = sorted(metric.units.keys() - {OPERATIONS_PER_SECOND}, key=metric.units.__getitem__)
    return next((unit for unit in reversed(units) if metric.units[unit] <= least), units[0])


def _readings(
    claim: Claim, cells: Sequence[Result], unit: str, metric_values: MetricValues
) -> tuple[list[ResultValue], str]:
    """The figures at hand, and what to say if they allow no comparison."""
    entries = [(cell, metric_values.entry(cell, claim.metric, unit, claim.energy_source)) for cell in cells]
    readings = [ResultValue(cell, e.value, e.low or 0, e.high or math.inf) for cell, e in entries if e.value]
    reason = next((f" {cell}: {entry.reason}." for cell, entry in entries if entry.reason), "")
    return readings, f"Too few of its cells have a figure.{reason}"


def _on_heat(
    cells: Sequence[Result], tolerance: float, metric_values: MetricValues
) -> tuple[int, list[Decision]]:
    decisions = []
    for cell in cells:
        if windows := [w for w in metric_values.windows.get(cell.result_id, []) if not math.isnan(w[1])]:
            decisions.append(unaffected_by_heat(str(cell), windows, tolerance))
    return len(decisions), decisions


def _on_time_of_day(
    cells: Sequence[Result], tolerance: float, history: pd.DataFrame | None
) -> list[Decision]:
    if history is None:
        return []
    times = times_by_part_of_day(history[history["result_id"].isin([cell.result_id for cell in cells])])
    return [
        unaffected_by_time_of_day(str(cell), times[cell.result_id], tolerance)
        for cell in cells
        if cell.result_id in times
    ]


def _decisions(claim: Claim, readings: list[ResultValue], unit: str, rivalry: Rivalry) -> Iterator[Decision]:
    unit = "times" if claim.effect_of else unit

    def describe(reading: ResultValue) -> str:
        interval = f", {_digits(reading.low)} to {_digits(reading.high)}" if reading.high < math.inf else ""
        return f"{reading.result} ({_digits(reading.value)} {unit}{interval})"

    quotient = functools.partial(quotient_of, metric=claim.metric, rivalry=rivalry)
    # An effect is a quotient already, and not a result's own time.
    tests = IntervalTests(
        METRICS[claim.metric].is_rate, describe, ResultValue.over if claim.effect_of else quotient
    )
    low, high = claim.at_least or 0, math.inf if claim.at_most is None else claim.at_most
    matchers = [Matcher(side) for side in claim.sides()]
    compared = _effects(readings, claim.effect_of, quotient) if claim.effect_of else readings
    for group in _grouped(compared, claim.for_each):
        sides = [[reading for reading in group if matches(reading.result)] for matches in matchers]
        if not all(sides):
            continue
        if claim.order:
            yield tests.in_order(sides)
        elif claim.ratio:
            yield tests.ratio(sides[0], sides[1], low, high)
        elif not sides:
            yield from (tests.bounded(reading, low, high) for reading in group)
        else:
            rivals = [reading for reading in group if not matchers[0](reading.result)]
            if len(rivals) >= claim.places:
                yield tests.leads(sides[0], rivals, claim.places, at_best=bool(claim.best))


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


def _grouped(readings: Sequence[ResultValue], axes: Sequence[str]) -> list[list[ResultValue]]:
    return list(grouped(readings, lambda it: tuple(getattr(it.result, axis) for axis in axes)).values())


def _effects(
    readings: Sequence[ResultValue], axis: str, quotient: Callable[[ResultValue, ResultValue], ResultValue]
) -> list[ResultValue]:
    """Each figure over that of the same cell at the axis's smallest value."""
    effects = []
    for group in _grouped(readings, [other for other in AXES if other != axis]):
        base, *others = sorted(group, key=lambda reading: getattr(reading.result, axis) or 0)
        effects += [quotient(reading, base) for reading in others]
    return effects
