"""The one test of "faster", and the ranks that follow from it."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from cryptobench.analysis import estimate
from cryptobench.analysis.estimate import Ratio
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.pairing import ALPHA, PairedTime, Pairs, half_widths
from cryptobench.analysis.rows import time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.work import work_of

_WIDEST_LOG = 50.0
"""An interval that reaches further says nothing."""


@dataclass(frozen=True)
class Place:
    rank: int
    """1 is the fastest. One that is not shown to be slower than an earlier rank's first shares that rank."""
    ratio_to_best: Ratio


class Rivalry:
    """Compares the times of a run's results: by their turns where they took some, else by Welch's test."""

    def __init__(self, data: RunData) -> None:
        self._groups = list(grouped(data.measured, lambda it: (it.device_id, it.study, work_of(it))).values())
        in_turns = data.processes[(data.processes["state"] == "verified") & data.processes["set_id"].notna()]
        rows = zip(in_turns["set_id"], in_turns["result_id"], in_turns["paired_ns_per_op"], strict=True)
        times = grouped((PairedTime(*row) for row in rows), lambda time: time.result_id)

        self._pairs: dict[int, Pairs] = {}
        for rivals in self._groups:
            if ids := [result.result_id for result in rivals if result.result_id in times]:
                pairs = Pairs.of(ids, (time for result_id in ids for time in times[result_id]))
                self._pairs |= dict.fromkeys(ids, pairs)

    def ratio(self, top: Result, bottom: Result) -> Ratio:
        """Of their times. The first is slower if the interval lies above 1."""
        paired = self.paired_ratio(top, bottom)
        if paired and paired.low is not None:
            return paired
        return estimate.ratio(time_of(top), time_of(bottom))

    def paired_ratio(self, top: Result, bottom: Result, alpha: float = ALPHA) -> Ratio | None:
        """None if they took no turns with each other. Too few rounds give no interval."""
        pairs = self._pairs.get(top.result_id)
        if pairs is None or bottom.result_id not in pairs.index:
            return None
        at = pairs.index[top.result_id], pairs.index[bottom.result_id]
        if not pairs.count[at]:
            return None
        mean = float(pairs.mean[at])
        half_width = float(half_widths(pairs.count[at], pairs.variance[at], alpha))
        if half_width > _WIDEST_LOG:
            return Ratio(math.exp(mean))
        return Ratio(math.exp(mean), math.exp(mean - half_width), math.exp(mean + half_width))

    def places(self, rivals: Sequence[Result]) -> dict[int, Place]:
        """By result id, the fastest first."""
        in_order = sorted(rivals, key=functools.cmp_to_key(self._order))
        best = in_order[0]
        firsts = {1: best}
        places = {best.result_id: Place(1, Ratio(1.0, 1.0, 1.0))}
        for position, result in enumerate(in_order[1:], start=2):
            rank = next(
                (rank for rank, first in firsts.items() if self.ratio(result, first).is_tie), position
            )
            firsts.setdefault(rank, result)
            places[result.result_id] = Place(rank, self.ratio(result, best))
        return dict(sorted(places.items(), key=lambda item: item[1].rank))

    def all_places(self) -> dict[int, Place]:
        """Of each measured result, among those of its study that do the same work on its device."""
        return {id: place for rivals in self._groups for id, place in self.places(rivals).items()}

    def _order(self, one: Result, other: Result) -> int:
        return -1 if self.ratio(one, other).value < 1 else 1
