"""A run's results as a report shows them."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.rows import time_of
from cryptobench.analysis.safety import Concern, concern
from cryptobench.report.content.names import contender_name
from cryptobench.report.document import Tag
from cryptobench.store.records import Result
from cryptobench.study.flags import Flag
from cryptobench.study.work import Work, work_of

_STORED_FIELDS = [field.name for field in fields(Result)]


@dataclass(frozen=True, kw_only=True, eq=False)
class ReportedResult(Result):
    """With the words and marks by which a report shows it."""

    device: str
    """Its name in reports."""
    work: Work
    variant: str
    """What tells it from its rivals in the same library, such as `AES-128/GCM`."""
    tags: tuple[Tag, ...]
    reason: str
    provider: str
    path: str

    @property
    def ok(self) -> bool:
        return self.status == "ok" and bool(self.ns_per_op)

    @property
    def name(self) -> str:
        return f"{self.library} {self.variant}"

    @property
    def time(self) -> Estimate:
        return time_of(self)

    @property
    def speed(self) -> float:
        """In its work's unit."""
        return self.work.speed(self.time.value)

    @property
    def speed_interval(self) -> tuple[float, float] | tuple[None, None]:
        if not self.ns_per_op_low or not self.ns_per_op_high:
            return None, None
        return self.work.speed(self.ns_per_op_high), self.work.speed(self.ns_per_op_low)


def results_of(results: Iterable[Result], device_names: Mapping[str, str]) -> list[ReportedResult]:
    return [_reported(result, device_names[result.device_id]) for result in results]


def _reported(result: Result, device: str) -> ReportedResult:
    stored = {name: getattr(result, name) for name in _STORED_FIELDS}
    stored["reason"] = " ".join((result.reason or "").split())
    stored["provider"] = result.provider or ""
    stored["path"] = result.path or ""
    stored["device"] = device
    return ReportedResult(
        **stored,
        work=work_of(result.cell, cold=result.cold),
        variant=contender_name(result.cell),
        tags=safety_tags(concern(result)) + flag_tags(result.flags),
    )


@functools.lru_cache(maxsize=1024)
def flag_tags(flags: frozenset[Flag]) -> tuple[Tag, ...]:
    implied = {Flag.NO_INTERVAL} if Flag.QUICK in flags else set()
    return tuple(flag_tag(flag) for flag in sorted(flags - implied))


def flag_tag(flag: Flag) -> Tag:
    return Tag(flag.value, f"{flag.meaning} {flag.remedy}".strip().replace("`", ""))


@functools.lru_cache(maxsize=1024)
def safety_tags(found: Concern | None) -> tuple[Tag, ...]:
    if found is None:
        return ()
    return (Tag(found.kind, sentence(found.reason), "bad" if found.kind == "broken" else "plain"),)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."


def by_work(results: Iterable[ReportedResult]) -> dict[Work, list[ReportedResult]]:
    """Each task's sizes together, the largest first, since that is the one that papers quote."""
    groups = grouped(results, lambda result: result.work)
    order = {task: n for n, task in enumerate(distinct(work.task for work in groups))}
    return dict(sorted(groups.items(), key=lambda item: (order[item[0].task], -(item[0].size_bytes or 0))))


def by_device(results: Iterable[ReportedResult]) -> dict[str, list[ReportedResult]]:
    return grouped(results, lambda result: result.device)


def headlines(works: Iterable[Work]) -> list[Work]:
    """The largest size of each task."""
    return [
        max(sizes, key=lambda w: w.size_bytes or 0) for sizes in grouped(works, lambda w: w.task).values()
    ]
