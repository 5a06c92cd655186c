"""What a report says, in plain text and numbers. `html` and `latex` each escape it and lay it out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.report.figures.charts import Chart

Tone = Literal["plain", "good", "warning", "bad"]


@dataclass(frozen=True, slots=True)
class Tag:
    """A short mark beside a value, such as a flag."""

    name: str
    meaning: str
    tone: Tone = "warning"


@dataclass(frozen=True, slots=True)
class Bar:
    """Lengths as shares of the cell's width."""

    library: str
    length: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class Entry:
    """One cell of a table."""

    text: str = ""
    value: float | None = None
    """What it sorts by, if not by its text."""
    margin: str = ""
    detail: str = ""
    """Smaller words that go with it, such as the provider."""
    tags: tuple[Tag, ...] = ()
    library: str | None = None
    """Whose colour stands before it."""
    bar: Bar | None = None
    heat: float | None = None
    tone: Tone = "plain"
    result_id: int | None = None
    """It links to that result's ranking."""


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    numeric: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Entry]]
    note: str = ""
    key_columns: int = 1
    """How many columns name a row. They are repeated where a wide table is split."""
    name: str | None = None
    """Words for the LaTeX file's name. Without them the table is only in the HTML."""
    in_html: bool = True
    folded: bool = False
    searchable: bool = False
    """It gets a filter however short it is."""
    link_name: str = ""
    """Words for its link, where the title has a count that may change."""
    result_ids: Sequence[int] = ()
    """The results that it ranks or lists. An answer links to the first table that has its own."""
    is_listing: bool = False
    """It has a row for each of `result_ids`, in their order, to which an alert can link."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure:
    name: str
    title: str
    chart: Chart
    note: str = ""
    tags: tuple[Tag, ...] = ()
    table: Table | None = None
    """The same content, which a browser shows in its place because it sorts and reflows."""
    priority: int = 0
    """Where a report has too many figures to write each as a PDF, the lowest numbers are written."""


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["paragraph", "command"] = "paragraph"


@dataclass(frozen=True, eq=False)
class View:
    label: str
    items: Sequence[Table | Figure]


@dataclass(frozen=True)
class Gallery:
    """Views of one kind. A browser shows one at a time, with its items side by side."""

    title: str
    views: Sequence[View]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Account:
    """One claim, with what stands under it."""

    number: int
    text: str
    verdicts: Sequence[Entry]
    facts: Sequence[tuple[str, str]]
    """Each with its label."""


@dataclass(frozen=True)
class Accounts:
    note: str
    accounts: Sequence[Account]


Block = Text | Table | Gallery | Accounts


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    blocks: Sequence[Block] = ()
    sections: Sequence["Section"] = ()
    summary: str = ""
    folded: bool = False

    def items(self) -> Iterator[Table | Figure]:
        for block in self.blocks:
            if isinstance(block, Gallery):
                yield from (item for view in block.views for item in view.items)
            elif isinstance(block, Table):
                yield block
        for section in self.sections:
            yield from section.items()


@dataclass(frozen=True, kw_only=True)
class Pick:
    """What to use for one purpose."""

    purpose: str
    library: str
    choice: str
    figure: str = ""
    margin: str = ""
    remarks: Sequence[str] = ()
    tags: tuple[Tag, ...] = ()
    result_id: int | None = None


@dataclass(frozen=True)
class Count:
    name: str
    cells: int


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What the first screen says about one device."""

    device: str
    description: str
    cautions: Sequence[Tag]
    statuses: Sequence[Count]
    flagged: int
    picks: Sequence[Pick]
    remark: str = ""


@dataclass(frozen=True)
class AlertedCell:
    result_id: int
    name: str
    text: str
    history_link: str


@dataclass(frozen=True, kw_only=True)
class Alert:
    """What `--check` found on one device. Its `tag` is among the document's cautions too."""

    tag: Tag
    lab_link: str
    cells: Sequence[AlertedCell]


@dataclass(frozen=True, kw_only=True)
class StudyResult:
    """What the first screen says about one study's claims."""

    study: str
    tallies: Sequence[tuple[str, Sequence[Entry]]]
    """For each device, how many claims have each verdict."""
    departures: Sequence[str]
    evidence: Section


@dataclass(frozen=True, kw_only=True)
class Document:
    title: str
    run: str
    subtitle: str
    cautions: Sequence[Tag]
    alerts: Sequence[Alert] = ()
    verdicts: Sequence[StudyResult] = ()
    brief: Table | None = None
    """An app's questions and their answers, before all else."""
    answers: Sequence[Answer]
    for_all_devices: Sequence[Pick]
    sections: Sequence[Section]
    config_files: Mapping[str, str]
    """The text of each, by its name."""

    def items(self) -> Iterator[Table | Figure]:
        return (item for section in self.sections for item in section.items())
