"""The end of a report: what has no figure, the marks, the devices, the libraries and the method."""

from collections import Counter
from collections.abc import Sequence

from cryptobench.analysis.advice.sizes import libraries_with_sizes
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.report import numbers
from cryptobench.report.content import entries
from cryptobench.report.content.context import Context
from cryptobench.report.content.method import method_paragraphs
from cryptobench.report.content.results import ReportedResult, flag_tag
from cryptobench.report.document import Block, Column, Entry, Section, Table, Tag, Text
from cryptobench.store.run_data import records

_STATUS_ORDER = ("failed", "pending", "unsupported")
MOST_REASONS = 300


def appendix(context: Context) -> list[Section]:
    run = context.data.run
    sections = [
        Section("Not measured", _not_measured(context)),
        Section("Flags and marks", _marks(context)),
        Section("Devices and libraries", [_devices(context), *_libraries(context)]),
        Section(
            "Method",
            [
                *map(Text, method_paragraphs(context)),
                Text("To repeat the run:"),
                Text(run.command, "command"),
                Text(f"Its inputs came from seed {run.seed}. results.db keeps its config and every sample."),
            ],
        ),
    ]
    return [section for section in sections if section.blocks]


def _not_measured(context: Context) -> list[Block]:
    missing = [result for result in context.results if result.status in _STATUS_ORDER]
    missing.sort(key=lambda result: _STATUS_ORDER.index(result.status))
    groups = [
        (entries.status(own[0]), reason, own)
        for (_, reason), own in grouped(missing, lambda result: (result.status, result.reason)).items()
    ]
    silent = [
        (f"{account.source}: {' '.join(account.reason.split())}", result)
        for result in context.results
        for account in context.energy.get(result.result_id, ())
        if account.reason
    ]
    groups += [
        (Entry("no energy"), reason, [result for _, result in pairs])
        for reason, pairs in grouped(silent, lambda pair: pair[0]).items()
    ]
    if not groups:
        return []
    rows = [
        [status, Entry(reason), entries.count(len(own)), _which(own), _where(own)]
        for status, reason, own in groups[:MOST_REASONS]
    ]
    cut = f"The first {MOST_REASONS} of {len(groups):,} reasons. " if len(groups) > MOST_REASONS else ""
    return [
        Table(
            title="Cells without a figure, by reason",
            columns=[
                Column("Status"),
                Column("Reason"),
                Column("Cells", True),
                Column("Which"),
                Column("Where"),
            ],
            rows=rows,
            note=f"{cut}Unsupported is what a library or device lacks. Failed is a wrong output or a crash.",
            name="not measured",
        )
    ]


def _which(results: Sequence[ReportedResult]) -> Entry:
    return Entry(numbers.listed(distinct(result.name for result in results), 3))


def _where(results: Sequence[ReportedResult]) -> Entry:
    return Entry(numbers.listed(distinct(result.device for result in results), 3))


def _marks(context: Context) -> list[Block]:
    counts = Counter[Tag]()
    for result in context.results:
        of_energy = (tag for account in context.energy.get(result.result_id, ()) for tag in account.tags)
        counts.update({*map(flag_tag, result.flags), *entries.concerns_of(result), *of_energy})
    rows = [
        [Entry(tag.name, tone=tag.tone), Entry(tag.meaning), entries.count(count)]
        for tag, count in sorted(counts.items(), key=lambda item: (item[0].name, -item[1], item[0].meaning))
    ]
    columns = [Column("Mark"), Column("Meaning"), Column("Results", True)]
    note = "A flagged figure was verified, and needs care. Unsafe ciphers are never recommended."
    return (
        [Table(title="What the marks mean", columns=columns, rows=rows, note=note, name="marks")]
        if rows
        else []
    )


def _devices(context: Context) -> Block:
    if not context.devices:
        nothing = [[Entry("The run ended before it reached a device.")]]
        return Table(title="Devices", columns=[Column("Device")], rows=nothing, name="devices")
    rows = [
        [
            Entry(text or "")
            for text in (
                device.name,
                device.kind,
                device.product,
                device.system,
                device.cpu,
                device.abi,
                device.serial,
                device.fingerprint,
            )
        ]
        for device in context.devices
    ]
    columns = [*map(Column, ("Device", "Kind", "Model", "System", "CPU", "ABI", "Serial", "Build"))]
    return entries.table("Devices", columns, rows, name="devices")


def _libraries(context: Context) -> list[Block]:
    names = {device.id: device.name for device in context.devices}
    facts = ("library", "version", "runtime", "app_bytes", "payload_sha256", "build_flags")
    builds = grouped(
        records(libraries_with_sizes(context.data)), lambda row: tuple(row[fact] for fact in facts)
    )
    rows = [
        [
            Entry(library, library=library),
            Entry(numbers.listed([names.get(row["device_id"], row["device_id"]) for row in own])),
            Entry(version or ""),
            Entry(runtime or ""),
            entries.quantity(app_bytes, numbers.BYTE_UNITS),
            Entry(sha256[:12]),
            Entry(flags),
        ]
        for (library, version, runtime, app_bytes, sha256, flags), own in sorted(
            builds.items(), key=lambda item: item[0][0]
        )
    ]
    columns = [*map(Column, ("Library", "Device", "Version", "Runtime")), Column("Adds to an app", True)]
    columns += map(Column, ("SHA-256", "Build flags"))
    note = (
        "A size is what an APK grows by, shrunk and compressed, for the library's purposes in this run. "
        "It is empty where it was not measured. The hash is of the payload, which the Java libraries share."
    )
    if not rows:
        return []
    table = entries.table("Libraries", columns, rows, name="libraries", note=note, key_columns=2)
    return [table, *_own_libraries(context)]


def _own_libraries(context: Context) -> list[Block]:
    own = {row["library"]: row for row in records(context.data.libraries) if row["source_sha256"]}
    rows = [
        [
            Entry(library, library=library),
            Entry(row["base"] or "a JCA provider"),
            Entry(row["source_commit"] or ""),
            Entry(row["source_sha256"][:12]),
        ]
        for library, row in sorted(own.items())
    ]
    columns = [*map(Column, ("Library", "Base", "Commit", "SHA-256 of its source"))]
    return [entries.table("The config's own libraries", columns, rows, name="own-libraries")] if rows else []
