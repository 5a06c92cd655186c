"""Energy. Sources measure different things, so no ranking holds more than one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from cryptobench.analysis.grouping import grouped
from cryptobench.report import numbers, palette
from cryptobench.report.content import entries
from cryptobench.report.content.results import ReportedResult, by_work, flag_tags, headlines
from cryptobench.report.document import Block, Column, Entry, Figure, Gallery, Table, Tag, View
from cryptobench.report.figures.charts import Axis, Row, Rows
from cryptobench.sensors.rails import described
from cryptobench.store.run_data import records
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from cryptobench.study.flags import Flag, parse_flags

MOST_BARS = 12
SOURCE_NAMES = {
    "batterystats": "batterystats (a model estimate)",
    "gauge": "fuel gauge",
    "meter": "external meter",
    "rails": "power rails",
}
_SHARED_OUT_NAME = "batterystats (shared out from measured rails)"
SOURCES_NOTE = (
    "batterystats is Android's own account: a model of CPU time times the vendor's power profile, or a "
    "share of the rails' energy. The fuel gauge and an external meter measure the whole phone, and the "
    "power rails its CPU. Compare within one source only."
)
_NO_JOULES = (
    "There are no joules, because the battery's voltage is not known: it may have two cells in series, which "
    "`battery_cells` settles. Ratios between the charges hold."
)
_CHARGE_UNITS: numbers.Units = ((1e-9, "pAh"), (1e-6, "nAh"), (1e-3, "µAh"), (1, "mAh"))


@dataclass(frozen=True)
class Account:
    """What one source says of one result."""

    source: str
    reason: str | None
    tags: tuple[Tag, ...]
    joules: tuple[float | None, float | None, float | None]
    """An operation's, and the ends of its interval."""
    charge_mah: tuple[float | None, float | None, float | None]
    j_per_mib: float | None
    power_w: float | None
    memory_j: float | None
    is_shared_out: bool
    note: str
    """What the figure holds, or lacks."""

    @property
    def source_name(self) -> str:
        return _SHARED_OUT_NAME if self.is_shared_out else SOURCE_NAMES.get(self.source, self.source)

    @property
    def cost(self) -> tuple[float | None, float | None, float | None]:
        """Without the battery's voltage there is only a charge."""
        return self.joules if self.joules[0] else self.charge_mah

    @property
    def units(self) -> numbers.Units:
        return numbers.ENERGY_UNITS if self.joules[0] else _CHARGE_UNITS


Pair = tuple[ReportedResult, Account]


def accounts_of(table: pd.DataFrame, rails: pd.DataFrame) -> dict[int, list[Account]]:
    names = grouped(records(rails), lambda rail: rail["result_id"])
    accounts: dict[int, list[Account]] = {}
    for row in records(table):
        accounts.setdefault(row["result_id"], []).append(
            Account(
                row["source"],
                row["reason"],
                flag_tags(parse_flags(row["flags"])),
                (row["j_per_op"], row["j_per_op_low"], row["j_per_op_high"]),
                (row["mah_per_op"], row["mah_per_op_low"], row["mah_per_op_high"]),
                row["j_per_mib"],
                row["power_w"],
                row["memory_j_per_op"],
                Flag.ENERGY_SHARED_OUT in parse_flags(row["flags"]),
                _note(row, [rail["name"] for rail in names.get(row["result_id"], ())]),
            )
        )
    return accounts


def by_best_source(
    results: Sequence[ReportedResult], accounts: Mapping[int, Sequence[Account]]
) -> dict[int, Account]:
    """By result id. All are of one source, so that they can be compared."""
    pairs = [(it.result_id, own) for it in results for own in accounts.get(it.result_id, ()) if own.cost[0]]
    by_source = grouped(pairs, lambda pair: pair[1].source)
    return next((dict(by_source[name]) for name in ENERGY_SOURCE_NAMES if name in by_source), {})


def _note(row: Mapping[str, object], rails: Sequence[str]) -> str:
    if row["source"] == "rails":
        return f"The rails in these figures. {described(dict.fromkeys(rails))}" if rails else ""
    return _NO_JOULES if row["mah_per_op"] and not row["j_per_op"] else ""


def energy(results: Sequence[ReportedResult], accounts: Mapping[int, Sequence[Account]]) -> list[Block]:
    pairs = [(r, account) for r in results for account in accounts.get(r.result_id, ()) if account.cost[0]]
    if not pairs:
        return []
    views: list[View] = []
    for work in headlines(by_work(result for result, _ in pairs)):
        sources = grouped((pair for pair in pairs if pair[0].work == work), lambda pair: pair[1].source_name)
        for source, alike in sources.items():
            groups = grouped(alike, lambda pair: (pair[0].device, pair[1].units))
            if figures := [_figure(own, len(views)) for own in groups.values() if len(own) > 1]:
                views.append(View(f"{work}: {source}", figures))
    tables = grouped(pairs, lambda pair: (pair[0].device, pair[1].source)).values()
    return [Gallery("Energy by source", views, SOURCES_NOTE), *(_table(own, bool(views)) for own in tables)]


def _figure(pairs: Sequence[Pair], priority: int) -> Figure:
    shown = sorted(pairs, key=lambda pair: pair[1].cost[0] or 0)[:MOST_BARS]
    (first, account), results = shown[0], [result for result, _ in shown]
    scale, unit = numbers.fitting_unit(account.cost[0] or 0, account.units)
    rows = []
    for result, own in shown:
        value, low, high = (None if part is None else part / scale for part in own.cost)
        rows.append(
            Row(
                label=f"{result.library} {entries.short_variant(result)}",
                text=numbers.number(value or 0),
                colour=palette.colour(result.library),
                value=value or 0,
                low=low,
                high=high,
            )
        )
    cut = f"The lowest {len(shown)} of {len(pairs)}" if len(shown) < len(pairs) else ""
    estimated = ", model estimate" if account.source == "batterystats" and not account.is_shared_out else ""
    return Figure(
        name=entries.file_words(first, "energy", account.source, first.work, first.device),
        title=f"Energy on {first.device}: {first.work}, by {account.source_name}",
        chart=Rows(Axis(f"{unit} per operation{estimated}", from_zero=True), rows, omitted=cut),
        note=f"Less is better. {entries.providers_of(results)}",
        tags=entries.tags_of(replace(result, tags=result.tags + own.tags) for result, own in shown),
        priority=priority,
    )


def _table(pairs: Sequence[Pair], folded: bool) -> Table:
    rows = [
        [
            entries.contender(replace(result, tags=result.tags + account.tags)),
            Entry(str(result.work)),
            entries.quantity(account.joules[0], numbers.ENERGY_UNITS, *account.joules[1:]),
            entries.quantity(account.j_per_mib if result.work.bulk else None, numbers.ENERGY_UNITS),
            entries.quantity(account.charge_mah[0], _CHARGE_UNITS, *account.charge_mah[1:]),
            entries.measured(account.power_w),
        ]
        for result, account in pairs
    ]
    columns = [*map(Column, ("Algorithm and library", "Work"))]
    columns += [Column(title, True) for title in ("Per operation", "Per MiB", "Charge", "Power (W)")]
    if any(account.memory_j is not None for _, account in pairs):
        # Rails give no charge, so the memory takes that column.
        columns[2], columns[4] = Column("CPU, per operation", True), Column("Memory, per operation", True)
        for row, (_, account) in zip(rows, pairs, strict=True):
            row[4] = entries.quantity(account.memory_j, numbers.ENERGY_UNITS)
    first, source = pairs[0]
    name = entries.file_words(first, "energy", source.source, first.device)
    title = f"Energy in {first.benchmark} on {first.device}, by {source.source_name}"
    return entries.table(
        title,
        columns,
        rows,
        name=name,
        note=f"{source.note} {SOURCES_NOTE}".strip(),
        key_columns=2,
        folded=folded,
    )
