"""The parameters that are worth trying, from the weakest and quickest to the strongest and slowest."""

import functools
from collections.abc import Iterator

from cryptobench.study import passwords
from cryptobench.study.passwords import MIB, Parameters

_STEP = 1.04
_FEW_PASSES = 12
"""Beyond these, one more pass is a small enough step that the memory need not vary too."""


@functools.lru_cache(maxsize=64)
def ladder(algorithm: str, most_memory_bytes: int, lanes: int = 1) -> tuple[Parameters, ...]:
    """Each rung takes longer than the one before. All that meet the floor come after all that do not.

    `lanes` is Argon2id's. It is not searched, since it changes the time and not the strength.
    """

    def steps(parameters: Parameters) -> int:
        return passwords.steps(algorithm, parameters)

    def strength(parameters: Parameters) -> tuple[bool, int]:
        return passwords.meets_floor(algorithm, parameters), passwords.strength(algorithm, parameters)

    floors = [it for it in passwords.floors(algorithm) if (it.memory_bytes or 0) <= most_memory_bytes]
    candidates = {*floors, *_candidates(algorithm, most_memory_bytes)}
    rungs: list[Parameters] = []
    for candidate in sorted(candidates, key=lambda it: (steps(it), -(it.memory_bytes or 0))):
        if rungs and strength(candidate) <= strength(rungs[-1]):
            continue
        if rungs and steps(candidate) == steps(rungs[-1]):
            rungs.pop()
        rungs.append(candidate)
    return tuple(rung._replace(lanes=lanes) if algorithm == "Argon2id" else rung for rung in rungs)


def _candidates(algorithm: str, most_memory_bytes: int) -> Iterator[Parameters]:
    most_mib, most_filled_mib = most_memory_bytes // MIB, passwords.MOST_FILLED_BYTES // MIB
    least, most = passwords.ITERATION_RANGES.get(algorithm, (1, passwords.MOST_ITERATIONS))
    match algorithm:
        case "Argon2id":
            for mib in _rising(most_mib):
                most_passes = min(most if mib == most_mib else _FEW_PASSES, most_filled_mib // mib)
                yield from (Parameters(mib * MIB, passes, 1) for passes in range(1, most_passes + 1))
        case "scrypt":
            for mib in (1 << power for power in range(most_mib.bit_length())):
                most_lanes = min(passwords.MOST_LANES, most_filled_mib // mib)
                yield from (Parameters(mib * MIB, None, lanes) for lanes in range(1, most_lanes + 1))
        case "bcrypt":
            yield from (Parameters(iterations=cost) for cost in range(least, most + 1))
        case _:
            yield from (Parameters(iterations=1000 * thousands) for thousands in _rising(most // 1000))


def _rising(most: int) -> Iterator[int]:
    """Whole numbers from 1 to `most`, a few percent apart."""
    number = 1
    while number < most:
        yield number
        number = max(number + 1, int(number * _STEP))
    if most >= 1:
        yield most
