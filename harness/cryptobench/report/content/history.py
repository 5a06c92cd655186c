"""How a benchmark's cells have changed over earlier runs, and with the time of day."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import pandas as pd

from cryptobench.analysis.comparable import comparable_rows
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.history import PARTS_OF_DAY, part_of_day, times_of_day, trends
from cryptobench.analysis.nights import counted_rows
from cryptobench.analysis.rows import positions_by_result
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.curves import line_styles
from cryptobench.report.content.results import ReportedResult, by_device
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Table, View
from cryptobench.report.figures.charts import Axis, Panel, Plot, Point, Row, Rows, Series
from cryptobench.store.run_data import records

FEWEST_RUNS = 3
MOST_LINES = 5
MOST_CELLS_BY_HOUR = 3
_SHARE_OF_A_DAY = 0.6
"""Over which the runs of one date are spread."""
_KEYS = [Column("Device"), Column("Algorithm and library"), Column("Work")]


@dataclass(frozen=True)
class Past:
    """Each mapping is by result id."""

    nights: Mapping[int, pd.DataFrame]
    """Those that count, as for the baseline."""
    runs: Mapping[int, pd.DataFrame]
    """Also the disturbed ones, since heat may be what makes the time of day matter."""
    trends: Mapping[int, Mapping[str, Any]]
    hours: Mapping[int, Mapping[str, Any]]
    stepped: frozenset[int]
    again_ns: Mapping[int, float]
    """The second values of this run."""

    def last_step(self, result: ReportedResult) -> Entry:
        if result.result_id not in self.stepped:
            return entries.NOTHING
        rows = self.nights[result.result_id].dropna(subset="step_ratio")
        return Entry(f"{_change(rows['step_ratio'].iloc[-1])} on {rows['started_at'].iloc[-1][:10]}")


class _RowsByResult(Mapping[int, pd.DataFrame]):
    """Of the results that have enough. Few are ever drawn, so each frame is cut when it is asked for."""

    def __init__(self, history: pd.DataFrame) -> None:
        self._history = history
        self._positions = {id: at for id, at in positions_by_result(history) if len(at) >= FEWEST_RUNS}

    def __getitem__(self, result_id: int) -> pd.DataFrame:
        return self._history.iloc[self._positions[result_id]]

    def __contains__(self, result_id: object) -> bool:
        return result_id in self._positions

    def __iter__(self) -> Iterator[int]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)


def past_of(history: pd.DataFrame, run_id: str) -> Past:
    runs, nights = comparable_rows(history), counted_rows(history)
    again = history[(history["run"] == run_id) & history["again_ns_per_op"].notna()]
    return Past(
        _RowsByResult(nights),
        _RowsByResult(runs),
        {row["result_id"]: row for row in records(trends(nights))},
        {row["result_id"]: row for row in records(times_of_day(runs))},
        frozenset(nights.loc[nights["step_ratio"].notna(), "result_id"]),
        dict(zip(again["result_id"], again["again_ns_per_op"], strict=True)),
    )


def _speeds(result: ReportedResult, rows: pd.DataFrame, moment: str) -> list[tuple[str, float]]:
    return list(zip(rows[moment], map(result.work.speed, rows["ns_per_op"]), strict=True))


def over_runs(results: Sequence[ReportedResult], past: Past) -> list[Block]:
    known = [result for result in results if result.ok and result.result_id in past.nights]
    trending = sorted(
        (r for r in known if r.result_id in past.trends), key=lambda r: past.trends[r.result_id]["p"]
    )
    hourly = sorted(
        (r for r in known if r.result_id in past.hours), key=lambda r: past.hours[r.result_id]["p"]
    )
    blocks: list[Block] = []
    stepped = [result for result in known if result.result_id in past.stepped]
    if known:
        figures = _trend_figures(distinct([*stepped, *trending, *known]), past)
        blocks.append(Gallery("Trend over runs", [View("", figures)]))
    if trending or stepped:
        blocks.append(_trend_table(distinct([*stepped, *trending]), past))
    if hourly:
        figures = [_hour_figure(own, past) for own in by_device(hourly).values()]
        blocks += [Gallery("Time of day", [View("", figures)]), _hour_table(hourly, past)]
    return blocks


def _trend_figures(results: Sequence[ReportedResult], past: Past) -> list[Figure]:
    """One a device. All show the same cells, in the same styles and on the same scales."""
    by_cell = grouped(results, lambda result: result.cell)
    firsts = [own[0] for own in by_cell.values()][:MOST_LINES]
    speeds = {
        result: _speeds(result, past.nights[result.result_id], "started_at")
        for first in firsts
        for result in by_cell[first.cell]
    }
    x_axis, places = _time_axis(distinct(at for own in speeds.values() for at, _ in own))
    lines: dict[ReportedResult, Series] = {}
    for position, (first, style) in enumerate(zip(firsts, line_styles(firsts), strict=True)):
        own_style = replace(style, label=_label(first, firsts), marker=palette.MARKERS[position])
        for result in by_cell[first.cell]:
            lines[result] = replace(own_style, points=_shares_of_median(speeds[result], places))

    points = [point for series in lines.values() for point in series.points]
    y_axis = Axis("Speed (% of its median)", holds=(min(it.y for it in points), max(it.y for it in points)))
    cut = f"{len(firsts)} of {len(by_cell)} cells, the clearest changes first" * (len(by_cell) > MOST_LINES)
    return [
        Figure(
            name=entries.file_words(shown[0], "trend", device),
            title=f"Trend of {shown[0].benchmark} on {device}",
            chart=Plot(x_axis, [Panel(y_axis, [lines[result] for result in shown])], omitted=cut),
            note=f"Disturbed nights are left out. {entries.providers_of(shown)}",
            tags=entries.tags_of(shown),
        )
        for device, shown in sorted(by_device(lines).items())
    ]


def _shares_of_median(speeds: Sequence[tuple[str, float]], places: Mapping[str, float]) -> list[Point]:
    median = statistics.median(speed for _, speed in speeds)
    return [Point(places[at], 100 * speed / median) for at, speed in speeds]


def _time_axis(starts: Sequence[str]) -> tuple[Axis, dict[str, float]]:
    """With the place of each run. Over several days, a run stands at its own date's tick."""
    days = dict(sorted(((at, _day(datetime.fromisoformat(at))) for at in starts), key=lambda it: it[1]))
    first, last = min(days.values()), max(days.values())
    if last - first < 1:
        times = [(day, _clock(day)) for day in days.values()]
        return Axis(f"Time, from {date.fromordinal(int(first))}", ticks=times, holds=(first, last)), days
    places = {
        at: day + _SHARE_OF_A_DAY * ((number + 0.5) / len(own) - 0.5)
        for day, own in grouped(days, lambda at: int(days[at])).items()
        for number, at in enumerate(own)
    }
    dates = [(day, f"{date.fromordinal(day):%d %b}") for day in range(int(first), int(last) + 1)]
    return Axis("Date", ticks=dates, holds=(min(places.values()), max(places.values()))), places


def _day(moment: datetime) -> float:
    return moment.toordinal() + (3600 * moment.hour + 60 * moment.minute + moment.second) / 86400


def _clock(day: float) -> str:
    hours, minutes = divmod(round(day % 1 * 86400) // 60, 60)
    return f"{hours:02}:{minutes:02}"


def _label(result: ReportedResult, among: Sequence[ReportedResult]) -> str:
    works = {other.work for other in among}
    work = result.work.size if len({work.task for work in works}) == 1 else str(result.work)
    return f"{result.library} {entries.short_variant(result)}" + (f", {work}" if len(works) > 1 else "")


def _keys(result: ReportedResult) -> list[Entry]:
    return [Entry(result.device), entries.contender(result), Entry(str(result.work))]


def _change(ratio: float) -> str:
    return ("+" if ratio >= 1 else numbers.MINUS) + numbers.percent(abs(ratio - 1))


def _p(p: float) -> Entry:
    return Entry("< 0.001" if p < 0.001 else numbers.number(p, 2), p)


def _trend_entries(trend: Mapping[str, Any] | None) -> list[Entry]:
    if trend is None:
        return [*[entries.NOTHING] * 4, Entry("a step", tone="warning")]
    slower = Entry("slower", tone="bad") if trend["ratio"] > 1 else Entry("faster", tone="good")
    return [
        entries.count(trend["runs"]),
        Entry(_change(trend["ratio"]), trend["ratio"]),
        Entry(
            f"{_change(trend['ratio_low'])} to {_change(trend['ratio_high'])}",
            math.log(trend["ratio_high"] / trend["ratio_low"]),
        ),
        _p(trend["p"]),
        slower if trend["significant"] else Entry("none shown"),
    ]


def _trend_table(results: Sequence[ReportedResult], past: Past) -> Table:
    rows = [
        [*_keys(result), past.last_step(result), *_trend_entries(past.trends.get(result.result_id))]
        for result in results
    ]
    columns = [
        *_KEYS,
        Column("Last confirmed step"),
        *(Column(t, True) for t in ("Runs", "Change in time", "95% interval", "p")),
        Column("Trend"),
    ]
    note = (
        "A line through the logarithms of each cell's undisturbed nights since its last step, corrected for "
        "the number of cells tested."
    )
    name, title = entries.file_words(results[0], "trends"), f"Trends in {results[0].benchmark}"
    return entries.table(title, columns, rows, name=name, note=note, key_columns=3, folded=True)


def _hour_figure(results: Sequence[ReportedResult], past: Past) -> Figure:
    shown, rows = results[:MOST_CELLS_BY_HOUR], []
    for result in shown:
        moments = _speeds(result, past.runs[result.result_id], "measured_at")
        median = statistics.median(speed for _, speed in moments)
        for part in PARTS_OF_DAY:
            if shares := [100 * speed / median for at, speed in moments if part_of_day(at) == part]:
                colour = palette.colour(result.library)
                rows.append(Row(label=_label(result, shown), text=part, colour=colour, spread=shares))
    cut = f"The {len(shown)} of {len(results)} cells that differ most" if results[len(shown) :] else ""
    return Figure(
        name=entries.file_words(shown[0], "time of day", shown[0].device),
        title=f"Time of day for {shown[0].benchmark} on {shown[0].device}",
        chart=Rows(Axis("Speed (% of the cell's median)"), rows, reference=100, omitted=cut),
        note=f"Each box is of whole runs. {entries.providers_of(shown)}",
        tags=entries.tags_of(shown),
        priority=1,
    )


def _hour_table(results: Sequence[ReportedResult], past: Past) -> Table:
    rows = []
    for result in results:
        row = past.hours[result.result_id]
        parts = [
            Entry(numbers.duration(row[part]), row[part], f"n={row[f'{part}_runs']}")
            if row[part]
            else entries.NOTHING
            for part in PARTS_OF_DAY
        ]
        verdict = Entry("they differ", tone="warning") if row["significant"] else Entry("none shown")
        rows.append([*_keys(result), *parts, _p(row["p"]), verdict])
    columns = [
        *_KEYS,
        *(Column(part.title(), True) for part in PARTS_OF_DAY),
        Column("p", True),
        Column("Difference"),
    ]
    note = "The time of one operation, and the number of runs. The test is a one-way ANOVA of logarithms."
    name, title = entries.file_words(results[0], "time of day"), f"Time of day in {results[0].benchmark}"
    return entries.table(title, columns, rows, name=name, note=note, key_columns=3, folded=True)


def confirmed_steps(steps: pd.DataFrame, results: Mapping[int, ReportedResult]) -> list[Table]:
    rows = [
        [
            *_keys(results[step["result_id"]]),
            Entry(_change(step["ratio"]), step["ratio"]),
            Entry("regression", tone="bad") if step["ratio"] > 1 else Entry("improvement", tone="good"),
            Entry(step["cause"] or ""),
        ]
        for step in records(steps.sort_values("ratio", ascending=False))
    ]
    columns = [*_KEYS, Column("Change in time", True), Column("Verdict"), Column("Likely cause")]
    title, note = "Changes confirmed against history", "Each was measured again before it was believed."
    return [entries.table(title, columns, rows, name="changes", note=note, key_columns=3)] if rows else []
