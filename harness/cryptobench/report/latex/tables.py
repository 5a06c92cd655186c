"""A table as a file that needs only booktabs and longtable, and that fits the text of a standard article."""

import heapq
import itertools
import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from cryptobench.report.document import Entry, Table, Tag
from cryptobench.report.latex.escape import escape, prose, width_pt

PAGE_PT = 345.0
"""The narrowest of LaTeX's standard text widths. Wrapping columns take up whatever a wider page adds."""
GAP_PT = 7.0
NARROWEST_TEXT_PT = 60.0
LONGEST_ENTRY = 500
"""Characters. A row cannot break across pages."""


@dataclass(frozen=True)
class _Column:
    title: str
    numeric: bool
    entries: Sequence[Entry]
    natural_pt: float
    least_pt: float


def table_tex(table: Table, stem: str) -> str:
    marks = _marks(table)
    columns = [_measured(table, position, marks) for position in range(len(table.columns))]
    parts = list(_split(columns, table.key_columns))
    lines = [
        r"% Written by cryptobench. Needs \usepackage{booktabs,longtable}.",
        r"\begingroup",
        rf"\fontsize{{8}}{{10}}\selectfont\setlength{{\tabcolsep}}{{{GAP_PT / 2:g}pt}}",
        r"\setlength{\LTcapwidth}{\linewidth}\setlength{\LTpost}{3pt}",
    ]
    for number, part in enumerate(parts, 1):
        caption = prose(table.title) + (f" (part {number} of {len(parts)})" if parts[1:] else "")
        lines += _longtable(part, caption, stem if number == 1 else f"{stem}:{number}", marks)
    notes = [prose(table.note)] if table.note else []
    notes += [
        rf"\textsuperscript{{{mark}}}\,{prose(f'{tag.name}: {tag.meaning}'.rstrip('.'))}."
        for tag, mark in marks.items()
    ]
    if notes:
        lines.append(r"{\raggedright\noindent " + "\n".join(notes) + r"\par}")
    return "\n".join([*lines, r"\endgroup\medskip", ""])


def _marks(table: Table) -> dict[Tag, str]:
    tags = dict.fromkeys(tag for row in table.rows for entry in row for tag in entry.tags)
    return {tag: ascii_lowercase[n % 26] + (str(n // 26) if n >= 26 else "") for n, tag in enumerate(tags)}


def _words(entry: Entry) -> str:
    text = f"{entry.text} ({entry.detail})" if entry.detail else entry.text
    return text if len(text) <= LONGEST_ENTRY else text[:LONGEST_ENTRY] + "…"


def _entry_pt(entry: Entry, marks: dict[Tag, str]) -> float:
    margin_pt = 0.85 * width_pt(entry.margin) + 2 if entry.margin else 0
    return width_pt(_words(entry)) + margin_pt + sum(3 + 4 * len(marks[tag]) for tag in entry.tags)


def _measured(table: Table, position: int, marks: dict[Tag, str]) -> _Column:
    column, entries = table.columns[position], [row[position] for row in table.rows]
    natural_pt = max(_entry_pt(entry, marks) for entry in entries)
    natural_pt = max([natural_pt, *map(width_pt, column.title.split())])
    if column.numeric and natural_pt <= 2 * NARROWEST_TEXT_PT:
        return _Column(column.title, True, entries, natural_pt, natural_pt)
    least_pt = min(natural_pt, max(NARROWEST_TEXT_PT, min(natural_pt / 3, 2 * NARROWEST_TEXT_PT)))
    return _Column(column.title, False, entries, natural_pt, least_pt)


def _least_pt(columns: Sequence[_Column]) -> float:
    return sum(column.least_pt + GAP_PT for column in columns) - GAP_PT


def _split(columns: Sequence[_Column], key_count: int) -> Iterator[Sequence[_Column]]:
    """Parts that each fit the page and repeat the columns that name a row."""
    keys, rest = list(columns[:key_count]), columns[key_count:]
    if len(keys) > 1 and _least_pt(keys) + GAP_PT + max((c.least_pt for c in rest), default=0) > PAGE_PT:
        keys = [_merged(keys)]
    parts: list[list[_Column]] = [[]]
    for column in rest:
        if parts[-1] and _least_pt([*keys, *parts[-1], column]) > PAGE_PT:
            parts.append([])
        parts[-1].append(column)
    size = -(-len(rest) // len(parts)) or 1
    even = [list(rest[start : start + size]) for start in range(0, len(rest), size)] or parts
    fits = all(_least_pt([*keys, *part]) <= PAGE_PT for part in even)
    return ([*keys, *part] for part in (even if fits else parts))


def _merged(columns: Sequence[_Column]) -> _Column:
    entries = [
        Entry(", ".join(filter(None, map(_words, row))), tags=tuple(tag for e in row for tag in e.tags))
        for row in zip(*(column.entries for column in columns), strict=True)
    ]
    title = ", ".join(column.title for column in columns)
    return _Column(title, False, entries, sum(c.natural_pt for c in columns), 2 * NARROWEST_TEXT_PT)


def _wrapping(columns: Sequence[_Column]) -> dict[int, str]:
    """The width of each column that has to wrap, as its share of what the others leave."""
    if sum(column.natural_pt + GAP_PT for column in columns) - GAP_PT <= PAGE_PT:
        return {}
    wanted = {
        n: min(c.natural_pt, PAGE_PT) - c.least_pt for n, c in enumerate(columns) if c.natural_pt > c.least_pt
    }
    spare = rf"(\linewidth-{_least_pt(columns):.1f}pt)"
    return {
        n: rf"\dimexpr{columns[n].least_pt:.1f}pt+{spare}*{int(100 * more / sum(wanted.values()))}/100\relax"
        for n, more in wanted.items()
    }


def _longtable(columns: Sequence[_Column], caption: str, label: str, marks: dict[Tag, str]) -> list[str]:
    widths = _wrapping(columns)
    spec = "".join(f"p{{{widths[n]}}}" if n in widths else "lr"[c.numeric] for n, c in enumerate(columns))
    head = [r"\toprule", _row([_heading(c, n in widths) for n, c in enumerate(columns)]), r"\midrule"]
    cells = [
        [_cell(entry, marks, c.least_pt if n in widths else None) for entry in c.entries]
        for n, c in enumerate(columns)
    ]
    return [
        rf"\begin{{longtable}}{{@{{}}{spec}@{{}}}}",
        rf"\caption{{{caption}}}\label{{tab:{label}}}\\",
        *_gauge_rows(columns, cells, widths, marks),
        *head,
        r"\endfirsthead",
        r"\caption[]{(continued)}\\",
        *head,
        r"\endhead",
        r"\bottomrule",
        r"\endfoot",
        *map(_row, zip(*cells, strict=True)),
        r"\end{longtable}",
    ]


def _gauge_rows(
    columns: Sequence[_Column],
    cells: Sequence[Sequence[str]],
    wrapping: Container[int],
    marks: dict[Tag, str],
) -> list[str]:
    """Unprinted rows of the widest entries. Without them the heading lines up only on a second pass."""
    widest = []
    for position, (column, texts) in enumerate(zip(columns, cells, strict=True)):
        sizes = dict(zip(texts, (_entry_pt(entry, marks) for entry in column.entries), strict=True))
        widest.append([""] if position in wrapping else heapq.nlargest(2, sizes, key=sizes.__getitem__))
    return [" & ".join(row) + r" \kill" for row in itertools.zip_longest(*widest, fillvalue="")]


def _row(cells: Sequence[str]) -> str:
    # \raggedright takes over \\ in its own cell.
    return " & ".join(cells) + (r" \tabularnewline" if cells[-1].startswith(r"\raggedright") else r" \\")


def _heading(column: _Column, wraps: bool) -> str:
    if wraps:
        return r"\raggedright " + escape(column.title, column.least_pt)
    lines: list[str] = []
    for word in column.title.split():
        if lines and width_pt(f"{lines[-1]} {word}") <= column.natural_pt:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    text = r"\\".join(map(escape, lines))
    return (
        rf"\begin{{tabular}}[b]{{@{{}}{'lr'[column.numeric]}@{{}}}}{text}\end{{tabular}}"
        if lines[1:]
        else text
    )


def _cell(entry: Entry, marks: dict[Tag, str], room_pt: float | None) -> str:
    wraps = room_pt is not None
    text = escape(_words(entry), room_pt or math.inf)
    if entry.margin:
        text += rf"\,{{\fontsize{{6}}{{6}}\selectfont {escape(entry.margin)}}}"
    if entry.tags:
        letters = ",".join(marks[tag] for tag in entry.tags)
        text += (r"\penalty5000" if wraps else "") + rf"\textsuperscript{{{letters}}}"
    return rf"\raggedright {text}" if wraps else text
