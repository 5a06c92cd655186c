"""Ranks in which a difference that the data do not show is a tie."""

from collections.abc import Sequence

from cryptobench.analysis.estimate import Estimate, ratio


def tied(one: Estimate, other: Estimate) -> bool:
    """Whether the interval of their ratio includes 1. Without intervals nothing is known to tie."""
    between = ratio(one, other)
    return between.low is not None and between.high is not None and between.low <= 1 <= between.high


def rank_estimates(estimates: Sequence[Estimate]) -> list[int]:
    """From 1 for the smallest, in the order given. One that ties with its group's leader shares its rank."""
    ranks = [0] * len(estimates)
    leader: int | None = None
    for place, at in enumerate(sorted(range(len(estimates)), key=lambda at: estimates[at].value), 1):
        if leader is not None and tied(estimates[at], estimates[leader]):
            ranks[at] = ranks[leader]
        else:
            ranks[at], leader = place, at
    return ranks
