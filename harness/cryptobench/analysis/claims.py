"""Each declared claim's verdict on each device, with what it rests on and what it lacks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Literal, get_args

import pandas as pd

from cryptobench.analysis.claim_tests import Comparison, Finding, all_of, comparisons, is_unsupported, within
from cryptobench.analysis.estimate import CONFIDENCE
from cryptobench.analysis.evidence import MIN_WARMING_C, MIN_WINDOWS, Figures, over_heat, over_the_day
from cryptobench.analysis.history import times_by_part_of_day
from cryptobench.analysis.metrics import MetricValues
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.claim import Claim
from cryptobench.study.metrics import METRICS, OPERATIONS_PER_SECOND
from cryptobench.study.presentation import Declared, Presentation, claimed_key
from cryptobench.study.selector import Matcher

ClaimVerdict = Literal[
    "holds", "holds in part", "does not hold", "inconclusive", "not measured", "not judged", "does not apply"
]
VERDICTS: tuple[ClaimVerdict, ...] = get_args(ClaimVerdict)


@dataclass(frozen=True, kw_only=True)
class JudgedClaim:
    study: str
    number: int
    """Among its study's claims, from 1."""
    claim: Claim
    device_id: str
    verdict: ClaimVerdict = "not measured"
    obstacle: str = ""
    """Why nothing was compared, where the cells do not show that."""
    figures: Figures | None = None
    cells: Sequence[Cell] = ()
    """All that its test is about. Those that the run has are results."""
    unknown_cells: int = 0
    """How many more it has, in a store that did not keep which."""
    comparisons: Sequence[Comparison] = ()
    deciding: Finding | None = None
    is_by_count: bool = False
    """Too few comparisons are sure by themselves, and it holds by how many of them lean its way."""


def judge_claims(data: RunData, history: pd.DataFrame | None = None) -> list[JudgedClaim]:
    """In the config's order. A study of which a device has no cell is not judged on it.

    Only a claim on the time of day reads `history`, which is that of `Store.history`.
    """
    presentation = Presentation.from_json(data.run.presentation)
    if not presentation.claims:
        return []
    values, planned = MetricValues(data), presentation.claimed_cells()
    devices = []
    for device_id, abi in zip(data.devices["device_id"], data.devices["abi"], strict=True):
        results = [result for result in values.results if result.device_id == device_id]
        in_run = set(map(claimed_key, results))
        devices.append((device_id, abi, results, [it for it in planned if claimed_key(it) not in in_run]))

    judgements, numbers = [], Counter[str]()
    for declared in presentation.claims:
        numbers[declared.study] += 1
        for device_id, abi, results, left_out in devices:
            if own := [result for result in results if result.study in declared.scope]:
                cells = [*own, *(cell for cell in left_out if cell.study in declared.scope)]
                blank = JudgedClaim(
                    study=declared.study, number=numbers[declared.study], claim=declared.spec,
                    device_id=device_id,
                )  # fmt: skip
                judgements.append(
                    _ruled_out(blank, cells, abi) or _judged(blank, declared, cells, values, history)
                )
    return judgements


def _ruled_out(blank: JudgedClaim, cells: Sequence[Cell], abi: object) -> JudgedClaim | None:
    claim = blank.claim
    if claim.unjudged:
        return replace(blank, verdict="not judged", obstacle=claim.unjudged)
    if claim.abi and abi not in claim.abi:
        obstacle = f"It is about {' and '.join(claim.abi)} devices."
        if not isinstance(abi, str):
            return replace(blank, obstacle=f"{obstacle} The run did not get to read this one's ABI.")
        return replace(blank, verdict="does not apply", obstacle=f"{obstacle} This one is {abi}.")
    needed = list(filter(Matcher(claim.needs), cells))
    if not claim.needs or any(isinstance(cell, Result) and cell.status == "ok" for cell in needed):
        return None
    if needed and all(map(is_unsupported, needed)):
        return replace(blank, verdict="does not apply", obstacle=f"This device does not support {needed[0]}.")
    example = f", such as {needed[0]}" if needed else ""
    return replace(blank, obstacle=f"It presupposes a cell that was not measured{example}.")


def _judged(
    blank: JudgedClaim,
    declared: Declared[Claim],
    all_cells: Sequence[Cell],
    values: MetricValues,
    history: pd.DataFrame | None,
) -> JudgedClaim:
    claim = blank.claim
    cells = claim.tested(claim.pick(all_cells))
    figures = Figures(values, claim.metric, claim.unit or _unit(claim, cells), claim.energy_source)
    obstacle = "" if cells else "The run has none of the cells that it is about."
    if claim.unaffected_by_heat is not None:
        found = [_on_heat(cell, claim.unaffected_by_heat, values) for cell in cells]
        obstacle = (
            f"It takes a sustained run of {MIN_WINDOWS} windows or more, over which the CPU warms by "
            f"{MIN_WARMING_C:.0f} °C. On a phone, --as-published gives that."
        )
    elif claim.unaffected_by_time_of_day is not None:
        found = _on_time_of_day(cells, claim.unaffected_by_time_of_day, history)
        obstacle = "It takes two runs in each of morning, afternoon and night, in one results folder."
    else:
        found = list(comparisons(claim, cells, figures))
    unknown = max(0, declared.cells - len(cells))
    judged = replace(blank, figures=figures, cells=cells, unknown_cells=unknown, comparisons=found)
    if not any(comparison.finding for comparison in found):
        return replace(judged, obstacle=obstacle)
    return _weighed(judged)


def _weighed(judged: JudgedClaim) -> JudgedClaim:
    claim, found = judged.claim, judged.comparisons
    whole = [comparison for comparison in found if not comparison.lacks_cells]
    verdict: ClaimVerdict = "inconclusive"
    is_by_count = False
    if sum(it.passed is not False for it in found) < _needed(claim, found):
        verdict = "does not hold"
    else:
        options: list[tuple[ClaimVerdict, Sequence[Comparison]]] = [
            ("holds", found),
            ("holds in part", whole),
        ]
        for word, counted in options:
            is_sure = sum(it.passed is True for it in counted) >= _needed(claim, counted)
            if counted and (is_sure or (claim.most and _most_lean(counted))):
                verdict, is_by_count = word, not is_sure
                break
    # One counter-example settles a claim about every pair. Otherwise any unknown cell could turn the verdict.
    is_settled = verdict == "does not hold" and not (claim.most or claim.best or claim.worst or claim.ratio)
    if judged.unknown_cells and not is_settled:
        verdict, is_by_count = "inconclusive", False
    judged = replace(judged, verdict=verdict, is_by_count=is_by_count)
    return replace(judged, deciding=_deciding(judged))


def _needed(claim: Claim, found: Sequence[Comparison]) -> int:
    return len(found) // 2 + 1 if claim.most else len(found)


def _most_lean(found: Sequence[Comparison]) -> bool:
    """Whether so many lean the claim's way that most must truly pass.

    If at most half truly passed, each of the others would seem to pass at most half the time. Comparisons
    that share a cell are taken to err together.
    """
    findings = [it.finding for it in found if it.finding and not it.lacks_cells]
    sharing = max(Counter(it.quotient.cells[-1] for it in findings).values(), default=1)
    others = len(found) - len(found) // 2
    by_luck = others / 2 + NormalDist().inv_cdf(CONFIDENCE) * math.sqrt(others * sharing) / 2
    return sum(finding.leans for finding in findings) >= len(found) // 2 + by_luck + 0.5


def _deciding(judged: JudgedClaim) -> Finding:
    """For `most`, the middle one of those on the verdict's side. Otherwise the least favourable."""
    wanted = {"holds": True, "holds in part": True, "does not hold": False}.get(judged.verdict)
    findings = [(it, it.finding) for it in judged.comparisons if it.finding]
    whole = [(it.passed, finding) for it, finding in findings if not it.lacks_cells]
    alike = [finding for passed, finding in whole if passed is wanted or judged.is_by_count]
    in_order = sorted(alike or [finding for _, finding in findings], key=lambda finding: finding.slack)
    return in_order[len(in_order) // 2 if judged.claim.most else 0]


def _unit(claim: Claim, cells: Sequence[Cell]) -> str:
    metric = METRICS[claim.metric]
    return (
        OPERATIONS_PER_SECOND
        if metric.is_rate and not all(c.size_bytes for c in cells)
        else metric.usual_unit
    )


def _on_heat(cell: Cell, tolerance: float, values: MetricValues) -> Comparison:
    if isinstance(cell, Result):
        windows = [it for it in values.windows.get(cell.result_id, []) if not math.isnan(it[1])]
        if quotient := over_heat(cell, windows):
            return Comparison([cell], within(quotient, max(0, 1 - tolerance), 1 + tolerance))
    return Comparison([cell], lacks_cells=True)


def _on_time_of_day(
    cells: Sequence[Cell], tolerance: float, history: pd.DataFrame | None
) -> list[Comparison]:
    ids = [cell.result_id for cell in cells if isinstance(cell, Result)]
    times = {} if history is None else times_by_part_of_day(history[history["result_id"].isin(ids)])
    found = []
    for cell in cells:
        if isinstance(cell, Result) and cell.result_id in times:
            quotients = over_the_day(cell, times[cell.result_id])
            findings = (within(it, 1 / (1 + tolerance), 1 + tolerance) for it in quotients)
            found.append(Comparison([cell], all_of(findings)))
        else:
            found.append(Comparison([cell], lacks_cells=True))
    return found
