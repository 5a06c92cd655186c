"""The ways in which a result appears in a table or beside a figure."""

from collections.abc import Iterable, Sequence

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content.labels import shortened
from cryptobench.report.content.results import ReportedResult
from cryptobench.report.document import Bar, Column, Entry, Table, Tag, Tone
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.work import varies

NOTHING = Entry()
BYTES_SENT = Column("Bytes: client + server", True)
_STATUS_TONES: dict[str, Tone] = {"failed": "bad"}


def status(result: ReportedResult) -> Entry:
    return Entry(result.status, tone=_STATUS_TONES.get(result.status, "plain"))


def contender(result: ReportedResult) -> Entry:
    provider = "" if result.provider.lower() in ("", result.library) else f" · {result.provider}"
    return Entry(result.variant, library=result.library, detail=result.library + provider, tags=result.tags)


def speed(result: ReportedResult) -> Entry:
    return measured(result.speed, *result.speed_interval)


def time(result: ReportedResult) -> Entry:
    ns = result.time.value
    return Entry(numbers.duration(ns), ns, numbers.margin(ns, result.ns_per_op_low, result.ns_per_op_high))


def tail(result: ReportedResult) -> str:
    """For first calls, and work whose time varies by design. One figure hides how long a user may wait."""
    if result.cold and result.ns_per_op_p99 and (result.calls or 0) < 100:
        return f"a median; the slowest of {result.calls} took {numbers.duration(result.ns_per_op_p99)}"
    if not (varies(result) and result.ns_per_op_p99 and result.calls):
        return ""
    slowest = numbers.duration(result.ns_per_op_p99)
    if result.calls < 100:
        return f"a mean; the slowest of {result.calls} calls took {slowest}"
    return f"a mean; 1 call in 100 takes over {slowest}"


def measured(value: float | None, low: float | None = None, high: float | None = None) -> Entry:
    return NOTHING if value is None else Entry(numbers.number(value), value, numbers.margin(value, low, high))


def quantity(
    value: float | None, units: numbers.Units, low: float | None = None, high: float | None = None
) -> Entry:
    if value is None:
        return NOTHING
    return Entry(numbers.quantity(value, units), value, numbers.margin(value, low, high))


def factor(ratio: Ratio) -> Entry:
    return Entry(numbers.factor(ratio.value), ratio.value, numbers.margin(ratio.value, ratio.low, ratio.high))


def count(value: int | None) -> Entry:
    return NOTHING if value is None else Entry(f"{value:,}", value)


def bytes_sent(result: ReportedResult) -> Entry:
    sent = wire_bytes(result) if result.ok else None
    if sent is None:
        return NOTHING
    return Entry(f"{sent.client:,}+{sent.server:,}", sum(sent))


def bar(library: str, value: float, low: float | None, high: float | None, longest: float) -> Bar:
    """`longest` is the largest value in its table. A little room is left for that one's interval."""
    full = longest * 1.06
    if low is None or high is None:
        return Bar(library, value / full, None, None)
    return Bar(library, value / full, max(low, 0) / full, min(high / full, 1))


def without_empty_columns(
    columns: Sequence[Column], rows: Sequence[Sequence[Entry]]
) -> tuple[list[Column], list[list[Entry]]]:
    kept = [n for n in range(len(columns)) if any(row[n].text or row[n].tags for row in rows)]
    return [columns[n] for n in kept], [[row[n] for n in kept] for row in rows]


def tags_of(results: Iterable[ReportedResult]) -> tuple[Tag, ...]:
    """For a figure: each mark once, and which of its results carry it."""
    marks = grouped(((tag, result) for result in results for tag in result.tags), lambda pair: pair[0].name)
    tags = []
    for name, pairs in marks.items():
        carriers = numbers.listed(distinct(result.name for _, result in pairs), 4)
        meanings = " ".join(distinct(tag.meaning for tag, _ in pairs))
        tags.append(Tag(name, f"{carriers}. {meanings}", pairs[0][0].tone))
    return tuple(tags)


def providers_of(results: Iterable[ReportedResult]) -> str:
    """For a figure. Where one library has several providers, it says which algorithms each served."""
    phrases = []
    for library, served in grouped((r for r in results if r.provider), lambda r: r.library).items():
        providers = grouped(served, lambda result: result.provider)
        for provider, own in providers.items():
            what = f" {numbers.listed(distinct(map(short_variant, own)), 4)}" if len(providers) > 1 else ""
            phrases.append(provider if provider.lower() == library else f"{provider} for {library}{what}")
    return f"Provider: {'; '.join(phrases)}." if phrases else ""


def short_variant(result: ReportedResult) -> str:
    """For where room is scarce."""
    return shortened(result.variant)


def table(
    title: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[Entry]],
    *,
    name: str,
    note: str = "",
    key_columns: int = 1,
    folded: bool = False,
) -> Table:
    """For both the HTML and LaTeX, without the columns that nothing was measured for."""
    columns, rows = without_empty_columns(columns, rows)
    return Table(
        title=title, columns=columns, rows=rows, name=name, note=note, key_columns=key_columns, folded=folded
    )


def file_words(result: ReportedResult, *words: object) -> str:
    """One part a line, as `pdf_files` wants them."""
    return "\n".join(map(str, distinct([result.study, result.benchmark, *words])))


def flags_of(result: ReportedResult) -> tuple[Tag, ...]:
    return tuple(tag for tag in result.tags if tag.name in result.flags)


def concerns_of(result: ReportedResult) -> tuple[Tag, ...]:
    return tuple(tag for tag in result.tags if tag.name not in result.flags)
