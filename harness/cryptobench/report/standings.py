"""Each group of rivals as an aligned table, in as many lines of a terminal as there are."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.analysis.comparison.outcome import RIVALS
from cryptobench.analysis.comparison.standing import Place
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.context import Context
from cryptobench.report.content.energy import Account, by_best_source
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.report.content.slowness import why_slow
from cryptobench.report.content.sustained import Load, in_brief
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
    energy: Mapping[int, Account]
    loads: Mapping[int, Load]


class _Line(NamedTuple):
    name: str
    figure: str
    rest: str


def standings_lines(context: Context, room: int, wrap: Wrap) -> list[str]:
    """Slower rivals go first where `room` is short, and then whole groups. One group is always shown."""
    results = context.results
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
        energy = by_best_source(rivals, context.energy)
        rankings.append(_Ranking(heading, context.rivalry.places(rivals), energy, context.loads))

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
    places = [place for ranking in rankings for place in ranking.places[: _shown(ranking, rows)]]
    library_width = max(len(place.result.library) for place in places)
    tables = [list(_table(ranking, _shown(ranking, rows), library_width)) for ranking in rankings]
    lines = [line for table in tables for line in table if line.figure]
    name_width, figure_width = max(len(it.name) for it in lines), max(len(it.figure) for it in lines)
    for line in itertools.chain(*tables):
        yield f"{line.name:{name_width}}  {line.figure:>{figure_width}}  {line.rest}".rstrip()
    standings = {place.standing for place in places}
    yield from (text for standing, text in _LEGEND.items() if standing in standings)


def _shown(ranking: _Ranking, rows: int) -> int:
    """A last rival takes no more room than the line that would count it."""
    return rows + (len(ranking.places) == rows + 1)


def _table(ranking: _Ranking, rows: int, library_width: int) -> Iterator[_Line]:
    results = [place.result for place in ranking.places]
    is_contest, bulk = len(results) > 1, results[0].work.bulk
    shared = [mark for mark in _marks(results[0]) if is_contest and all(mark in _marks(it) for it in results)]
    heading = ranking.heading + (f" (all {numbers.listed(shared)})" if shared else "")
    if len(heading) > _WIDEST_HEADING:
        yield _Line(heading, "", "")
        heading = ""
    titles = ["time against the best"] * is_contest
    titles += distinct(f"energy per operation, by {it.source_name}" for it in ranking.energy.values())
    yield _Line(heading, "MB/s" if bulk else "time", "; ".join(titles))

    for place in ranking.places[:rows]:
        result = place.result
        figure = entries.speed(result) if bulk else entries.time(result)
        notes = [*(mark for mark in _marks(result) if mark not in shared), entries.tail(result)]
        notes.append(why_slow(result) if place.standing == "slower" else "")
        rest = [_against_the_best(place) if is_contest else figure.margin]
        if account := ranking.energy.get(result.result_id):
            cost = entries.quantity(account.cost[0], account.units, *account.cost[1:])
            rest.append(f"{cost.text} {cost.margin}".strip())
        if load := ranking.loads.get(result.result_id):
            rest.append(in_brief(result, load))
        rest.append(", ".join(filter(None, notes)))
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
