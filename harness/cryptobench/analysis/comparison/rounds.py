"""What rivals' turns say of them: their ratio in each round, and a level for each on one scale."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cryptobench.analysis.comparison.interval import LEAST_VALUES, trimmed_mean
from cryptobench.analysis.grouping import grouped


class PairedTime(NamedTuple):
    set_id: int
    result_id: int
    ns_per_op: float


class Rounds:
    """Of one group of rivals."""

    def __init__(self, times: Iterable[PairedTime]) -> None:
        self._logs: dict[int, dict[int, float]] = {}
        """By result and round."""
        for number, logs in enumerate(_joined(times)):
            for result_id, log in logs.items():
                self._logs.setdefault(result_id, {})[number] = log

    def log_ratios(self, top_id: int, bottom_id: int) -> list[float]:
        """In each round that had both."""
        top, bottom = self._logs.get(top_id, {}), self._logs.get(bottom_id, {})
        return [log - bottom[number] for number, log in top.items() if number in bottom]

    def levels(self, values_ns: Mapping[int, Sequence[float]]) -> dict[int, float]:
        """Each rival's time as if it had met the same rounds as the others, from its processes' values.

        A round's effect is read off the fastest of the rivals that have the most rounds. Any that took too
        few turns with that one is left out.
        """
        own = {id: trimmed_mean([*map(math.log, ns)]) for id, ns in values_ns.items() if id in self._logs}
        if not own:
            return {}
        anchor = min(own, key=lambda id: (-len(self._logs[id]), own[id]))
        return {
            id: math.exp(own[anchor] + trimmed_mean(log_ratios))
            for id in own
            if len(log_ratios := self.log_ratios(id, anchor)) >= LEAST_VALUES
        }


def _joined(times: Iterable[PairedTime]) -> Sequence[Mapping[int, float]]:
    """A group that is too large for one set runs as several with one rival in common, which links them."""
    rounds: list[dict[int, float]] = []
    for members in grouped(sorted(times), lambda time: time.set_id).values():
        logs = {member.result_id: math.log(member.ns_per_op) for member in members}
        shared = logs.keys() & rounds[-1].keys() if rounds else set()
        if len(shared) == 1 and len(logs) > 1:
            (link,) = shared
            shift = rounds[-1][link] - logs[link]
            rounds[-1] |= {result_id: log + shift for result_id, log in logs.items()}
        elif len(logs) > 1:
            rounds.append(logs)
    return rounds
