"""Ratios between rivals that took turns. docs/method.md describes the method."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt

from cryptobench.analysis.grouping import grouped

Floats = npt.NDArray[np.float64]

ALPHA = 0.05
_PRIOR_PRECISION = 0.1
"""c² of the confidence sequence. A small one favours early looks at large differences."""


class PairedTime(NamedTuple):
    set_id: int
    result_id: int
    ns_per_op: float


def paired_times(turns: Sequence[Sequence[float]]) -> list[float]:
    """Each process's time without the drift that the set met, from its time per operation in each turn.

    For two rivals, the ratio of the two is the median of the ratios of their neighbouring turns.
    """
    logs = np.log(np.asarray(turns, float))
    # The order runs forth and back, so two turns together are centred on the same moment for everybody.
    blocks = logs.reshape(len(turns), -1, 2).mean(axis=2)
    own_levels = np.median(blocks, axis=1, keepdims=True)
    drift = np.median(blocks - own_levels, axis=0)
    times: list[float] = np.exp(np.median(blocks - drift, axis=1)).tolist()
    return times


def rounds_of(times: Iterable[PairedTime]) -> list[dict[int, float]]:
    """For each round of one group of rivals, the logarithms of their times on one scale, by result.

    A group that is too large for one set runs as several with one rival in common, which links their scales.
    """
    rounds: list[dict[int, float]] = []
    for members in grouped(sorted(times), lambda time: time.set_id).values():
        logs = {member.result_id: float(np.log(member.ns_per_op)) for member in members}
        shared = logs.keys() & rounds[-1].keys() if rounds else set()
        if len(shared) == 1 and len(logs) > 1:
            (link,) = shared
            shift = rounds[-1][link] - logs[link]
            rounds[-1] |= {result_id: log + shift for result_id, log in logs.items()}
        elif len(logs) > 1:
            rounds.append(logs)
    return rounds


def half_widths(count: Floats, variance: Floats, alpha: float = ALPHA) -> Floats:
    """Of an interval around a mean that holds at every count at once, so that looking costs nothing.

    It is the Gaussian-mixture confidence sequence for a t-test (Wang and Ramdas, 2023, after Lai, 1976).
    `variance` divides by the count. Too few values give infinity.
    """
    total = count + _PRIOR_PRECISION
    with np.errstate(divide="ignore", invalid="ignore"):
        level = (alpha**2 * _PRIOR_PRECISION / total) ** (1 / count)
        room = level * total - _PRIOR_PRECISION
        widths = np.sqrt(variance * total * (1 - level) / room)
    return np.where(room > 0, widths, np.inf)


@dataclass(frozen=True, eq=False)
class Pairs:
    """For every two rivals, the logarithm of the row's time over the column's, in the rounds with both."""

    index: Mapping[int, int]
    """Each result's row and column."""
    count: Floats
    mean: Floats
    variance: Floats

    @classmethod
    def of(cls, result_ids: Sequence[int], times: Iterable[PairedTime]) -> Self:
        index = {result_id: at for at, result_id in enumerate(result_ids)}
        rounds = rounds_of(times)
        logs = np.zeros((len(rounds), len(index)))
        present = np.zeros_like(logs)
        for row, members in enumerate(rounds):
            centre = sum(members.values()) / len(members)
            for result_id in members.keys() & index.keys():
                logs[row, index[result_id]] = members[result_id] - centre
                present[row, index[result_id]] = 1

        # Products of matrices sum over the rounds in which both are present, for all pairs at once.
        count = present.T @ present
        sums = logs.T @ present
        squares = (logs**2).T @ present
        divisor = np.maximum(count, 1)
        mean = (sums - sums.T) / divisor
        mean_square = (squares + squares.T - 2 * logs.T @ logs) / divisor
        return cls(index, count, mean, np.maximum(mean_square - mean**2, 0))
