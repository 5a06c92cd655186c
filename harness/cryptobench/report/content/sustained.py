"""Throughput and temperature over a long load."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cryptobench.analysis import sustained as analysis
from cryptobench.analysis.grouping import grouped
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.curves import line_styles, shared_name
from cryptobench.report.content.results import ReportedResult, by_device, by_work
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Panel, Plot, Point, Series
from cryptobench.store.run_data import RunData, records

MOST_LINES = 6


@dataclass(frozen=True)
class Window:
    end_s: float
    ns_per_op: float
    cpu_c: float | None
    battery_c: float | None
    clock_khz: float | None


@dataclass(frozen=True)
class Load:
    """A result's last sustained process."""

    windows: Sequence[Window]
    peak_ns_per_op: float
    sustained_ns_per_op: float
    sustained_share: float | None
    time_to_throttle_s: float | None
    peak_cpu_c: float | None
    peak_battery_c: float | None


def loads_of(data: RunData) -> dict[int, Load]:
    windows = grouped(records(analysis.windows(data)), lambda row: row["process_id"])
    return {
        row["result_id"]: Load(
            [
                Window(w["end_s"], 1e9 / w["ops_per_s"], w["cpu_c"], w["battery_c"], w["clock_khz"])
                for w in windows[row["process_id"]]
            ],
            1e9 / row["peak_ops_per_s"],
            1e9 / row["sustained_ops_per_s"],
            row["sustained_share"],
            row["time_to_throttle_s"],
            row["peak_cpu_c"],
            row["peak_battery_c"],
        )
        for row in (records(analysis.summary(data)) if windows else ())
    }


def in_brief(result: ReportedResult, load: Load) -> str:
    """Empty for a single window, which shows no change."""
    if len(load.windows) < 2:
        return ""
    share, throttle_s = load.sustained_share, load.time_to_throttle_s
    parts = [f"peak {numbers.number(result.work.speed(load.peak_ns_per_op))} {result.work.unit}"]
    parts += [] if share is None else [f"ends at {numbers.percent(share)} of its first rate"]
    parts += ["not throttled" if throttle_s is None else f"throttled after {numbers.number(throttle_s)} s"]
    return ", ".join(parts)


def over_time(results: Sequence[ReportedResult], loads: Mapping[int, Load]) -> list[Block]:
    results = [r for r in results if r.ok and r.result_id in loads and len(loads[r.result_id].windows) > 1]
    if not results:
        return []
    views: list[View] = []
    for work, alike in by_work(results).items():
        crowded = max(map(len, by_device(alike).values())) > MOST_LINES
        for variant, part in (grouped(alike, lambda r: r.variant) if crowded else {"": alike}).items():
            label = ", ".join(filter(None, [variant, str(work)]))
            views.append(
                View(label, [_figure(label, own, loads, len(views)) for own in by_device(part).values()])
            )
    return [Gallery("Throughput and temperature over time", views), _table(results, loads)]


def _figure(
    label: str, results: Sequence[ReportedResult], loads: Mapping[int, Load], priority: int
) -> Figure:
    results = sorted(results, key=lambda result: -result.speed)
    first, windows = results[0], [window for result in results for window in loads[result.result_id].windows]
    seconds, unit = (60, "Minutes") if max(window.end_s for window in windows) > 180 else (1, "Seconds")
    on_cpu = any(window.cpu_c is not None for window in windows)
    speeds: list[Series] = []
    temperatures: list[Series] = []
    clocks: list[Series] = []
    for result, style in zip(results, line_styles(results), strict=True):
        own = loads[result.result_id].windows
        for lines, values in (
            (speeds, [result.work.speed(window.ns_per_op) for window in own]),
            (temperatures, [window.cpu_c if on_cpu else window.battery_c for window in own]),
            (clocks, [window.clock_khz and window.clock_khz / 1e6 for window in own]),
        ):
            points = [Point(w.end_s / seconds, y) for w, y in zip(own, values, strict=True) if y is not None]
            lines += [replace(style, points=points)] if points else []
    wide = first.speed > 10 * results[-1].speed
    panels = [
        Panel(Axis(first.work.unit, log=wide, from_zero=True), speeds),
        Panel(Axis("CPU (°C)" if on_cpu else "Battery (°C)"), temperatures),
        Panel(Axis("Clock (GHz)", from_zero=True), clocks),
    ]
    return Figure(
        name=entries.file_words(first, "sustained", label, first.device),
        title=f"Sustained load on {first.device}: {shared_name(results, label)}",
        chart=Plot(Axis(f"{unit} of load", from_zero=True), [panel for panel in panels if panel.series]),
        note=("" if temperatures else "No temperature could be read. ") + entries.providers_of(results),
        tags=entries.tags_of(results),
        priority=priority,
    )


def _table(results: Sequence[ReportedResult], loads: Mapping[int, Load]) -> Table:
    def rate(result: ReportedResult, ns_per_op: float) -> Entry:
        speed = result.work.speed(ns_per_op)
        return Entry(f"{numbers.number(speed)} {result.work.unit}", speed)

    rows = []
    for result in results:
        load = loads[result.result_id]
        share, throttle_s = load.sustained_share, load.time_to_throttle_s
        rows.append(
            [
                Entry(result.device),
                entries.contender(result),
                Entry(str(result.work)),
                rate(result, load.peak_ns_per_op),
                rate(result, load.sustained_ns_per_op),
                entries.NOTHING if share is None else Entry(numbers.percent(share), share),
                Entry("not seen")
                if throttle_s is None
                else Entry(f"{numbers.number(throttle_s)} s", throttle_s),
                entries.measured(load.peak_cpu_c),
                entries.measured(load.peak_battery_c),
            ]
        )
    figures = ("Peak", "Sustained", "Share of first", "Throttled after", "Peak CPU °C", "Peak battery °C")
    return entries.table(
        f"Sustained load in {results[0].benchmark}",
        [*map(Column, ("Device", "Algorithm and library", "Work")), *(Column(t, True) for t in figures)],
        rows,
        name=entries.file_words(results[0], "sustained"),
        note="The sustained rate is the mean of the last quarter of the windows. A run counts as throttled "
        f"once two windows in a row fall under {analysis.THROTTLED_SHARE:.0%} of the best before them.",
        key_columns=3,
    )
