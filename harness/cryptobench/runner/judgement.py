"""What a finished process is worth, and whether to do it again."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

from cryptobench.analysis import plausibility, summary
from cryptobench.analysis.grouping import distinct
from cryptobench.payload import jit
from cryptobench.payload.job import Job
from cryptobench.payload.protocol import Abandoned, Done, Error, Transcript, Unsupported
from cryptobench.proof.verify import Verdict
from cryptobench.runner.task import Task
from cryptobench.runner.thermal.disturbances import Disturbance
from cryptobench.runner.thermal.watching import HeatAfter, HeatBefore
from cryptobench.store.records import Process, ProcessState, Role
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import is_key_store, library_names
from cryptobench.study.method import Method
from cryptobench.study.work import varies

_MIN_CPU_SHARE = 0.9
_DISTURBANCES_REDONE = 2
_LONG_NATIVE_CALL_NS = 20_000
"""ART's interpreter adds under 1 µs to a call through JNI, which is then within the rivals' margin."""


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """What the processes of one set, or one process alone, have met."""

    before: HeatBefore
    after: HeatAfter
    cores: Sequence[int]
    """Those that a process may be pinned to."""
    kept_disturbance: Flag | None
    discarded_for: str | None


class RedoRule:
    """Counts the attempts at one process or set. A wrong output is never redone: it fails the cell."""

    def __init__(self, role: Role, *, stays_throttled: bool) -> None:
        """`stays_throttled` says that redoing did not help the process before this one."""
        self._accepted: set[Flag] = set()
        # Throttling is what a sustained run is there to show, and a long energy window may well meet it.
        if stays_throttled or role in ("sustained", "energy"):
            self._accepted.add(Flag.THROTTLED)
        if role == "sustained":
            self._accepted.add(Flag.UNPINNED)
        self._crashed: set[Task] = set()
        self._disturbances_left = _DISTURBANCES_REDONE

    def forgives_crash(self, task: Task) -> bool:
        is_first = task not in self._crashed
        self._crashed.add(task)
        return is_first

    def discards_for(self, disturbance: Disturbance) -> bool:
        if disturbance.flag in self._accepted or not self._disturbances_left:
            return False
        self._disturbances_left -= 1
        return True


def verdict_on(transcript: Transcript, verify: Callable[[], Verdict]) -> Verdict:
    end = transcript.end
    if isinstance(end, Unsupported):
        return Verdict("unsupported", end.reason)
    if not isinstance(end, Done):
        return Verdict("failed", end.reason if end else "the payload did not finish")
    if not transcript.measured or any(s.ops <= 0 or s.wall_ns <= 0 for s in transcript.measured):
        return Verdict("failed", "the payload sent no sample, or one that took no time")
    return verify()


def lost_pin(transcript: Transcript, cores: Sequence[int]) -> Disturbance | None:
    """A pin that was refused from the start is no disturbance: the payload has already tried under load."""
    if transcript.ready and _is_pinned(transcript.ready.cpus, cores) and not stayed_pinned(transcript, cores):
        return Disturbance(Flag.UNPINNED, f"the thread was moved off core {transcript.ready.cpus}")
    return None


def unproved_process(task: Task, transcript: Transcript, verdict: Verdict, redo: RedoRule) -> Process:
    state: ProcessState = "unsupported" if verdict.status == "unsupported" else "failed"
    end, ready = transcript.end, transcript.ready
    if isinstance(end, Abandoned) or (isinstance(end, Error) and redo.forgives_crash(task)):
        state = "lost"
    return Process(
        state=state,
        reason=verdict.reason,
        flags=frozenset({Flag.TOO_LARGE} if isinstance(end, Unsupported) and end.kind == "memory" else ()),
        duration_s=transcript.duration_s,
        provider=ready.provider if ready else None,
        path=ready.path if ready else None,
        cpus=ready.cpus if ready else None,
    )


def proved_process(
    cell: Cell,
    transcript: Transcript,
    verdict: Verdict,
    conditions: Conditions,
    *,
    by_mean: bool,
    with_first: bool,
    job: Job,
    set_id: int | None,
    paired_ns_per_op: float | None,
) -> Process:
    """The only place where a process gets figures."""
    ready = transcript.ready
    assert verdict.status == "ok" and ready, "only a process that passed its proof gets figures"
    costs = summary.costs_of(transcript, by_mean=by_mean, with_first=with_first)
    if is_key_store(cell.library):
        # The thread only waits for other processes and for secure hardware.
        costs = replace(costs, cpu_ns_per_op=None, cpu_percent=None)
    affinities = distinct(sample.cpus for sample in transcript.measured if sample.cpus)
    return Process(
        state="discarded" if conditions.discarded_for else "verified",
        reason=conditions.discarded_for,
        duration_s=transcript.duration_s,
        provider=ready.provider,
        path=verdict.path or ready.path,
        reference=verdict.reference,
        cpus=" ".join(affinities) or ready.cpus,
        flags=_flags(cell, job, transcript, verdict, conditions, costs),
        **asdict(costs),
        counters_reason=None if costs.cycles_per_op else why_no_counts(ready.counters_reason),
        jit_thresholds=_jit_thresholds(transcript, job),
        cpu_start_c=conditions.before.cpu_c,
        cpu_end_c=conditions.after.cpu_c,
        skin_start_c=conditions.before.skin_c,
        temperature_source=conditions.before.source,
        set_id=set_id,
        paired_ns_per_op=paired_ns_per_op,
    )


def of_a_shared_process(process: Process, method: Method) -> Process:
    """Its first call and its memory are not this cell's own. Being warm, it can repeat a long operation."""
    is_repeatable = (process.ns_per_op or 0) < method.max_time_s * 1e9
    flags = process.flags - {Flag.SINGLE_OPERATION} if is_repeatable else process.flags
    return replace(process, first_op_ns=None, peak_rss_bytes=None, flags=flags)


def _flags(
    cell: Cell,
    job: Job,
    transcript: Transcript,
    verdict: Verdict,
    conditions: Conditions,
    costs: summary.Costs,
) -> frozenset[Flag]:
    flags = {*verdict.flags, *conditions.before.flags}
    if conditions.kept_disturbance:
        flags.add(conditions.kept_disturbance)
    if transcript.measured[0].phase == "first":
        flags.add(Flag.SINGLE_OPERATION)
    if jit.may_be_interpreted(job, transcript) and not is_nearly_all_native(cell, costs.ns_per_op or 0):
        flags.add(Flag.INTERPRETED)
    elif _is_unsettled(cell, transcript):
        flags.add(Flag.UNSETTLED)
    if cell.core != "any" and not stayed_pinned(transcript, conditions.cores):
        flags.add(Flag.UNPINNED)
    # Waiting for the disk is part of a file's round trip.
    if cell.operation != "file_roundtrip" and _lost_time_in_its_figure(costs):
        flags.add(Flag.PREEMPTED)
    iterations_count = Flag.ITERATIONS_IGNORED not in flags
    if plausibility.too_fast(cell, costs.ns_per_op or 0, iterations_count=iterations_count):
        flags.add(Flag.TOO_FAST)
    return frozenset(flags)


def is_nearly_all_native(cell: Cell, ns_per_op: float) -> bool:
    calls = max((cell.size_bytes or 0) / cell.chunk_bytes, 1) if cell.chunk_bytes else 1
    return cell.library in library_names("jni") and ns_per_op / calls >= _LONG_NATIVE_CALL_NS


def _is_unsettled(cell: Cell, transcript: Transcript) -> bool:
    """Noise alone can keep a warm-up from settling. That says nothing against the figure.

    A shared process has settled on its first cell, and its later warm-ups are too short to show it again.
    """
    warm = transcript.warm
    if warm is None or warm.settled or transcript.was_warm:
        return False
    return not warm.jit_done or (not varies(cell) and summary.is_still_speeding_up(transcript))


def _lost_time_in_its_figure(costs: summary.Costs) -> bool:
    """A few stalled samples do not move a median."""
    wall_ns, cpu_ns = costs.ns_per_op, costs.cpu_ns_per_op
    return bool(wall_ns and cpu_ns and cpu_ns < _MIN_CPU_SHARE * wall_ns)


def _is_pinned(cpus: str | None, cores: Sequence[int]) -> bool:
    return cpus in [str(core) for core in cores]


def stayed_pinned(transcript: Transcript, cores: Sequence[int]) -> bool:
    """Whether the kernel had the thread pinned, and on its core, wherever a measured sample says."""
    placed = [sample for sample in transcript.measured if sample.cpus]
    return bool(placed) and all(_is_pinned(it.cpus, cores) and it.ran_on in (None, *cores) for it in placed)


def why_no_counts(refusal: str | None) -> str:
    if refusal is None:
        return "the counters did not run for a whole sample: another program shared them, or the thread moved"
    if "denies" in refusal:
        return f"{refusal}; on a phone before Android 11, try `controls: {{perf_counters: true}}`"
    return refusal


def _jit_thresholds(transcript: Transcript, job: Job) -> str | None:
    runtime = (transcript.hello and transcript.hello.runtime) or ""
    threshold = job.get("jit_threshold")
    if threshold == jit.NEVER or not (runtime.startswith("ART") and runtime.endswith("JIT")):
        return None
    return str(threshold) if threshold and not jit.is_slow(job) else "stock"
