"""What is known about password hashes: their floors, their limits, and how much work their parameters ask."""

from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.study.catalogue import algorithms
from cryptobench.study.cell import Cell
from cryptobench.study.units import format_size

MIB = 1 << 20
BLOCK_BYTES = 1024
"""Argon2's block, and scrypt's at r = 8. scrypt's N is its memory over this."""

MOST_MEMORY_BYTES = 2048 * MIB
MOST_LANES = 64
MOST_FILLED_BYTES = 64 * 1024 * MIB
MOST_ITERATIONS = 100_000_000
ARGON2 = ("Argon2id", "Argon2i", "Argon2d")
ITERATION_RANGES = {**dict.fromkeys(ARGON2, (1, 1000)), "bcrypt": (4, 20)}
"""All others take 1 to `MOST_ITERATIONS`."""


class Parameters(NamedTuple):
    """The axes of a cell that set a password hash's cost."""

    memory_bytes: int | None = None
    iterations: int | None = None
    lanes: int | None = None


@dataclass(frozen=True)
class _Scheme:
    floors: tuple[Parameters, ...]
    """Of OWASP's Password Storage Cheat Sheet, August 2026. Each is enough. The first is the usual one."""
    usual_step_s: float
    """One of `steps`, in native code on a mid-range phone. For forecasts and deadlines only."""


_ARGON2_FLOORS = tuple(
    Parameters(mib * MIB, passes, 1) for mib, passes in ((19, 2), (46, 1), (12, 3), (9, 4), (7, 5))
)
_SCRYPT_FLOORS = ((128, 1), (64, 2), (32, 3), (16, 5), (8, 10))
_SCHEMES = {
    "Argon2id": _Scheme(_ARGON2_FLOORS, 2e-6),
    "scrypt": _Scheme(tuple(Parameters(mib * MIB, None, lanes) for mib, lanes in _SCRYPT_FLOORS), 5e-6),
    "bcrypt": _Scheme((Parameters(iterations=10),), 1e-4),
    **{
        name: _Scheme((Parameters(iterations=entry.iterations),), 2e-6)
        for name, entry in algorithms().items()
        if entry.scheme == "PBKDF2"
    },
    # OWASP rules out fewer than three passes of Argon2i. Argon2d fills its memory as Argon2id mostly does.
    "Argon2i": _Scheme(_ARGON2_FLOORS[2:], 2e-6),
    "Argon2d": _Scheme(_ARGON2_FLOORS, 2e-6),
}
PASSWORD_HASHES = ("Argon2id", "scrypt", "bcrypt", "PBKDF2", "PBKDF2-SHA512")
"""Those that are advised and tuned, in OWASP's order of preference. The others are only measured."""


def is_password_hash(algorithm: str | None) -> bool:
    return algorithm in _SCHEMES


def parameters_of(cell: Cell) -> Parameters:
    return Parameters(cell.memory_bytes, cell.iterations, cell.lanes)


def floors(algorithm: str) -> tuple[Parameters, ...]:
    return _SCHEMES[algorithm].floors


def meets_floor(algorithm: str, parameters: Parameters) -> bool:
    return any(
        all((value or 0) >= (least or 0) for value, least in zip(parameters, floor, strict=True))
        for floor in floors(algorithm)
    )


def is_under_floor(cell: Cell) -> bool:
    return cell.algorithm in _SCHEMES and not meets_floor(cell.algorithm, parameters_of(cell))


def steps(algorithm: str, parameters: Parameters) -> int:
    """What the time is proportional to: blocks filled, rounds or iterations. 0 if there are none."""
    blocks = (parameters.memory_bytes or 0) // BLOCK_BYTES
    iterations = parameters.iterations or 0
    match algorithm:
        case _ if algorithm in ARGON2:
            return blocks * iterations
        case "scrypt":
            return blocks * (parameters.lanes or 1)
        case "bcrypt":
            return 1 << iterations
    return iterations


def strength(algorithm: str, parameters: Parameters) -> int:
    """Within one algorithm. An attacker pays for memory multiplied by time."""
    return (parameters.memory_bytes or 1) * steps(algorithm, parameters)


def usual_s(cell: Cell) -> float:
    """A rough time for all of a cell's iterations. A PBE's are taken to be like PBKDF2's."""
    scheme = _SCHEMES.get(cell.algorithm, _SCHEMES["PBKDF2"])
    return steps(cell.algorithm, parameters_of(cell)) * scheme.usual_step_s


def describe(algorithm: str, parameters: Parameters) -> str:
    """In the algorithm's own terms, such as `19 MiB, 2 passes, 1 lane`."""
    memory_bytes, iterations, lanes = (value or 0 for value in parameters)
    match algorithm:
        case _ if algorithm in ARGON2:
            passes = f"{iterations} {'pass' if iterations == 1 else 'passes'}"
            return f"{format_size(memory_bytes)}, {passes}, {lanes} {'lane' if lanes == 1 else 'lanes'}"
        case "scrypt":
            return f"{format_size(memory_bytes)} (N={memory_bytes // BLOCK_BYTES}, r=8), p={lanes}"
        case "bcrypt":
            return f"cost {iterations}"
    return f"{iterations:,} iterations"
