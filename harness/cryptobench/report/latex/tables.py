"""A table as a file for a paper of one column or two. Only one too long to float is a longtable."""

import heapq
import itertools
import math
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from cryptobench.report.document import Entry, Table, Tag
from cryptobench.report.latex.escape import escape, width_pt
from cryptobench.report.latex.templates import Tex, render
from cryptobench.study.flags import Flag

PAGE_PT = 345.0
"""The narrowest of LaTeX's standard text widths. Wrapping columns take up whatever a wider page adds."""
COLUMN_PT = 229.0
"""The narrowest column of the usual two-column classes."""
MOST_FLOATING_LINES = 45
"""With its notes, at 10 pt a line. A standard article's page holds 55."""
CAPTION_WEIGHT = 2.0
"""A caption is set in the paper's own, larger type."""
GAP_PT = 5.0
NARROWEST_TEXT_PT = 60.0
LONGEST_ENTRY = 500
"""Characters. A row cannot break across pages."""
_LONGEST_UNBROKEN_TITLE = 7
_FIGURE = re.compile(r"(\N{MINUS SIGN}?[\d,]+)((?:\.\d+)?(?: ?[^\d\s]+)?)")
"""Its whole part, and its decimals with any unit."""


@dataclass(frozen=True)
class _Column:
    title: str
    numeric: bool
    entries: Sequence[Entry]
    natural_pt: float
    least_pt: float
    decimals_pt: float = 0
    remarks_pt: float = 0
    """The room that every figure gets after its decimal point, and after that for its interval and marks."""


@dataclass(frozen=True)
class _Part:
    """As many of a table's columns as fit side by side."""

    caption: str
    label: Tex
    columns: Tex
    head: Tex
    rows: Sequence[Tex]
    widest_rows: Sequence[Tex]
    """A longtable does not print these. Without them its heading lines up only on a second pass."""


def table_tex(table: Table, stem: str) -> str:
    table = replace(table, rows=[list(map(_without_remedies, row)) for row in table.rows])
    marks = _marks(table)
    columns = [_measured(table, position, marks) for position in range(len(table.columns))]
    shares = list(_split(columns, table.key_columns))
    parts = []
    for number, share in enumerate(shares, 1):
        caption = table.title + (f" (part {number} of {len(shares)})" if shares[1:] else "")
        parts.append(_part(share, caption, stem if number == 1 else f"{stem}:{number}", marks))

    fits_a_column = _natural_pt(columns) <= COLUMN_PT
    notes = " ".join([table.note, *(f"{it.name}: {it.meaning}" for it in marks)])
    around_pt = CAPTION_WEIGHT * width_pt(table.title) + width_pt(notes)
    lines_around = around_pt / (COLUMN_PT if fits_a_column else PAGE_PT)
    lines = lines_around + max(_line_count(share, marks) for share in shares)
    return render(
        "floating_table.tex" if lines <= MOST_FLOATING_LINES else "long_table.tex",
        environment=Tex("table" if fits_a_column else "table*"),
        placement="htbp" if fits_a_column else "tp",
        gap_pt=GAP_PT,
        parts=parts,
        note=table.note,
        marks=marks,
    )


def _line_count(columns: Sequence[_Column], marks: dict[Tag, str]) -> int:
    """At the most, on the narrowest page."""
    widths_pt = [column.natural_pt for column in columns]
    for position, percent in _wrapping(columns).items():
        widths_pt[position] = columns[position].least_pt + (PAGE_PT - _least_pt(columns)) * percent / 100

    def lines_of(length_pt: float, room_pt: float) -> int:
        return 1 if length_pt <= room_pt else math.ceil(1.2 * length_pt / room_pt)

    by_column = [
        [
            lines_of(width_pt(column.title), room_pt),
            *(lines_of(_entry_pt(it, marks), room_pt) for it in column.entries),
        ]
        for column, room_pt in zip(columns, widths_pt, strict=True)
    ]
    return sum(max(row) for row in zip(*by_column, strict=True))


def _without_remedies(entry: Entry) -> Entry:
    """A paper's reader wants to know what a flag means, and cannot run anything again."""
    flags = {flag.value: flag for flag in Flag} if entry.tags else {}
    tags = (replace(it, meaning=flags[it.name].meaning) if it.name in flags else it for it in entry.tags)
    return replace(entry, tags=tuple(tags)) if entry.tags else entry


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
    words = [column.title] if len(column.title) <= _LONGEST_UNBROKEN_TITLE else column.title.split()
    natural_pt = max([natural_pt, *map(width_pt, words)])
    if column.numeric and natural_pt <= 2 * NARROWEST_TEXT_PT:
        figures = [(it, parts) for it in entries if (parts := _FIGURE.fullmatch(it.text))]
        whole_pt, decimals_pt = (max((width_pt(parts[n]) for _, parts in figures), default=0) for n in (1, 2))
        remarks_pt = max((_entry_pt(it, marks) - width_pt(it.text) for it, _ in figures), default=0)
        natural_pt = max(natural_pt, whole_pt + decimals_pt + remarks_pt)
        return _Column(column.title, True, entries, natural_pt, natural_pt, decimals_pt, remarks_pt)
    least_pt = min(natural_pt, max(NARROWEST_TEXT_PT, min(natural_pt / 3, 2 * NARROWEST_TEXT_PT)))
    return _Column(column.title, False, entries, natural_pt, least_pt)


def _natural_pt(columns: Sequence[_Column]) -> float:
    return sum(column.natural_pt + GAP_PT for column in columns) - GAP_PT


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


def _wrapping(columns: Sequence[_Column]) -> dict[int, int]:
    """For each column that has to wrap, its percentage of the room that is left over."""
    if _natural_pt(columns) <= PAGE_PT:
        return {}
    wanted = {
        n: min(c.natural_pt, PAGE_PT) - c.least_pt for n, c in enumerate(columns) if c.natural_pt > c.least_pt
    }
    return {n: int(100 * more / sum(wanted.values())) for n, more in wanted.items()}


def _part(columns: Sequence[_Column], caption: str, label: str, marks: dict[Tag, str]) -> _Part:
    wrapping = _wrapping(columns)
    spare = rf"(\linewidth-{_least_pt(columns):.1f}pt)"
    specifications, cells = [], []
    for position, column in enumerate(columns):
        if position in wrapping:
            specifications.append(
                rf"p{{\dimexpr{column.least_pt:.1f}pt+{spare}*{wrapping[position]}/100\relax}}"
            )
        else:
            specifications.append("r" if column.numeric else "l")
        room_pt = column.least_pt if position in wrapping else None
        cells.append([_aligned(it, column, marks) or _cell(it, marks, room_pt) for it in column.entries])
    return _Part(
        caption=caption,
        label=Tex(label),
        columns=Tex("".join(specifications)),
        head=_row([_heading(column, position in wrapping) for position, column in enumerate(columns)]),
        rows=list(map(_row, zip(*cells, strict=True))),
        widest_rows=_widest_rows(columns, cells, wrapping, marks),
    )


def _widest_rows(
    columns: Sequence[_Column],
    cells: Sequence[Sequence[str]],
    wrapping: Container[int],
    marks: dict[Tag, str],
) -> list[Tex]:
    widest = []
    for position, (column, texts) in enumerate(zip(columns, cells, strict=True)):
        sizes = dict(zip(texts, (_entry_pt(entry, marks) for entry in column.entries), strict=True))
        widest.append([""] if position in wrapping else heapq.nlargest(2, sizes, key=sizes.__getitem__))
    return [Tex(" & ".join(row)) for row in itertools.zip_longest(*widest, fillvalue="")]


def _row(cells: Sequence[str]) -> Tex:
    # \raggedright takes over \\ in its own cell.
    return Tex(" & ".join(cells) + (r" \tabularnewline" if cells[-1].startswith(r"\raggedright") else r" \\"))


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


def _aligned(entry: Entry, column: _Column, marks: dict[Tag, str]) -> str | None:
    """A figure whose decimal point stands under those of its column, and so does its interval."""
    parts = _FIGURE.fullmatch(entry.text)
    if not parts or not column.numeric:
        return None
    tails = [
        (column.decimals_pt, escape(parts[2])),
        (column.remarks_pt, _cell(replace(entry, text=""), marks, None)),
    ]
    return escape(parts[1]) + "".join(rf"\makebox[{pt:.1f}pt][l]{{{text}}}" for pt, text in tails if pt)


def _cell(entry: Entry, marks: dict[Tag, str], room_pt: float | None) -> str:
    wraps = room_pt is not None
    text = escape(_words(entry), room_pt or math.inf)
    if entry.margin:
        text += rf"\,{{\fontsize{{6}}{{6}}\selectfont {escape(entry.margin)}}}"
    if entry.tags:
        letters = ",".join(sorted(marks[tag] for tag in entry.tags))
        text += (r"\penalty5000" if wraps else "") + rf"\textsuperscript{{{letters}}}"
    return rf"\raggedright {text}" if wraps else text
