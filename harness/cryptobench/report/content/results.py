"""A run's results as typed values, since pandas is slow at a report's thousands of small groups."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.flags import FLAGS
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.safety import concern
from cryptobench.report.content.work import Work, contender_name, work_of
from cryptobench.report.document import Tag
from cryptobench.study.cell import AXES, Cell


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class ReportedResult:
    id: int
    device: str
    """Its name in reports."""
    device_id: str
    study: str
    benchmark: str
    cell: Cell
    work: Work
    variant: str
    """What tells it from its rivals in the same library, such as `AES-128/GCM`."""
    status: str
    reason: str
    provider: str
    path: str
    flags: tuple[str, ...]
    tags: tuple[Tag, ...]
    ns_per_op: float | None
    ns_per_op_low: float | None
    ns_per_op_high: float | None
    processes: int | None
    log_sd: float | None
    cpu_percent: float | None
    first_op_ns: float | None
    peak_rss_bytes: int | None
    allocated_bytes_per_op: float | None
    cpu_end_c: float | None

    @property
    def ok(self) -> bool:
        return self.status == "ok" and bool(self.ns_per_op)

    @property
    def library(self) -> str:
        return self.cell.library

    @property
    def name(self) -> str:
        return f"{self.library} {self.variant}"

    @property
    def time(self) -> Estimate:
        assert self.ns_per_op is not None, "only a verified result has a figure"
        return Estimate(self.ns_per_op, self.processes or 1, self.log_sd)

    @property
    def speed(self) -> float:
        """In its work's unit."""
        return self.work.speed(self.time.value)

    @property
    def speed_interval(self) -> tuple[float, float] | tuple[None, None]:
        if not self.ns_per_op_low or not self.ns_per_op_high:
            return None, None
        return self.work.speed(self.ns_per_op_high), self.work.speed(self.ns_per_op_low)


_AS_STORED = (
    "device_id", "study", "benchmark", "status", "ns_per_op", "ns_per_op_low", "ns_per_op_high", "processes",
    "log_sd", "cpu_percent", "first_op_ns", "peak_rss_bytes", "allocated_bytes_per_op", "cpu_end_c",
)  # fmt: skip


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of plain Python values, with None for every kind of missing one."""
    columns = [
        [None if gone else v for v, gone in zip(c.tolist(), c.isna(), strict=True)] for _, c in frame.items()
    ]
    names = [str(name) for name in frame.columns]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def results_of(frame: pd.DataFrame, device_names: Mapping[str, str]) -> list[ReportedResult]:
    results = []
    for row in records(frame):
        cell = Cell(**{axis: row[axis] for axis in AXES})
        flags = tuple(row["flags"].split())
        results.append(
            ReportedResult(
                id=row["result_id"],
                device=device_names[row["device_id"]],
                cell=cell,
                work=work_of(cell),
                variant=contender_name(cell),
                reason=" ".join((row["reason"] or "").split()),
                provider=row["provider"] or "",
                path=row["path"] or "",
                flags=flags,
                tags=safety_tags(cell.algorithm, cell.mode, cell.key_bits) + flag_tags(flags),
                **{name: row[name] for name in _AS_STORED},
            )
        )
    return results


@functools.lru_cache(maxsize=1024)
def flag_tags(flags: tuple[str, ...]) -> tuple[Tag, ...]:
    implied = ("no-interval",) if "quick" in flags else ()
    return tuple(flag_tag(flag) for flag in flags if flag not in implied)


def flag_tag(flag: str) -> Tag:
    return Tag(flag, FLAGS.get(flag, "A flag that this version does not know.").replace("`", ""))


@functools.lru_cache(maxsize=1024)
def safety_tags(algorithm: str, mode: str | None, key_bits: int | None) -> tuple[Tag, ...]:
    found = concern(algorithm, mode, key_bits)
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
