"""Every result of a benchmark: one row each for the browser, and sizes side by side for print."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device
from cryptobench.report.document import Column, Entry, Table

INTERVAL_NOTE = "Small percentages are 95% intervals."

_COLUMNS = [
    *map(Column, ("Device", "Algorithm and library", "Operation")),
    *(Column(title, True) for title in ("Size", "Time", "MB/s", "Cycles per byte", "Cycles")),
    *(Column(title, True) for title in ("Instructions", "Processes", "CPU %", "First call")),
    *(
        Column(title, True)
        for title in ("Peak memory", "Allocated per call", "Skin °C before", "CPU °C after")
    ),
    entries.BYTES_SENT,
    Column("Code path"),
]


def all_results(results: Sequence[ReportedResult], again_ns: Mapping[int, float], *, folded: bool) -> Table:
    """`again_ns` has the second values of those that --check measured again."""
    first = int(len(by_device(results)) == 1)  # a lone device is named in the title, not in a column
    whole_rows = [_row(result, again_ns.get(result.result_id))[first:] for result in results]
    columns, rows = entries.without_empty_columns(_COLUMNS[first:], whole_rows)
    title = f"All {len(results):,} results" if len(results) > 1 else "The result"
    title += f" on {results[0].device}" if first else ""
    return Table(
        title=title,
        columns=columns,
        rows=rows,
        key_columns=[column.title for column in columns].index("Time"),
        folded=folded,
        searchable=len(results) > 1,
        link_name="results",
        result_ids=[result.result_id for result in results],
        is_listing=True,
    )


def _row(result: ReportedResult, again_ns: float | None) -> list[Entry]:
    work = result.work
    remark = f"{numbers.duration(again_ns)} when measured again" if again_ns else result.reason
    return [
        Entry(result.device),
        entries.contender(result),
        Entry(str(work.task)),
        Entry(work.size, work.size_bytes),
        replace(entries.time(result) if result.ok else entries.status(result), detail=remark),
        entries.measured(result.speed if result.ok and work.bulk else None),
        entries.measured(_cycles_per_byte(result)),
        entries.measured(result.cycles_per_op),
        entries.measured(result.instructions_per_op),
        entries.count(result.processes if result.ok else None),
        entries.measured(result.cpu_percent),
        entries.quantity(result.first_op_ns, numbers.TIME_UNITS),
        entries.quantity(result.peak_rss_bytes, numbers.BYTE_UNITS),
        entries.quantity(result.allocated_bytes_per_op, numbers.BYTE_UNITS),
        entries.measured(result.skin_start_c),
        entries.measured(result.cpu_end_c),
        entries.bytes_sent(result),
        Entry(result.path),
    ]


def _cycles_per_byte(result: ReportedResult) -> float | None:
    if result.cycles_per_op and result.size_bytes and result.work.bulk:
        return result.cycles_per_op / result.size_bytes
    return None


def printed_results(results: Sequence[ReportedResult]) -> list[Table]:
    return [
        _by_size(alike, device, bulk)
        for device, own in by_device(results).items()
        for bulk, alike in grouped(own, lambda result: result.work.bulk).items()
    ]


def _by_size(results: Sequence[ReportedResult], device: str, bulk: bool) -> Table:
    sizes = distinct(r.work.size for r in sorted(results, key=lambda result: result.work.size_bytes or 0))
    tasks = distinct(result.work.task for result in results)
    rows = []
    for line in grouped(results, lambda result: (result.work.task, result.name)).values():
        first, by_size = line[0], {result.work.size: result for result in line}
        providers = distinct(r.provider for r in line if r.provider.lower() not in ("", r.library))
        rows.append(
            [
                Entry(first.library, detail=", ".join(providers)),
                Entry(first.variant, tags=entries.concerns_of(first)),
                Entry(str(first.work.task) if tasks[1:] else ""),
                *(_figure(by_size.get(size), bulk) for size in sizes),
            ]
        )
    columns = [*map(Column, ("Library (provider)", "Algorithm", "Operation"))]
    columns += [Column(size or "Time", True) for size in sizes]
    columns, rows = entries.without_empty_columns(columns, rows)
    what = "throughput in MB/s" if bulk else "time of one operation"
    return Table(
        title=f"{results[0].benchmark} on {device}: {what}" + ("" if tasks[1:] else f" ({tasks[0]})"),
        columns=columns,
        rows=rows,
        note=INTERVAL_NOTE if any(result.log_sd is not None for result in results) else "",
        key_columns=3 if tasks[1:] else 2,
        name=entries.file_words(results[0], "throughput" if bulk else "time", device),
        in_html=False,
    )


def _figure(result: ReportedResult | None, bulk: bool) -> Entry:
    if result is None or not result.ok:
        return entries.NOTHING if result is None else entries.status(result)
    return replace(entries.speed(result) if bulk else entries.time(result), tags=entries.flags_of(result))
