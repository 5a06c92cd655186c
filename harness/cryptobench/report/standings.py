"""Who won each group of rivals and by how much, in as many lines of a terminal as there are."""

import itertools
from collections.abc import Callable, Sequence

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.ranking import Rivalry
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.rankings import Standing, standing_of
from cryptobench.report.content.results import ReportedResult, by_device, by_work, headlines
from cryptobench.study.flags import Flag
from cryptobench.text import counted

_MOST_TIES_NAMED = 3
_MOST_SLOWER_NAMED = 8
_SAID_ELSEWHERE = (Flag.QUICK, Flag.NO_INTERVAL)

Wrap = Callable[[str], list[str]]


def standings_lines(results: Sequence[ReportedResult], rivalry: Rivalry, room: int, wrap: Wrap) -> list[str]:
    """Slower rivals go first where `room` is short, and then whole groups. One group is always shown."""
    if not (groups := _groups(results)):
        return []
    several_devices = len(distinct(result.device_id for result in results)) > 1
    several_studies = len(distinct(result.study for result in results)) > 1
    standings = []
    for rivals in groups[: max(room, 1)]:
        first = rivals[0]
        heading = f"{first.study}: {first.work}" if several_studies else str(first.work)
        heading += f", on {first.device}" if several_devices else ""
        standings.append((heading, standing_of(rivals, rivalry)))

    blocks: list[list[str]] = []
    for slower_named in range(_MOST_SLOWER_NAMED, 0, -1):
        blocks = [_lines(heading, standing, slower_named, wrap) for heading, standing in standings]
        if len(blocks) == len(groups) and sum(map(len, blocks)) <= room:
            return list(itertools.chain(*blocks))

    lines = blocks[0]
    shown = 1
    for block in blocks[1:]:
        if len(lines) + len(block) >= room:
            break
        lines += block
        shown += 1
    if left_out := len(groups) - shown:
        lines.append(f"The report has {counted(left_out, 'more group')} of rivals.")
    return lines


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


def _lines(heading: str, standing: Standing, slower_named: int, wrap: Wrap) -> list[str]:
    winner = standing.winner
    rivals = [winner, *standing.ties, *(result for result, _ in standing.slower)]
    shared = [mark for mark in _marks(winner) if rivals[1:] and all(mark in _marks(it) for it in rivals)]

    def name(result: ReportedResult) -> str:
        words = f"{result.library} {entries.short_variant(result)}"
        own = [mark for mark in _marks(result) if mark not in shared]
        return f"{words} [{', '.join(own)}]" if own else words

    if rivals[1:]:
        heading += f" ({len(rivals):,} rivals" + (f", all {numbers.listed(shared)})" if shared else ")")
    lines = [heading, f"  {name(winner)}: {_rate(winner)}"]
    if standing.ties:
        lines.append(f"    ties with {numbers.listed([name(it) for it in standing.ties], _MOST_TIES_NAMED)}")
    for result, ratio in standing.slower[:slower_named]:
        lines.append(f"    {numbers.factor_with_interval(ratio)} as fast as {name(result)}")
    return [part for line in lines for part in wrap(line)]


def _marks(result: ReportedResult) -> list[str]:
    return [tag.name for tag in result.tags if tag.name not in _SAID_ELSEWHERE]


def _rate(result: ReportedResult) -> str:
    speed = entries.speed(result)
    rate = f"{speed.text} {result.work.unit} {speed.margin}".rstrip()
    return rate if result.work.bulk else f"{rate}, {entries.time(result).text} each"
