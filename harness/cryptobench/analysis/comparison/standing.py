"""A run's rivals in order, each with its outcome against the best."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypeVar

from cryptobench.analysis.comparison.groups import group_key
from cryptobench.analysis.comparison.interval import ALPHA, EQUAL, Ratio, between
from cryptobench.analysis.comparison.outcome import RIVALS, Margin, Verdict, outcome
from cryptobench.analysis.comparison.rounds import PairedTime, Rounds
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.rows import time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.work import varies

Standing = Literal["best", "same", "slower", "undecided"]
R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Place(Generic[R]):
    result: R
    rank: int
    """1 has the least time. Only rivals that are shown to be the same share one."""
    standing: Standing
    ratio: Ratio
    """Its time over the best's."""
    reason: str | None = None
    """Why it is undecided."""


class Rivalry:
    """Compares the times of a run's results: by their turns where they took some, else by Welch's test."""

    def __init__(self, data: RunData) -> None:
        def key(result: Result) -> Hashable:
            return result.device_id, group_key(
                result.study, result.benchmark, result.cell, data.run.mode, cold=result.cold
            )

        self.groups = list(grouped(data.results, key).values())
        """With the results that have no figure."""
        processes = data.processes[data.processes["state"] == "verified"]
        in_turns = processes[processes["set_id"].notna() & (processes["purpose"] == "timing")]
        rows = zip(in_turns["set_id"], in_turns["result_id"], in_turns["paired_ns_per_op"], strict=True)
        times = grouped((PairedTime(*row) for row in rows), lambda time: time.result_id)
        self._rounds: dict[int, Rounds] = {}
        for rivals in self.groups:
            ids = [result.result_id for result in rivals]
            self._rounds |= dict.fromkeys(ids, Rounds(time for id in ids for time in times.get(id, ())))

    def ratio(self, top: Result, bottom: Result, alpha: float = ALPHA) -> Ratio:
        """The quotient of their figures. They need not be rivals."""
        log_ratios = self._rounds[top.result_id].log_ratios(top.result_id, bottom.result_id)
        return between(time_of(top), time_of(bottom), log_ratios, alpha)

    def verdict(self, top: Result, bottom: Result, margin: Margin = RIVALS, alpha: float = ALPHA) -> Verdict:
        verdict = outcome(self.ratio(top, bottom, alpha), margin, top.flags, bottom.flags)
        if verdict.ratio.low is None and (varies(top) or varies(bottom)):
            return replace(verdict, outcome="undecided", reason="too few calls of work whose time varies")
        return verdict

    def places(self, rivals: Sequence[R]) -> list[Place[R]]:
        """In the order of their figures."""
        best, *others = sorted(rivals, key=lambda result: time_of(result).value)
        places = [Place(best, 1, "best", EQUAL)]
        for position, result in enumerate(others, start=2):
            last_rank = places[-1].rank
            sharers = places[last_rank - 1 :]
            shares = all(self.verdict(result, it.result).outcome == "same" for it in sharers)
            verdict = self.verdict(result, best)
            assert verdict.outcome != "faster", "a ratio is the quotient of the figures"
            rank = last_rank if shares else position
            places.append(Place(result, rank, verdict.outcome, verdict.ratio, verdict.reason))
        return places

    def all_places(self) -> list[Place[Result]]:
        """Of each result that has a figure."""
        measured = ([result for result in rivals if result.status == "ok"] for rivals in self.groups)
        return [place for rivals in measured if rivals for place in self.places(rivals)]
