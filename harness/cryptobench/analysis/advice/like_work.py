"""Which one of the works that a run measured an answer is about."""

import math
from collections.abc import Sequence

from cryptobench.analysis.advice.options import Option
from cryptobench.analysis.grouping import grouped
from cryptobench.study.purposes import UseCase
from cryptobench.study.work import work_of

_NEAR = math.log(4)
"""Within this distance of the wanted size, the fitter operation counts for more than the nearer size."""


def doing_like_work(options: Sequence[Option], purpose: UseCase, wanted_bytes: int | None) -> list[Option]:
    """Those of one study that do the same work, as the report ranks them."""
    groups = grouped(options, lambda it: (it.result.study, it.result.cold, work_of(it.cell))).values()
    return min(groups, key=lambda alike: _preference(alike, purpose, wanted_bytes))


def _distance(size_bytes: int | None, wanted_bytes: int) -> float:
    return abs(math.log((size_bytes or 1) / max(wanted_bytes, 1)))


def _preference(alike: Sequence[Option], purpose: UseCase, wanted_bytes: int | None) -> tuple[float, ...]:
    """The smallest wins."""
    work = work_of(alike[0].cell)
    from_wanted = _distance(work.size_bytes, wanted_bytes) if wanted_bytes and work.size_bytes else 0
    return (
        from_wanted if from_wanted > _NEAR else 0,
        purpose.operations.index(work.operation),
        work.core != "big",
        alike[0].result.cold != purpose.waits_for_first_call,
        from_wanted,
        work.aad_bytes or 0,
        -len({option.library for option in alike}),
        -len(alike),
        _distance(work.size_bytes, purpose.usual_size_bytes),
        work.size_bytes or 0,
    )
