"""Each group of rivals as an aligned table, in as many lines of a terminal as there are."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.analysis.comparison.outcome import RIVALS
from cryptobench.analysis.comparison.standing import Place, Rivalry
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.content.slowness import why_slow
from cryptobench.study.flags import Flag
from cryptobench.text import counted

_MOST_ROWS = 12
_LEAST_ROWS = 3
_WIDEST_HEADING = 46
_SAID_ELSEWHERE = (Flag.QUICK, Flag.NO_INTERVAL)
_LEGEND = {
    "same": f"same: shown to be within {RIVALS.share:.0%} of the best.",
    "undecided": f"undecided: neither shown to be slower than the best, nor within {RIVALS.share:.0%} of it.",
}

Wrap = Callable[[str], list[str]]


@dataclass(frozen=True)
class _Ranking:
    heading: str
    places: Sequence[Place[ReportedResult]]


class _Line(NamedTuple):
    name: str
    figure: str
    rest: str


def standings_lines(results: Sequence[ReportedResult], rivalry: Rivalry, room: int, wrap: Wrap) -> list[str]:
    """Slower rivals go first where `room` is short, and then whole groups. One group is always shown."""
    if not (groups := _groups(results)):
        return []
    several_devices = len(distinct(result.device_id for result in results)) > 1
    several_studies = len(distinct(result.study for result in results)) > 1
    rankings = []
    for rivals in groups[: max(room // 2, 1)]:
        first = rivals[0]
        work = str(first.work)
        heading = f"{first.study}: {work}" if several_studies else _capitalised(work)
        heading += f", on {first.device}" if several_devices else ""
        rankings.append(_Ranking(heading, rivalry.places(rivals)))

    fewer_rows = ((len(rankings), rows) for rows in range(_MOST_ROWS, _LEAST_ROWS, -1))
    fewer_groups = ((shown, _LEAST_ROWS) for shown in range(len(rankings), 0, -1))
    lines: list[str] = []
    for shown, rows in itertools.chain(fewer_rows, fewer_groups):
        lines = [part for line in _tables(rankings[:shown], rows) for part in wrap(line)]
        if left_out := len(groups) - shown:
            lines.append(f"The report has {counted(left_out, 'more group')} of rivals.")
        if len(lines) <= room:
            break
    return lines


def _capitalised(work: str) -> str:
    """scrypt and bcrypt are names, and keep their small letter."""
    return work if work.startswith(("scrypt", "bcrypt")) else work[0].upper() + work[1:]


def _groups(results: Sequence[ReportedResult]) -> list[list[ReportedResult]]:
    """Contests before lone cells, and the largest size of a task before the others. Studies take turns."""
    keyed = []
    for of_study in grouped((result for result in results if result.ok), lambda it: it.study).values():
        works = by_work(of_study)
        largest = set(headlines(works))
        for position, work in enumerate(sorted(works, key=lambda work: work not in largest)):
            for rivals in by_device(works[work]).values():
                keyed.append(((len(rivals) < 2, work not in largest, position), rivals))
    return [rivals for _, rivals in sorted(keyed, key=lambda pair: pair[0])]


def _tables(rankings: Sequence[_Ranking], rows: int) -> Iterator[str]:
    """All share their columns."""
    places = [place for ranking in rankings for place in ranking.places[:rows]]
    library_width = max(len(place.result.library) for place in places)
    tables = [list(_table(ranking, rows, library_width)) for ranking in rankings]
    lines = [line for table in tables for line in table if line.figure]
    name_width, figure_width = max(len(it.name) for it in lines), max(len(it.figure) for it in lines)
    for line in itertools.chain(*tables):
        yield f"{line.name:{name_width}}  {line.figure:>{figure_width}}  {line.rest}".rstrip()
    standings = {place.standing for place in places}
    yield from (text for standing, text in _LEGEND.items() if standing in standings)


def _table(ranking: _Ranking, rows: int, library_width: int) -> Iterator[_Line]:
    results = [place.result for place in ranking.places]
    is_contest, bulk = len(results) > 1, results[0].work.bulk
    shared = [mark for mark in _marks(results[0]) if is_contest and all(mark in _marks(it) for it in results)]
    heading = ranking.heading + (f" (all {numbers.listed(shared)})" if shared else "")
    if len(heading) > _WIDEST_HEADING:
        yield _Line(heading, "", "")
        heading = ""
    yield _Line(heading, "MB/s" if bulk else "time", "time against the best" if is_contest else "")

    for place in ranking.places[:rows]:
        result = place.result
        figure = entries.speed(result) if bulk else entries.time(result)
        notes = [*(mark for mark in _marks(result) if mark not in shared), entries.tail(result)]
        notes.append(why_slow(result) if place.standing == "slower" else "")
        rest = [_against_the_best(place) if is_contest else figure.margin, ", ".join(filter(None, notes))]
        name = f"  {result.library:{library_width}}  {entries.short_variant(result)}"
        yield _Line(name, figure.text, "  ".join(filter(None, rest)))
    if slower := ranking.places[rows:]:
        yield _Line(f"  and {len(slower):,} more, up to {numbers.factor(slower[-1].ratio.value)}", "", "")


def _against_the_best(place: Place[ReportedResult]) -> str:
    if place.standing == "best":
        return "best"
    factor = entries.factor(place.ratio)
    return " ".join(filter(None, [factor.text, factor.margin])) + (
        "" if place.standing == "slower" else f", {place.standing}"
    )


def _marks(result: ReportedResult) -> list[str]:
    return [tag.name for tag in result.tags if tag.name not in _SAID_ELSEWHERE]
