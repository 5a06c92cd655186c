"""From samples to a process's figures, and from processes to a cell's."""

import dataclasses
import statistics
from collections.abc import Callable, Iterable, Sequence

from cryptobench.analysis.estimate import Estimate
from cryptobench.payload.protocol import Done, Sample, Transcript
from cryptobench.store.records import Process, Summary
from cryptobench.study.flags import Flag

_MIN_FOR_OUTLIERS = 5
_OUTLIER_Z = 3.5
_MAD_TO_SD = 1.4826
_OUTLIER_MIN_SHARE = 0.05
# One process in many with these says little about the cell.
_MAJORITY_FLAGS = frozenset({Flag.UNSETTLED, Flag.PREEMPTED})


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


def with_figures(process: Process, transcript: Transcript, *, by_mean: bool) -> Process:
    """A process's value is its median sample, or with `by_mean` its whole time over its whole work."""
    samples = transcript.measured

    def per_op(amount: Callable[[Sample], int | None], mean: bool) -> float | None:
        amounts = [value for sample in samples if (value := amount(sample)) is not None]
        if len(amounts) < len(samples):
            return None
        if mean:
            return sum(amounts) / sum(sample.ops for sample in samples)
        return statistics.median(value / sample.ops for value, sample in zip(amounts, samples, strict=True))

    mean_wall_ns, mean_cpu_ns = per_op(lambda s: s.wall_ns, True), per_op(lambda s: s.cpu_ns, True)
    first = transcript.samples[0]
    return dataclasses.replace(
        process,
        ns_per_op=per_op(lambda s: s.wall_ns, by_mean),
        cpu_ns_per_op=per_op(lambda s: s.cpu_ns, by_mean) or None,
        # The CPU clock is read just outside the wall clock, so a share can come out a hair above one core.
        cpu_percent=min(100.0, 100 * mean_cpu_ns / mean_wall_ns) if mean_cpu_ns and mean_wall_ns else None,
        first_op_ns=(first.wall_ns or None) if first.phase == "first" else None,
        allocated_bytes_per_op=per_op(lambda s: s.allocated_bytes, True),
        peak_rss_bytes=transcript.end.peak_rss_bytes if isinstance(transcript.end, Done) else None,
    )


def summarise(processes: Sequence[Process], flags: Iterable[Flag]) -> Summary:
    """The figures of a cell from its verified processes, of which there is at least one."""
    values = [process.ns_per_op for process in processes if process.ns_per_op]
    estimate = Estimate.of(values)
    providers = dict.fromkeys(process.provider for process in processes if process.provider)
    found = {
        Flag.NO_INTERVAL: estimate.low is None,
        Flag.OUTLIERS: bool(outliers(values)),
        Flag.MIXED_PROVIDERS: len(providers) > 1,
    }
    cpu_values = [process.cpu_ns_per_op for process in processes if process.cpu_ns_per_op]
    cycles = [process.cycles_per_op for process in processes if process.cycles_per_op]
    return Summary(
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
