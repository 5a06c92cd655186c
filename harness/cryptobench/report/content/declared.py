"""A study's own tables, in the layout and units that its config declares."""

from collections.abc import Sequence
from dataclasses import replace

from cryptobench.analysis import metrics
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.tables import Grid
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.context import Context
from cryptobench.report.content.listings import INTERVAL_NOTE
from cryptobench.report.content.results import ReportedResult, flag_tags
from cryptobench.report.document import Column, Entry, Gallery, Section, Table, Tag, View
from cryptobench.study.flags import parse_flags
from cryptobench.text import counted


def declared_section(context: Context, grids: Sequence[Grid]) -> Section:
    views = [
        View(_caption(own[0]), [_table(context, grid) for grid in own])
        for own in grouped(grids, lambda grid: (grid.name, grid.part)).values()
    ]
    summary = counted(len(grids), "table")
    return Section("The study's tables", [Gallery("Table", views)], summary=summary, folded=len(views) > 1)


def figure(entry: metrics.MetricValue | None) -> Entry:
    if entry is None:
        return entries.NOTHING
    if entry.value is None:
        return Entry(entry.status, tone="bad" if entry.status == "failed" else "plain")
    return replace(
        entries.measured(entry.value, entry.low, entry.high), tags=flag_tags(parse_flags(entry.flags))
    )


def _caption(grid: Grid) -> str:
    # A number or `on` says nothing without its heading.
    parts = [
        f"{heading.lower()} {label}" if label.isdigit() or heading in ("Acceleration", "Core") else label
        for heading, label in grid.part
    ]
    return f"{grid.caption}: {', '.join(parts)}" if parts else grid.caption


def _result_of(context: Context, entry: metrics.MetricValue | None) -> ReportedResult | None:
    return context.by_id.get(entry.result_id or -1) if entry else None


def _concerns(context: Context, entry: metrics.MetricValue | None) -> tuple[Tag, ...]:
    result = _result_of(context, entry)
    return entries.concerns_of(result) if result else ()


def _provider_to_name(context: Context, entry: metrics.MetricValue | None) -> str:
    """A native library is its own provider, which says nothing new."""
    result = _result_of(context, entry)
    provider = (entry and entry.provider) or ""
    return "" if result and provider.lower() == result.library else provider


def _row(context: Context, labels: Sequence[str], own: Sequence[metrics.MetricValue | None]) -> list[Entry]:
    """A provider or a warning that the whole row shares is said once."""
    providers = distinct(entry.provider for entry in own if entry and entry.provider)
    concerns = distinct(_concerns(context, entry) for entry in own if entry)
    figures = [
        replace(
            shown := figure(entry),
            detail=_provider_to_name(context, entry) if providers[1:] else "",
            tags=shown.tags + (_concerns(context, entry) if concerns[1:] else ()),
        )
        for entry in own
    ]
    names = [Entry(label) for label in labels]
    names[-1] = Entry(labels[-1], tags=concerns[0] if len(concerns) == 1 else ())
    return [*names, Entry(providers[0] if len(providers) == 1 else ""), *figures]


def _shared_providers(grid: Grid, providers: Sequence[str]) -> str | None:
    """For a note, where all the rows have one provider or each library has. Otherwise they need a column."""
    if len(set(providers)) == 1:
        return providers[0]
    if "Library" not in grid.row_headings:
        return None
    libraries = [labels[grid.row_headings.index("Library")] for labels in grid.row_labels]
    served = distinct(pair for pair in zip(libraries, providers, strict=True) if pair[1])
    if len(served) > len(dict(served)):
        return None
    return "; ".join(
        f"{provider} for {library}" for library, provider in served if provider.lower() != library
    )


def _table(context: Context, grid: Grid) -> Table:
    rows = [_row(context, labels, own) for labels, own in zip(grid.row_labels, grid.entries, strict=True)]
    keys = len(grid.row_headings)
    columns = [*map(Column, grid.row_headings), Column("Provider")]
    columns += [Column(", ".join(filter(None, labels)), True) for labels in grid.column_labels]
    notes = []
    if (shared := _shared_providers(grid, [row[keys].text for row in rows])) is not None:
        notes += [f"Provider: {shared}."] if shared else []
        columns.pop(keys)
        rows = [row[:keys] + row[keys + 1 :] for row in rows]
    if headings := numbers.listed([heading.lower() for heading in grid.column_headings if heading]):
        notes.insert(0, f"Columns: {headings}.")
    if any(entry.margin for row in rows for entry in row):
        notes.append(INTERVAL_NOTE)
    device = context.device_name(grid.device_id)
    return Table(
        title=f"{_caption(grid)}, on {device}" + (f" ({grid.unit})" if grid.unit else ""),
        columns=columns,
        rows=rows,
        note=" ".join(notes),
        key_columns=keys,
        name="\n".join(
            filter(None, [grid.study, grid.name, " ".join(label for _, label in grid.part), device])
        ),
    )
