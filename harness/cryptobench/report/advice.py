"""Recommendations, as plain text and as JSON."""

from collections.abc import Iterator, Sequence

from cryptobench.analysis.energy import MODEL
from cryptobench.analysis.estimate import Ratio
from cryptobench.analysis.recommend import Choice, DeviceAdvice, Recommendation
from cryptobench.analysis.safety import LEVELS
from cryptobench.report import numbers
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.units import format_size
from cryptobench.text import printable


def as_text(recommendations: Sequence[Recommendation], data: RunData, size_bytes: int | None) -> str:
    kinds = dict(zip(data.devices["device_id"], data.devices["kind"], strict=True))
    blocks = []
    for each in recommendations:
        lines = [f"{each.title}, by {each.by}, at least {LEVELS[each.level]} bits"]
        if not each.devices:
            lines.append(f"  This run measured the {each.by} of no safe choice.")
        for advice in each.devices:
            lines += _device_lines(advice, kinds[advice.device_id], size_bytes)
        if each.common:
            behind = numbers.factor(each.common.worst_ratio)
            lines.append(f"  All devices: {each.common.name}, at worst {behind} the cost of a device's best")
        blocks.append("\n".join(map(printable, lines)))
    return "\n\n".join(blocks)


def _device_lines(advice: DeviceAdvice, kind: str, wanted_bytes: int | None) -> Iterator[str]:
    best, size = advice.best, advice.best.cell.size_bytes
    yield f"  {advice.device_name}{'' if kind == 'phone' else f' ({kind})'}: {best.name}"
    nearest = " (the nearest size measured)" if wanted_bytes not in (None, size) else ""
    at = "" if size is None else f" at {format_size(size)}{nearest}"
    flags = f"; flags: {', '.join(best.flags)}" if best.flags else ""
    yield f"    cost       {_cost(best)} for {best.cell.operation}{at}; provider {best.provider}{flags}"
    if advice.runner_up and advice.margin:
        tie = ", a tie" if advice.tie else ""
        yield f"    runner-up  {advice.runner_up.name}, {_times(advice.margin)}{tie}"
    if advice.platform is None:
        yield "    platform   not measured"
    elif advice.platform is best:
        yield "    platform   this choice needs no added library"
    elif advice.platform_margin:
        yield f"    platform   {advice.platform.name}, {_times(advice.platform_margin)}"
    if advice.jni:
        copied = format_size(advice.jni.cell.size_bytes or 0)
        yield f"    JNI        a Java app adds {_cost(advice.jni)} a call, measured at {copied}"
    elif advice.native:
        yield "    JNI        not measured; add a benchmark with `operation: jni_copy`"


def _cost(choice: Choice) -> str:
    cost, source = choice.cost, choice.energy_source
    value = numbers.quantity(cost.value, numbers.ENERGY_UNITS if source else numbers.TIME_UNITS)
    label = f"({source}{', a model estimate' if source == MODEL else ''})" if source else ""
    return " ".join(filter(None, (value, numbers.margin(cost.value, cost.low, cost.high), label)))


def _times(between: Ratio) -> str:
    if between.low is None or between.high is None:
        return f"{numbers.factor(between.value)} the cost (no interval)"
    interval = f"{numbers.number(between.low)} to {numbers.number(between.high)}"
    return f"{numbers.factor(between.value)} the cost ({interval})"


def as_json(recommendations: Sequence[Recommendation], data: RunData) -> dict[str, object]:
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
                    for advice in each.devices
                ],
                "all_devices": each.common
                and _cell_json(each.common.cell) | {"worst_ratio": each.common.worst_ratio},
            }
            for each in recommendations
        ],
    }


def _advice_json(advice: DeviceAdvice) -> dict[str, object]:
    margin = advice.margin
    return {
        "best": _choice_json(advice.best),
        "runner_up": _choice_json(advice.runner_up),
        "margin": margin
        and {"ratio": margin.value, "low": margin.low, "high": margin.high, "tie": advice.tie},
        "platform": _choice_json(advice.platform),
        "jni": _choice_json(advice.jni),
    }


def _cell_json(cell: Cell) -> dict[str, object]:
    return {
        axis: getattr(cell, axis)
        for axis in ("library", "algorithm", "mode", "key_bits", "size_bytes", "operation")
    }


def _choice_json(choice: Choice | None) -> dict[str, object] | None:
    if choice is None:
        return None
    name = "energy_j_per_op" if choice.energy_source else "ns_per_op"
    figures = {name: choice.cost.value, f"{name}_low": choice.cost.low, f"{name}_high": choice.cost.high}
    labels = {"provider": choice.provider, "energy_source": choice.energy_source, "flags": list(choice.flags)}
    return {**_cell_json(choice.cell), **figures, **labels}
