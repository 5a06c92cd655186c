"""Which one of the works that a run measured a recommendation is about."""

import math
from collections.abc import Iterable, Sequence

from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.purposes import UseCase
from cryptobench.store.records import Result
from cryptobench.study import passwords
from cryptobench.study.work import Work, work_of

_NEAR = math.log(4)
"""Within this distance of the wanted size, the fitter operation counts for more than the nearer size."""


def size_distance(size_bytes: int | None, wanted_bytes: int) -> float:
    return abs(math.log((size_bytes or 1) / max(wanted_bytes, 1)))


def rivals_by_device(
    results: Iterable[Result], purpose: UseCase, wanted_bytes: int | None
) -> dict[str, Sequence[Result]]:
    """For each device id, the results of one study that do the same work, as the report ranks them.

    All devices go by one order of preference, so they get the same work wherever they have it.
    """
    groups = grouped(results, lambda result: (result.study, work_of(result))).values()
    chosen: dict[str, Sequence[Result]] = {}
    for alike in sorted(groups, key=lambda alike: _preference(alike, purpose, wanted_bytes)):
        for device_id, rivals in grouped(alike, lambda result: result.device_id).items():
            chosen.setdefault(device_id, rivals)
    return chosen


def _preference(alike: Sequence[Result], purpose: UseCase, wanted_bytes: int | None) -> tuple[float, ...]:
    """The smallest wins."""
    work = work_of(alike[0])
    from_wanted = size_distance(work.size_bytes, wanted_bytes) if wanted_bytes and work.size_bytes else 0
    return (
        from_wanted if from_wanted > _NEAR else 0,
        _place_among_password_hashes(work),
        purpose.operations.index(work.operation),
        work.core != "big",
        from_wanted,
        -len({result.device_id for result in alike}),
        work.aad_bytes or 0,
        -len({result.library for result in alike}),
        -len({(result.library, result.transformation) for result in alike}),
        size_distance(work.size_bytes, purpose.usual_size_bytes),
        work.size_bytes or 0,
        passwords.steps(alike[0].algorithm, passwords.parameters_of(alike[0])),
    )


def _place_among_password_hashes(work: Work) -> int:
    """By OWASP's order: a faster password hash is no better one."""
    return passwords.PASSWORD_HASHES.index(work.kind) if work.kind in passwords.PASSWORD_HASHES else 0
