"""Recommendations, as plain text and as JSON."""

from collections.abc import Iterator, Sequence

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.energy import MODEL
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.purposes import APP_PURPOSES, PURPOSES
from cryptobench.analysis.recommend import Choice, DeviceAdvice, LeftOut, Recommendation, name_of
from cryptobench.analysis.safety import LEVELS
from cryptobench.report import numbers
from cryptobench.report.content.cautions import device_cautions
from cryptobench.report.document import Tag
from cryptobench.store.run_data import RunData, records
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.handshakes import wire_bytes
from cryptobench.study.units import format_size
from cryptobench.study.work import work_of
from cryptobench.text import printable

_MOST_REASONS = 4
_PARAMETERS = ("memory_bytes", "iterations", "lanes", "chunk_bytes")


def as_text(recommendations: Sequence[Recommendation], data: RunData, size_bytes: int | None) -> str:
    cautions = [
        f"Warning, {device['name']}: {tag.name}. {tag.meaning}"
        for device in records(data.devices)
        for tag in _cautions(data, device["device_id"])
    ]
    if data.run.mode == "quick":
        cautions.append(f"Warning, a quick run: {Flag.QUICK.meaning}")
    blocks = [cautions, *(list(_purpose_lines(each, data, size_bytes)) for each in recommendations)]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks if lines)


def _cautions(data: RunData, device_id: str) -> list[Tag]:
    (kind,) = (row["kind"] for row in records(data.devices) if row["device_id"] == device_id)
    libraries = [row for row in records(data.libraries) if row["device_id"] == device_id]
    return device_cautions(kind, {row["library"]: row["runtime"] or "" for row in libraries})


def _purpose_lines(each: Recommendation, data: RunData, size_bytes: int | None) -> Iterator[str]:
    yield f"{each.title}, by {each.by}, at least {LEVELS[each.level]} bits"
    benchmark = PURPOSES[each.purpose].benchmark
    if not each.was_asked:
        yield f"  Not measured. Add a benchmark such as {benchmark}"
        return
    advice_by_device = {advice.device_id: advice for advice in each.devices}
    for device in records(data.devices):
        name = device["name"] + ("" if device["kind"] == "phone" else f" ({device['kind']})")
        left_out = [it for it in each.left_out if it.result.device_id == device["device_id"]]
        if advice := advice_by_device.get(device["device_id"]):
            yield f"  {name}: {advice.best.name}"
            yield from _advice_lines(advice, each.purpose, size_bytes)
        elif each.by == "energy":
            yield f"  {name}: energy not measured for a safe choice. Set `method: {{energy: true}}`."
        else:
            yield f"  {name}: {'no safe choice has a figure' if left_out else 'not measured'}"
        for reason, alike in list(grouped(left_out, lambda it: it.reason).items())[:_MOST_REASONS]:
            names = numbers.listed(distinct(name_of(it.result) for it in alike), 4)
            yield f"    left out   {names}: {reason}"
    if each.common:
        behind = numbers.factor(each.common.worst_ratio)
        yield f"  All devices: {each.common.name}, at worst {behind} the cost of a device's best"
    elif len(each.devices) > 1:
        yield "  No choice for all devices: none was measured doing the same work on each."
    if each.lacks_handshake:
        yield f"  This is one step, without key generation. To compare whole exchanges, add {benchmark}"
    if each.purpose == "password" and each.devices:
        yield "  `cryptobench tune` finds the strongest parameters that fit a time limit."


def _advice_lines(advice: DeviceAdvice, purpose: str, wanted_bytes: int | None) -> Iterator[str]:
    best, result = advice.best, advice.best.result
    is_other_size = wanted_bytes and result.size_bytes not in (None, wanted_bytes)
    nearest = " (the nearest size measured)" if is_other_size else ""
    flags = f"; flags: {', '.join(best.flags)}" if best.flags else ""
    yield f"    cost       {_cost(best)} for {work_of(result)}{nearest}; provider {result.provider}{flags}"
    if purpose in ("password", "files") and result.peak_rss_bytes:
        yield f"    memory     {numbers.quantity(result.peak_rss_bytes, numbers.BYTE_UNITS)} at its peak"
    if sent := wire_bytes(result):
        yield f"    sends      {sent}"
    if purpose == "key-storage" and result.path:
        yield f"    key        {result.path}"
    if purpose == "key-storage" and result.first_op_ns:
        yield f"    first call {numbers.duration(result.first_op_ns)}"
    if advice.runner_up and advice.margin:
        tie = ", a tie" if advice.tie else ""
        yield f"    runner-up  {advice.runner_up.name}, {_times(advice.margin)}{tie}"
    if further := [choice.name for choice in advice.ties if choice is not advice.runner_up]:
        yield f"    also ties  {numbers.listed(further, len(further))}"
    if purpose != "key-storage":
        yield from _java_lines(advice)


def _java_lines(advice: DeviceAdvice) -> Iterator[str]:
    if advice.platform is None:
        yield "    platform   no safe choice measured"
    elif advice.platform is advice.best:
        yield "    platform   this choice needs no added library"
    elif advice.platform_margin:
        before_jni = ", without JNI" if advice.native else ""
        yield f"    platform   {advice.platform.name}, {_times(advice.platform_margin)}{before_jni}"
    if advice.jni:
        copied = format_size(advice.jni.cell.size_bytes or 0)
        yield f"    JNI        a Java app adds {_cost(advice.jni)} a call, measured at {copied}"
    elif advice.native:
        yield "    JNI        not measured; add a benchmark with `operation: jni_copy`"
    if (margin := advice.platform_margin_with_jni) and advice.platform:
        verdict = f"{numbers.factor(margin)} the cost" + (": use that" if margin <= 1 else "")
        yield f"    Java app   with JNI counted, {advice.platform.name} is {verdict}"


def _cost(choice: Choice) -> str:
    cost, source = choice.cost, choice.energy_source
    value = numbers.quantity(cost.value, numbers.ENERGY_UNITS if source else numbers.TIME_UNITS)
    is_model = source == MODEL and Flag.ENERGY_SHARED_OUT not in choice.flags
    label = f"({source}{', a model estimate' if is_model else ''})" if source else ""
    return " ".join(filter(None, (value, numbers.margin(cost.value, cost.low, cost.high), label)))


def _times(between: Ratio) -> str:
    if between.low is None or between.high is None:
        return f"{numbers.factor(between.value)} the cost (no interval)"
    interval = f"{numbers.number(between.low)} to {numbers.number(between.high)}"
    return f"{numbers.factor(between.value)} the cost ({interval})"


def as_json(recommendations: Sequence[Recommendation], data: RunData, *, named: bool) -> dict[str, object]:
    """Unless the purposes were `named`, an app's three are listed only if the run has cells for them."""
    devices = {row["device_id"]: row for row in data.devices.to_dict("records")}
    return {
        "run": data.run.id,
        "recommendations": [
            {
                "purpose": each.purpose,
                "by": each.by,
                "level": each.level,
                "devices": [
                    {
                        column: devices[advice.device_id][column]
                        for column in ("device_id", "name", "model", "kind")
                    }
                    | _advice_json(advice)
                    | {"warnings": [tag.name for tag in _cautions(data, advice.device_id)]}
                    for advice in each.devices
                ],
                "all_devices": each.common
                and _cell_json(each.common.cell) | {"worst_ratio": each.common.worst_ratio},
                "measured": each.was_asked,
                "left_out": list(map(_left_out_json, each.left_out)),
            }
            for each in recommendations
            if named or each.was_asked or each.purpose not in APP_PURPOSES
        ],
    }


def _advice_json(advice: DeviceAdvice) -> dict[str, object]:
    margin = advice.margin
    return {
        "best": _choice_json(advice.best),
        "runner_up": _choice_json(advice.runner_up),
        "margin": margin
        and {"ratio": margin.value, "low": margin.low, "high": margin.high, "tie": advice.tie},
        "ties": list(map(_choice_json, advice.ties)),
        "platform": _choice_json(advice.platform),
        "jni": _choice_json(advice.jni),
        "ns_per_op_with_jni": advice.ns_with_jni,
        "platform_ratio_with_jni": advice.platform_margin_with_jni,
    }


def _left_out_json(left_out: LeftOut) -> dict[str, object]:
    return _cell_json(left_out.result) | {"device_id": left_out.result.device_id, "reason": left_out.reason}


def _cell_json(cell: Cell) -> dict[str, object]:
    return {
        axis: getattr(cell, axis)
        for axis in ("library", "algorithm", "mode", "key_bits", "size_bytes", "operation", *_PARAMETERS)
    }


def _choice_json(choice: Choice | None) -> dict[str, object] | None:
    if choice is None:
        return None
    name = "energy_j_per_op" if choice.energy_source else "ns_per_op"
    figures = {name: choice.cost.value, f"{name}_low": choice.cost.low, f"{name}_high": choice.cost.high}
    labels = {
        "provider": choice.result.provider,
        "energy_source": choice.energy_source,
        "flags": list(choice.flags),
    }
    sent = wire_bytes(choice.cell)
    sizes = {"peak_rss_bytes": choice.result.peak_rss_bytes, "wire_bytes": sent and sent._asdict()}
    return {**_cell_json(choice.cell), **figures, **labels, **sizes}
