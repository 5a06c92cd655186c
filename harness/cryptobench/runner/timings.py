"""What one process is asked to do, and how long it may take."""

from dataclasses import replace

from cryptobench.payload.job import Timing
from cryptobench.runner.pace import Pace
from cryptobench.study import catalogue, passwords
from cryptobench.study.cell import Cell
from cryptobench.study.method import MIN_PROCESSES, Method

_MS = 1_000_000
_S = 1_000_000_000

BATCH_NS = 2 * _MS
"""A clock read costs up to 1 µs where it is a system call, which is 0.05% of this."""
QUICK = Timing(
    long_ns=_S // 2, warmup_min_ns=20 * _MS, warmup_max_ns=20 * _MS, batch_ns=BATCH_NS, sample_ns=10 * _MS
)
FIRST_CALL = Timing(long_ns=1)

LONG_WHEN_WARM_NS = 500 * _MS
"""In a warm process, so long an operation needs no warm-up of its own, and is its own sample."""

_WARMUP_WHEN_WARM_NS = 20 * _MS
_TURN_BATCH_NS = _MS // 2
_WARMUP_MAX_NS = 8 * _S
_SAMPLES = 10
_SAMPLE_NS = 20 * _MS
_MEASURE_MAX_NS = 300 * _MS
_VARYING_MEASURE_NS = 2 * _S
_MAX_COUNTED_SAMPLES = 1000


def timing_for(
    method: Method, pace: Pace, *, quick: bool, in_turns: bool = False, varies: bool = False
) -> Timing:
    if method.cold:
        return FIRST_CALL
    if quick:
        return QUICK
    if method.repeats and not method.windows:
        if not (count := method.repeats - method.counts_first_call):
            return FIRST_CALL
        samples = next(n for n in range(min(count, _MAX_COUNTED_SAMPLES), 0, -1) if count % n == 0)
        return Timing(samples=samples, batch_ops=count // samples)
    least = pace.warmup_min_ns
    max_time_ns = round(method.max_time_s * _S)
    most = max(pace.warmup_allowed_ns, min(_WARMUP_MAX_NS, max_time_ns // MIN_PROCESSES))
    if method.windows:
        window_ns = round(method.window_s * _S)
        return Timing(
            warmup_min_ns=least,
            warmup_max_ns=most,
            batch_ns=BATCH_NS,
            sample_ns=window_ns,
            samples=method.windows,
        )
    # A cold first call can outlast a very short max_time, and says nothing about the operation.
    long_ns = max(max_time_ns, least)
    if varies:
        # Its time never settles, and each call is timed by itself, for the tail.
        return Timing(
            long_ns=long_ns,
            warmup_min_ns=least,
            warmup_max_ns=pace.warmup_allowed_ns,
            batch_ops=1,
            samples=_MAX_COUNTED_SAMPLES,
            measure_max_ns=min(_VARYING_MEASURE_NS, max_time_ns // (2 * MIN_PROCESSES)),
        )
    return Timing(
        long_ns=long_ns,
        warmup_min_ns=least,
        warmup_max_ns=most,
        batch_ns=_TURN_BATCH_NS if in_turns else BATCH_NS,
        sample_ns=_SAMPLE_NS,
        samples=_SAMPLES,
        measure_max_ns=_MEASURE_MAX_NS,
        turns=in_turns,
    )


def when_warm(timing: Timing) -> Timing:
    """For a process that has warmed up on the same code path. Only the caches are cold."""
    return replace(
        timing,
        long_ns=min(timing.long_ns, LONG_WHEN_WARM_NS),
        warmup_min_ns=_WARMUP_WHEN_WARM_NS,
        warmup_max_ns=_WARMUP_WHEN_WARM_NS,
    )


def busy_s(timing: Timing, op_s: float, *, warmup_ns: int) -> float:
    """How long a process works, given the time of one operation and of its warm-up."""
    if timing.long_ns and op_s * _S >= timing.long_ns:
        return op_s
    warmup_s = max(warmup_ns / _S, min(3 * op_s, timing.warmup_max_ns / _S + op_s)) if warmup_ns else 0
    sample_s = max(timing.sample_ns / _S, op_s * (timing.batch_ops or 1))
    measure_s = timing.samples * sample_s
    if timing.measure_max_ns:
        measure_s = min(measure_s, timing.measure_max_ns / _S + sample_s)
    return op_s + warmup_s + timing.idle_ns / _S + measure_s


def longest_s(cell: Cell, pace: Pace, timing: Timing, known_op_ns: float | None) -> float:
    """Several times what the work should take. It bounds only a payload that works and never ends."""
    op_s = _slowest_op_s(cell, pace)
    if known_op_ns and cell.operation != "keygen":  # a search for primes has no usual time
        op_s = min(op_s, 10 * known_op_ns / _S + (cell.size_bytes or 0) / 10e6)
    timed_s = max(busy_s(timing, op_s, warmup_ns=timing.warmup_max_ns), timing.warmup_max_ns / _S)

    # Preparing and proving the pool cost some operations more.
    untimed_s = 8 * op_s
    if op_s * _S >= timing.long_ns:
        # A long first operation may just miss long_ns, and then the others follow.
        untimed_s += 8 * timing.long_ns / _S
    return 1.5 * timed_s + untimed_s


def _slowest_op_s(cell: Cell, pace: Pace) -> float:
    """On an old phone, and for Java under an interpreter."""
    if cell.algorithm == "RSA" and cell.operation == "keygen":
        return 30 * ((cell.key_bits or 2048) / 2048) ** 4
    is_public_key = catalogue.algorithm(cell.algorithm).family in catalogue.PUBLIC_KEY_FAMILIES
    fixed_s = 0.25 if is_public_key else 0.001
    pass_s = fixed_s + (cell.size_bytes or 0) / 1e6 + 25 * passwords.usual_s(cell)
    passes = 2 if cell.operation == "file_roundtrip" else 1
    return pace.worst_slowdown * passes * pass_s
