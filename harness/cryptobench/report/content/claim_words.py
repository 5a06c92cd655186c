"""A judged claim in words, for the terminal, the reports and the export alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from cryptobench.analysis.claims import VERDICTS, ClaimVerdict, JudgedClaim, judge_claims
from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.outcome import why_open
from cryptobench.analysis.evidence import Quotient
from cryptobench.analysis.grouping import distinct
from cryptobench.analysis.published import published_ratios
from cryptobench.report import numbers
from cryptobench.report.content.cautions import awaiting_energy
from cryptobench.report.content.claim_scope import Scope
from cryptobench.report.content.labels import CIPHER_AXES, Labels, telling, varying
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.metrics import METRICS
from cryptobench.study.presentation import Presentation
from cryptobench.text import counted

_PLURALS = {
    "holds": "hold",
    "holds in part": "hold in part",
    "does not hold": "do not hold",
    "does not apply": "do not apply",
}
_SENTENCES = {
    "time": "{} takes {} as long as {}",
    "cpu_time": "{} takes {} the CPU time of {}",
    "first_time": "{} takes {} as long for its first call as {}",
    "cpu_percent": "{} has {} the CPU share of {}",
    "memory": "{} has {} the peak memory of {}",
    "allocated": "{} allocates {} as much as {}",
    "charge": "{} drains {} as much as {}",
    "energy": "{} takes {} the energy of {}",
}
_OF_RATES = "{} runs at {} the rate of {}"
_ENERGY_METRICS = ("charge", "energy")


def worded_claims(data: RunData, history: pd.DataFrame | None) -> list["WordedClaim"]:
    judgements = judge_claims(data, history)
    if not judgements:
        return []
    presentation, awaiting = Presentation.from_json(data.run.presentation), awaiting_energy(data)
    return [WordedClaim(it, Labels.of_study(presentation, it.study), awaiting) for it in judgements]


def tally(claims: Sequence["WordedClaim"]) -> dict[ClaimVerdict, str]:
    """Such as `3 hold`, for each verdict that occurs."""
    counts = Counter(claim.judged.verdict for claim in claims)
    return {it: counted(counts[it], it, _PLURALS.get(it, it)) for it in VERDICTS if counts[it]}


@dataclass(frozen=True)
class WordedClaim:
    judged: JudgedClaim
    labels: Labels
    awaiting_energy: frozenset[int]

    @property
    def ratio(self) -> Ratio | None:
        """The one that decided. A claim that bounds a figure itself has none."""
        deciding = self.judged.deciding
        if not deciding or self.judged.claim.unit:
            return None
        figures = self.judged.figures
        assert figures
        is_of_nothing = any(figures.entry(cell).value == 0 for cell in deciding.quotient.cells)
        return None if is_of_nothing else deciding.quotient.ratio

    @cached_property
    def scope(self) -> str:
        """What the verdict covers, and what of the claim it does not."""
        return "; ".join([*self._scope.covered(), *self._scope.gaps()]) if self.judged.deciding else ""

    @cached_property
    def reason(self) -> str:
        judged = self.judged
        if not judged.deciding:
            return judged.obstacle or self._why_nothing()
        doubt = judged.deciding.doubt
        if judged.deciding.passed is None and not judged.is_by_count:
            is_bounded = not (judged.claim.order or judged.claim.best or judged.claim.worst)
            too_close = f"That is {why_open(judged.deciding.quotient.ratio)}."
            too_close = "Its interval spans the limit." if is_bounded else too_close
            doubt = f"That decides nothing: {doubt}." if doubt else too_close
        elif judged.is_by_count:
            doubt = ""
        sentences = [self._count(), self._in_words(judged.deciding.quotient), doubt]
        if judged.verdict in ("inconclusive", "holds in part"):
            sentences.append(self._why_lacking())
        return " ".join(filter(None, sentences))

    @cached_property
    def published(self) -> str:
        """The paper's own figure: for the deciding pair where its tables ship, and as the config gives it."""
        judged, found = self.judged, []
        if judged.deciding and len(cells := judged.deciding.quotient.cells) == 2:
            assert judged.figures
            found = published_ratios(judged.study, judged.claim.metric, judged.figures.unit, *cells)
        same_pair = numbers.listed([f"{numbers.factor(it.value)} ({it.device})" for it in found])
        same_pair = same_pair and f"For the same pair, {same_pair}"
        if wrong := [it.device for it in found if it.has_known_error]:
            where = "" if len(wrong) == len(found) else f" on the {numbers.listed(wrong)}"
            same_pair += f". That rests on a known error{where}"
        return " ".join(f"{it.rstrip('.')}." for it in (judged.claim.published, same_pair) if it)

    @cached_property
    def _scope(self) -> Scope:
        return Scope(self.judged, self.labels)

    def _why_nothing(self) -> str:
        gaps = " ".join(f"{gap[0].upper()}{gap[1:]}." for gap in self._scope.gaps())
        if len(self._scope.lacking) == len(self.judged.cells):
            return self._why_lacking() or "The run has none of the cells that it is about."
        return f"{gaps} {self._why_lacking()}".strip()

    def _why_lacking(self) -> str:
        figures = self.judged.figures
        assert figures
        results = [cell for cell in self._scope.lacking if isinstance(cell, Result)]
        if figures.metric in _ENERGY_METRICS and any(it.result_id in self.awaiting_energy for it in results):
            return "Energy was not measured; --resume adds it."
        if any(result.status == "pending" for result in results):
            return "The run stopped before it had every cell; --resume adds them."
        for result in results[:1]:
            name = self.labels.cell(result, telling(self.judged.cells) or CIPHER_AXES)
            what = "failed" if result.status == "failed" else "has no figure"
            return f"{name} {what}: {(figures.entry(result).reason or 'it is zero')[:200].rstrip('.')}."
        return ""

    def _count(self) -> str:
        judged = self.judged
        found = judged.comparisons
        if len(found) == 1:
            return ""
        passed = Counter(it.passed for it in found if not it.lacks_cells)
        parts = [
            (passed[True], "supports it", "support it"),
            (passed[False], "goes against it", "go against it"),
            (passed[None], "is undecided", "are undecided"),
            (sum(it.lacks_cells for it in found), "lacks a figure", "lack a figure"),
        ]
        text = f"Of {len(found):,} comparisons, {numbers.listed([counted(*it) for it in parts if it[0]])}."
        for count, _, verb in parts:
            if count == len(found):
                text = f"{'Both' if count == 2 else f'All {count:,}'} comparisons {verb}."
        if judged.is_by_count:
            leaning = sum(it.finding.leans for it in found if it.finding and not it.lacks_cells)
            text += f" By their figures alone {leaning:,} support it, which is too many for chance."
        if judged.claim.most:
            return f"{text} A typical one:"
        holds = judged.verdict in ("holds", "holds in part")
        return f"{text} The {'narrowest' if holds else 'least favourable'}:"

    def _in_words(self, quotient: Quotient) -> str:
        figures, claim = self.judged.figures, self.judged.claim
        assert figures
        top, *others = quotient.cells
        all_axes, ratio = telling(self.judged.cells), numbers.factor_with_interval(quotient.ratio)
        if not others:
            name = self.labels.cell(top, all_axes or CIPHER_AXES)
            if quotient.conditions:
                verb = "runs at {} its rate {}" if quotient.is_rate else "takes {} as long as {}"
                return f"{name}, {quotient.conditions[0]}, {verb.format(ratio, quotient.conditions[1])}."
            figure = numbers.factor_with_interval(quotient.ratio).replace(numbers.TIMES, f" {figures.unit}")
            return f"{METRICS[claim.metric].heading} for {name}: {figure}."

        bottom = others[len(others) // 2]
        own_axes = [axis for axis in varying([top, bottom]) if axis in all_axes] or ["algorithm"]
        if "algorithm" in own_axes:
            own_axes = distinct([*own_axes, *(axis for axis in CIPHER_AXES if axis in all_axes)])
        shared = [axis for axis in all_axes if axis not in own_axes]
        if len(others) > 1:
            own_axes, shared = ([a for a in axes if a != claim.effect_of] for axes in (own_axes, shared))
        first, second = (self.labels.cell(cell, own_axes) or cell.algorithm for cell in (top, bottom))
        where = self.labels.cell(top, [axis for axis in shared if getattr(top, axis) is not None])
        where = where and f" ({where})"
        if len(others) > 1:
            start, end = (self.labels.cell(cell, [claim.effect_of or ""]) for cell in (others[0], top))
            effect = f"{METRICS[claim.metric].heading} at {end} over that at {start}"
            return f"{effect} is, for {first}, {ratio} that for {second}{where}."
        against = f"{self._figure(top)} against {self._figure(bottom)}"
        if not self.ratio:
            return f"{first} and {second}{where}: {against}."
        sentence = _OF_RATES if quotient.is_rate else _SENTENCES[claim.metric]
        return f"{sentence.format(first, ratio, second)}{where}: {against}."

    def _figure(self, result: Result) -> str:
        """In the largest unit in which it is at least 1."""
        figures = self.judged.figures
        assert figures
        value, units = figures.entry(result).value or 0, METRICS[figures.metric].units
        if figures.unit == "op/s":
            return f"{numbers.number(value)} op/s"
        scales = sorted((size, unit) for unit, size in units.items() if "iB" not in unit and unit != "op/s")
        return numbers.quantity(value * units[figures.unit], scales)
