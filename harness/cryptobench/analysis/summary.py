"""From samples to a process's figures, and from processes to a cell's."""

import dataclasses
import math
import statistics
from collections.abc import Callable, Iterable, Sequence

from cryptobench.analysis.estimate import Estimate
from cryptobench.payload.protocol import Done, Sample, Transcript
from cryptobench.store.records import Process, Summary
from cryptobench.study.flags import Flag

SAMPLE_NS = 20_000_000

_Amount = Callable[[Sample], int | None]
_MIN_FOR_OUTLIERS = 5
_OUTLIER_Z = 3.5
_MAD_TO_SD = 1.4826
_OUTLIER_MIN_SHARE = 0.05
_SPEEDING_UP = 0.95
_LEAST_ALLOCATION_STEPS = 8
# One process in many with these says little about the cell.
_MAJORITY_FLAGS = frozenset({Flag.UNSETTLED, Flag.PREEMPTED})


@dataclasses.dataclass(frozen=True, kw_only=True)
class Costs:
    """What one process's samples come to. None was not measured."""

    ns_per_op: float | None
    cpu_ns_per_op: float | None
    cpu_percent: float | None
    first_op_ns: float | None
    allocated_bytes_per_op: float | None
    peak_rss_bytes: int | None
    cycles_per_op: float | None
    instructions_per_op: float | None


def outliers(values: Sequence[float]) -> list[int]:
    """The positions of values over 3.5 robust standard deviations, and over 5%, from the median."""
    if len(values) < _MIN_FOR_OUTLIERS:
        return []
    median = statistics.median(values)
    spread = _MAD_TO_SD * statistics.median(abs(value - median) for value in values)
    limit = max(_OUTLIER_Z * spread, _OUTLIER_MIN_SHARE * median)
    return [position for position, value in enumerate(values) if abs(value - median) > limit]


def outlying_samples(transcript: Transcript) -> list[int]:
    """Positions among all the samples of a process."""
    measured = [(at, sample) for at, sample in enumerate(transcript.samples) if sample.phase == "measure"]
    return [measured[index][0] for index in outliers([s.wall_ns / s.ops for _, s in measured])]


def costs_of(transcript: Transcript, *, by_mean: bool, with_first: bool = False) -> Costs:
    """A process's value is its median sample, or with `by_mean` its whole time over its whole work.

    `with_first` counts the first call too, in a process that has no warm-up.
    """
    samples = _as_if_alone(transcript.measured) if transcript.took_turns else transcript.measured
    if with_first:
        samples = transcript.samples
    usual_per_op = _mean_per_op if by_mean else _median_per_op
    mean_wall_ns = _mean_per_op(samples, lambda sample: sample.wall_ns)
    mean_cpu_ns = _mean_per_op(samples, lambda sample: sample.cpu_ns)
    counted = [sample for sample in transcript.measured if sample.cycles]
    first = transcript.samples[0]
    return Costs(
        ns_per_op=usual_per_op(samples, lambda sample: sample.wall_ns),
        cpu_ns_per_op=usual_per_op(samples, lambda sample: sample.cpu_ns) or None,
        # The CPU clock is read just outside the wall clock, so a share can come out a hair above one core.
        cpu_percent=min(100.0, 100 * mean_cpu_ns / mean_wall_ns) if mean_cpu_ns and mean_wall_ns else None,
        first_op_ns=(first.wall_ns or None) if first.phase == "first" else None,
        allocated_bytes_per_op=_allocated_per_op(transcript),
        peak_rss_bytes=transcript.end.peak_rss_bytes if isinstance(transcript.end, Done) else None,
        cycles_per_op=usual_per_op(counted, lambda sample: sample.cycles),
        instructions_per_op=usual_per_op(counted, lambda sample: sample.instructions),
    )


def _allocated_per_op(transcript: Transcript) -> float | None:
    """None where the steps of the runtime's counter are much of the total, and over a byte per operation."""
    samples = transcript.measured
    per_op = _mean_per_op(samples, lambda sample: sample.allocated_bytes)
    step_bytes = (transcript.ready and transcript.ready.allocation_step_bytes) or 0
    # Each sample is off by a part of a step, in either direction.
    error_per_op = step_bytes * math.sqrt(len(samples)) / sum(sample.ops for sample in samples)
    return per_op if error_per_op <= max(1, (per_op or 0) / _LEAST_ALLOCATION_STEPS) else None


def is_still_speeding_up(transcript: Transcript) -> bool:
    """Whether the later half of the measured samples is clearly faster than the earlier."""
    half = len(transcript.measured) // 2
    times = [sample.wall_ns / sample.ops for sample in transcript.measured]
    return half > 0 and statistics.median(times[-half:]) < _SPEEDING_UP * statistics.median(times[:half])


def _as_if_alone(turns: Sequence[Sample]) -> list[Sample]:
    """Turns joined to the length of a usual sample, whose median keeps what recurs, such as collections."""
    joined = [turns[0]]
    for turn in turns[1:]:
        last = joined[-1]
        if last.wall_ns >= SAMPLE_NS:
            joined.append(turn)
            continue
        cpu_ns = None if last.cpu_ns is None or turn.cpu_ns is None else last.cpu_ns + turn.cpu_ns
        joined[-1] = dataclasses.replace(
            last, ops=last.ops + turn.ops, wall_ns=last.wall_ns + turn.wall_ns, cpu_ns=cpu_ns
        )
    return joined


def _mean_per_op(samples: Sequence[Sample], amount: _Amount) -> float | None:
    """None unless every sample has the amount."""
    amounts = [value for sample in samples if (value := amount(sample)) is not None]
    if not samples or len(amounts) < len(samples):
        return None
    return sum(amounts) / sum(sample.ops for sample in samples)


def _median_per_op(samples: Sequence[Sample], amount: _Amount) -> float | None:
    each = [_mean_per_op([sample], amount) for sample in samples]
    return None if None in each else _median(each)


def single_calls_ns(transcript: Transcript) -> list[int]:
    """The measured operations' times, if each was timed by itself."""
    measured = [sample for sample in transcript.samples if sample.phase == "measure"]
    return [sample.wall_ns for sample in measured] if all(sample.ops == 1 for sample in measured) else []


def summarise(
    processes: Sequence[Process],
    flags: Iterable[Flag],
    *,
    calls_ns: Sequence[float] = (),
    by_mean: bool = False,
) -> Summary:
    """The figures of a cell from its verified processes, of which there is at least one.

    `calls_ns` has the operations that were timed singly. With `by_mean`, the figure is their plain mean.
    """
    values = [process.ns_per_op for process in processes if process.ns_per_op]
    estimate = Estimate.of(values)
    providers = dict.fromkeys(process.provider for process in processes if process.provider)
    found = {
        Flag.NO_INTERVAL: estimate.low is None,
        Flag.MIXED_PROVIDERS: len(providers) > 1,
    }
    cpu_values = [process.cpu_ns_per_op for process in processes if process.cpu_ns_per_op]
    cycles = [process.cycles_per_op for process in processes if process.cycles_per_op]
    summary = Summary(
        status="ok",
        provider=", ".join(providers) or None,
        path=processes[0].path,
        reference=processes[0].reference,
        flags=frozenset(flags) | _shared_flags(processes) | {flag for flag, holds in found.items() if holds},
        processes=estimate.count,
        ns_per_op=estimate.value,
        ns_per_op_low=estimate.low,
        ns_per_op_high=estimate.high,
        log_sd=estimate.log_sd,
        cpu_ns_per_op=Estimate.of(cpu_values).value if cpu_values else None,
        cpu_percent=_median(process.cpu_percent for process in processes),
        first_op_ns=_median(process.first_op_ns for process in processes),
        peak_rss_bytes=max((p.peak_rss_bytes for p in processes if p.peak_rss_bytes), default=None),
        allocated_bytes_per_op=_median(process.allocated_bytes_per_op for process in processes),
        cpu_start_c=_median(process.cpu_start_c for process in processes),
        cpu_end_c=_median(process.cpu_end_c for process in processes),
        temperature_source=_first(process.temperature_source for process in processes),
        skin_start_c=_median(process.skin_start_c for process in processes),
        cycles_per_op=Estimate.of(cycles).value if cycles else None,
        instructions_per_op=_median(process.instructions_per_op for process in processes),
        counters_reason=None if cycles else _first(process.counters_reason for process in processes),
        jit_thresholds=_first(process.jit_thresholds for process in processes),
        calls=len(calls_ns) or None,
        ns_per_op_p99=sorted(calls_ns)[math.ceil(0.99 * len(calls_ns)) - 1] if len(calls_ns) > 1 else None,
    )
    return at_level(summary, statistics.fmean(calls_ns or values)) if by_mean else summary


def at_level(summary: Summary, ns_per_op: float) -> Summary:
    """With this time. Its interval and its CPU time move along."""
    factor = ns_per_op / (summary.ns_per_op or ns_per_op)
    low, high, cpu_ns = (
        it and it * factor for it in (summary.ns_per_op_low, summary.ns_per_op_high, summary.cpu_ns_per_op)
    )
    return dataclasses.replace(
        summary, ns_per_op=ns_per_op, ns_per_op_low=low, ns_per_op_high=high, cpu_ns_per_op=cpu_ns
    )


def _shared_flags(processes: Sequence[Process]) -> set[Flag]:
    return {
        flag
        for flag in frozenset().union(*(process.flags for process in processes))
        if flag not in _MAJORITY_FLAGS or 2 * sum(flag in p.flags for p in processes) >= len(processes)
    }


def _first(texts: Iterable[str | None]) -> str | None:
    return next(filter(None, texts), None)


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.median(known) if known else None
