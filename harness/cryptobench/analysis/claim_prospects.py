"""Which undecided ratios are worth measuring further, for the sake of an inconclusive claim."""

import math
from collections.abc import Container

from cryptobench.analysis.claim_tests import Finding
from cryptobench.analysis.claims import JudgedClaim
from cryptobench.analysis.evidence import Quotient

_PROMISING = 0.4
"""Of its interval's half-width, the least that a ratio must lie from its limit. The further rounds narrow
an interval to about this share."""
_SPARE = 2
"""For each comparison that a majority lacks, so many are measured."""


def worth_more(judged: JudgedClaim, result_ids: Container[int]) -> list[Quotient]:
    """Only these results can be measured further."""

    def can_go_on(quotient: Quotient) -> bool:
        return all(cell.result_id in result_ids for cell in quotient.cells)

    if judged.verdict != "inconclusive":
        return []
    still_open = [it.finding for it in judged.comparisons if it.finding and it.finding.passed is None]
    if judged.claim.most:
        still_open = _for_a_majority(judged, [it for it in still_open if can_go_on(it.quotient)])
    return [quotient for finding in still_open for quotient in filter(can_go_on, finding.too_close)]


def _for_a_majority(judged: JudgedClaim, still_open: list[Finding]) -> list[Finding]:
    """The clearest on the side that is nearer to a majority, or none if neither is within reach."""
    total, promising = len(judged.comparisons), [it for it in still_open if _clarity(it) >= _PROMISING]
    options = []
    for passed, needed in ((True, total // 2 + 1), (False, total - total // 2)):
        lacking = needed - sum(it.passed is passed for it in judged.comparisons)
        leaning = sorted((it for it in promising if (it.slack > 0) is passed), key=_clarity, reverse=True)
        if 0 < lacking <= len(leaning):
            options.append(leaning[: _SPARE * lacking])
    return min(options, key=len, default=[])


def _clarity(finding: Finding) -> float:
    half_width = finding.quotient.ratio.half_width
    return abs(finding.slack) / half_width if half_width else math.inf
