"""The advice in a terminal, and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence

from cryptobench.analysis.advice.options import Choice, Option
from cryptobench.analysis.recommend import Addition, Advice, Answer
from cryptobench.report.content.advice import AdviceText
from cryptobench.report.content.context import Context, ReportedDevice
from cryptobench.store.run_data import records
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.handshakes import wire_bytes
from cryptobench.text import printable

_AXES = (
    "library", "algorithm", "mode", "key_bits", "size_bytes", "operation", "memory_bytes", "iterations",
    "lanes", "chunk_bytes",
)  # fmt: skip
_NARROWEST_USE = 24


def summary_lines(context: Context, advice: Advice, columns: int | None) -> Iterator[str]:
    """A row for each answer."""
    text = AdviceText(context, advice)
    rows = [text.said(answer) for answer in text.asked()]
    question_width, cost_width = max(len(it.question) for it in rows), max(len(it.cost) for it in rows)
    margin_width = max(len(it.margin) for it in rows)
    yield text.headline()
    for row in rows:
        start = f"  {row.question:{question_width}}  {row.cost:>{cost_width}} {row.margin:{margin_width}}  "
        width = max(columns - len(start), _NARROWEST_USE) if columns else len(row.use)
        for number, part in enumerate(textwrap.wrap(row.use, width, break_on_hyphens=False)):
            yield (" " * len(start) if number else start) + part
    yield from text.on_tuning()


def as_text(context: Context, advice: Advice, purposes: Sequence[str], columns: int | None) -> str:
    text = AdviceText(context, advice)
    cautions = [
        f"Warning, {it.name}: {tag.name}. {tag.meaning}" for it in context.devices for tag in it.cautions
    ]
    if context.data.run.mode == "quick":
        cautions.append(f"Warning, a quick run: {Flag.QUICK.meaning}")
    blocks = [cautions, [text.headline()]]
    for answer in [advice.answers[name] for name in purposes] or text.asked():
        said = text.said(answer)
        lines = [f"{said.question}: {said.use}"]
        if said.choice:
            device = context.device_name(said.choice.result.device_id)
            lines.append(f"  It takes {said.cost} ({said.sureness}) on {device}.")
        blocks.append([*lines, *(f"  {line}" for line in (*said.notes, *said.evidence))])
    blocks.append(text.further())
    if not purposes and (unasked := [name for name, it in advice.answers.items() if not it.was_asked]):
        blocks.append([f"Not measured: {', '.join(unasked)}. With --purpose, it says what to add."])

    def wrapped(line: str) -> str:
        line = printable(line)
        return (
            textwrap.fill(line, columns, subsequent_indent="    ", break_on_hyphens=False)
            if columns
            else line
        )

    return "\n\n".join("\n".join(map(wrapped, lines)) for lines in blocks if lines)


def as_json(context: Context, advice: Advice, purposes: Sequence[str]) -> dict[str, object]:
    return {
        "run": context.data.run.id,
        "libraries": list(map(_addition_json, advice.libraries)),
        "further_libraries": list(map(_addition_json, advice.further)),
        "recommendations": [
            _answer_json(context, advice, advice.answers[it]) for it in purposes or advice.answers
        ],
    }


def _addition_json(addition: Addition) -> dict[str, object]:
    return {"library": addition.library, "purposes": list(addition.uses), "app_bytes": addition.bytes_by_abi}


def _answer_json(context: Context, advice: Advice, answer: Answer) -> dict[str, object]:
    advised, said = answer.advised, AdviceText(context, advice).said(answer)
    is_common = advised is not None and 1 < len(advised.choices) == len(context.devices)
    return {
        "purpose": answer.purpose.name,
        "by": advice.wishes.by,
        "level": advice.wishes.level,
        "devices": [
            _device_json(context, advice, answer, it) for it in context.devices if it.id in answer.own
        ],
        "all_devices": _choice_json(advised, advised.slowest) if advised and is_common else None,
        "measured": answer.was_asked,
        "notes": list(said.notes),
        "source": answer.purpose.source or None,
        "left_out": [
            _cell_json(it.result) | {"device_id": it.result.device_id, "reason": it.reason}
            for it in answer.left_out
        ],
    }


def _device_json(
    context: Context, advice: Advice, answer: Answer, device: ReportedDevice
) -> dict[str, object]:
    (row,) = (row for row in records(context.data.devices) if row["device_id"] == device.id)
    best = answer.own[device.id]
    rivals = [it for it in answer.shortlist.rivals if it is not best and device.id in it.choices]
    rivals.sort(key=lambda it: it.choices[device.id].cost.value)
    ties = [
        it for it in rivals if advice.judge(it.choices[device.id], best.choices[device.id]).outcome == "same"
    ]

    def there(option: Option | None) -> dict[str, object] | None:
        return (
            _choice_json(option, option.choices[device.id])
            if option and device.id in option.choices
            else None
        )

    return {
        **{column: row[column] for column in ("device_id", "name", "model", "kind")},
        "best": there(best),
        "runner_up": there(next(iter(rivals), None)),
        "ties": list(map(there, ties)),
        "platform": there(answer.built_in),
        "warnings": [tag.name for tag in device.cautions],
    }


def _cell_json(cell: Cell) -> dict[str, object]:
    return {axis: getattr(cell, axis) for axis in _AXES}


def _choice_json(option: Option, choice: Choice) -> dict[str, object]:
    name, sent = "energy_j_per_op" if choice.energy_source else "ns_per_op", wire_bytes(option.cell)
    return {
        **_cell_json(option.cell),
        name: choice.cost.value,
        f"{name}_low": choice.cost.low,
        f"{name}_high": choice.cost.high,
        "provider": choice.result.provider,
        "energy_source": choice.energy_source,
        "flags": sorted(choice.flags),
        "peak_rss_bytes": choice.result.peak_rss_bytes,
        "wire_bytes": sent and sent._asdict(),
        "result_id": choice.result.result_id,
        "first_call": choice.is_first_call,
        "lacks_jni": option.lacks_jni,
        "min_sdk": option.sdk,
        "hardware": option.hardware or None,
    }
