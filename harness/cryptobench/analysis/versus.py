"""Two libraries, cell by cell: the verdicts of `versus`."""

import dataclasses
import math
from dataclasses import dataclass

import numpy as np

from cryptobench.analysis.estimate import Ratio
from cryptobench.analysis.goals import VersusGoal, VersusVerdict
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.ranking import Rivalry
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.flags import Flag

# The samples may be of something else than the library's settled work, however well they agree.
_SPOILING_FLAGS = frozenset({Flag.TOO_FAST, Flag.MIXED_PROVIDERS, Flag.UNSETTLED})


@dataclass(frozen=True, kw_only=True)
class Duel:
    """One cell on one device, in both libraries."""

    base: Result
    new: Result
    ratio: Ratio | None
    """The new time over the base's."""
    verdict: VersusVerdict
    reason: str | None = None
    """Why more time alone would not decide it."""


def duels_of(data: RunData, base: str, new: str, goal: VersusGoal) -> list[Duel]:
    """A cell that neither library has is left out."""
    rivalry = Rivalry(data)
    duels = []
    for both in grouped(data.results, _without_library).values():
        by_library = {result.library: result for result in both}
        if any(result.status != "unsupported" for result in both):
            duels.append(_duel(by_library[base], by_library[new], rivalry, goal))
    return duels


def _without_library(result: Result) -> object:
    return result.device_id, result.study, result.benchmark, dataclasses.replace(result.cell, library="")


def _duel(base: Result, new: Result, rivalry: Rivalry, goal: VersusGoal) -> Duel:
    def undecided(reason: str, ratio: Ratio | None = None) -> Duel:
        return Duel(base=base, new=new, ratio=ratio, verdict="inconclusive", reason=reason)

    for side in (new, base):
        if side.status != "ok":
            return undecided(f"{side.library} is {side.status}: {side.reason}")
    ratio = rivalry.paired_ratio(new, base, goal.alpha)
    if ratio is None:
        return undecided("the two took no turns: they need more time or memory than there was")
    if spoiling := (base.flags | new.flags) & _SPOILING_FLAGS:
        return undecided(f"flagged {', '.join(sorted(spoiling))}", ratio)

    half_width = math.inf if ratio.high is None else math.log(ratio.high / ratio.value)
    verdict = goal.verdict(np.asarray(math.log(ratio.value)), np.asarray(half_width))
    return Duel(base=base, new=new, ratio=ratio, verdict=verdict)
