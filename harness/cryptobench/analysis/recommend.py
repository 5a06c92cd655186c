"""The best safe choice for a purpose, on each device and on all of them."""

import dataclasses
import functools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.analysis import safety
from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.estimate import Estimate, Ratio, ratio
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.ranking import Rivalry
from cryptobench.analysis.rows import Row, none_if_missing, time_of
from cryptobench.store.run_data import RunData
from cryptobench.study import catalogue
from cryptobench.study.cell import Cell
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from cryptobench.study.flags import Flag, parse_flags
from cryptobench.study.libraries import libraries

Measure = Literal["time", "energy"]


@dataclass(frozen=True)
class UseCase:
    title: str
    families: tuple[str, ...]
    operations: tuple[str, ...]


PURPOSES = {
    "aead": UseCase("Authenticated encryption", ("block", "aead"), ("encrypt", "file_roundtrip")),
    "hashing": UseCase("Hashing", ("hash",), ("hash",)),
    "key-agreement": UseCase("Key agreement", ("agree", "kem"), ("agree", "encapsulate", "decapsulate")),
    "signing": UseCase("Signing", ("sign",), ("sign",)),
}
_USUAL_SIZE_BYTES = 16 << 10
_DOUBTFUL_FLAGS = frozenset({Flag.TOO_FAST, Flag.MIXED_PROVIDERS})


@dataclass(frozen=True)
class Choice:
    result_id: int
    cell: Cell
    provider: str | None
    flags: tuple[Flag, ...]
    cost: Estimate
    """Of one operation, in nanoseconds or joules."""
    energy_source: str | None = None
    is_native: bool = False

    @property
    def name(self) -> str:
        return f"{self.cell.transformation} in {self.cell.library}"


_CostRatio = Callable[[Choice, Choice], Ratio]


@dataclass(frozen=True)
class DeviceAdvice:
    device_id: str
    device_name: str
    best: Choice
    runner_up: Choice | None
    margin: Ratio | None
    """The runner-up's cost over the best's."""
    platform: Choice | None
    """The best that needs no added library."""
    platform_margin: Ratio | None
    jni: Choice | None
    """If `best` is native: the time of this device's measured `jni_copy` nearest in size."""

    @property
    def tie(self) -> bool:
        return self.margin is not None and self.margin.is_tie

    @property
    def native(self) -> bool:
        return self.best.is_native


@dataclass(frozen=True)
class CommonChoice:
    """The choice, measured on every device, that loses the least to the best on its worst device."""

    cell: Cell
    name: str
    worst_ratio: float


@dataclass(frozen=True)
class Recommendation:
    purpose: str
    title: str
    by: Measure
    level: str
    devices: Sequence[DeviceAdvice]
    """Empty if the run measured nothing safe for the purpose."""
    common: CommonChoice | None


def recommend(
    data: RunData,
    *,
    purposes: Sequence[str] = tuple(PURPOSES),
    by: Measure = "time",
    size_bytes: int | None = None,
    level: str = "basic",
    rivalry: Rivalry | None = None,
) -> list[Recommendation]:
    """Choices are compared at one measured size: the nearest to `size_bytes`, or else the best covered."""
    timed: dict[str, list[Choice]] = defaultdict(list)
    for result in data.measured:
        flags = tuple(sorted(result.flags))
        timed[result.device_id].append(
            Choice(
                result.result_id,
                result.cell,
                result.provider,
                flags,
                time_of(result),
                is_native=result.library in data.native_libraries,
            )
        )
    energies = _energies(data) if by == "energy" else {}
    rivalry = rivalry or Rivalry(data)
    results = {result.result_id: result for result in data.measured}

    def cost_ratio(top: Choice, bottom: Choice) -> Ratio:
        if by == "energy":
            return ratio(top.cost, bottom.cost)
        return rivalry.ratio(results[top.result_id], results[bottom.result_id])

    recommendations = []
    for name in purposes:
        ranked, advice = [], []
        for device in data.devices.to_dict("records"):
            all_timed = timed[device["device_id"]]
            choices = [c for c in all_timed if _eligible(c, PURPOSES[name], safety.LEVELS[level])]
            if choices := _ranked(
                _by_energy(choices, energies) if by == "energy" else choices, size_bytes, cost_ratio
            ):
                ranked.append(choices)
                advice.append(_advice(device, choices, all_timed, cost_ratio))
        recommendations.append(
            Recommendation(name, PURPOSES[name].title, by, level, advice, _common(ranked, cost_ratio))
        )
    return recommendations


def _eligible(choice: Choice, purpose: UseCase, least_bits: int) -> bool:
    cell = choice.cell
    return (
        cell.operation in purpose.operations
        and catalogue.algorithm(cell.algorithm).family in purpose.families
        and cell.accel == "on"
        and safety.concern(cell.algorithm, cell.mode, cell.key_bits) is None
        and safety.strength_bits(cell.algorithm, cell.key_bits) >= least_bits
        and _DOUBTFUL_FLAGS.isdisjoint(choice.flags)
    )


def _energies(data: RunData) -> dict[tuple[int, str], Row]:
    table = energy_table(data)
    return {(row["result_id"], row["source"]): row for row in table[table["j_per_op"] > 0].to_dict("records")}


def _by_energy(choices: Sequence[Choice], energies: dict[tuple[int, str], Row]) -> list[Choice]:
    """By the one source that covers the most choices, so that sources are never compared with each other."""
    source = max(
        ENERGY_SOURCE_NAMES, key=lambda source: sum((c.result_id, source) in energies for c in choices)
    )
    return [
        dataclasses.replace(
            choice,
            cost=Estimate.from_interval(
                row["j_per_op"], row["windows"], none_if_missing(row["j_per_op_high"])
            ),
            flags=tuple(sorted(parse_flags(row["flags"]))),
            energy_source=source,
        )
        for choice in choices
        if (row := energies.get((choice.result_id, source)))
    ]


def _ranked(choices: Sequence[Choice], size_bytes: int | None, cost_ratio: _CostRatio) -> list[Choice]:
    """One entry a library and transformation, on one core and at one size, cheapest first."""
    if not choices:
        return []
    choices = _of_one_operation(choices)
    choices = _on_one_core(choices)
    choices = _at_one_size(choices, size_bytes)

    def order(one: Choice, other: Choice) -> int:
        return -1 if cost_ratio(one, other).value < 1 else 1

    # Of a KEM's two sides, or of a cell measured twice, the dearer counts.
    dearest = [max(same, key=_cost) for same in grouped(choices, lambda choice: choice.name).values()]
    return sorted(dearest, key=functools.cmp_to_key(order))


def _cost(choice: Choice) -> float:
    return choice.cost.value


def _of_one_operation(choices: Sequence[Choice]) -> Sequence[Choice]:
    """A file's round trip is other work than a message's encryption, and serves only for want of it."""
    return [choice for choice in choices if choice.cell.operation != "file_roundtrip"] or choices


def _on_one_core(choices: Sequence[Choice]) -> Sequence[Choice]:
    """The big core, or else the one with the most choices."""
    by_core = grouped(choices, lambda choice: choice.cell.core)
    return by_core.get("big") or max(by_core.values(), key=len)


def _at_one_size(choices: Sequence[Choice], wanted_bytes: int | None) -> Sequence[Choice]:
    by_size = grouped(choices, lambda choice: choice.cell.size_bytes)

    def preference(size_bytes: int | None) -> tuple[float, ...]:
        """The smallest wins: the nearest to the wanted size, or else the best covered."""
        if wanted_bytes is not None:
            return _distance(size_bytes, wanted_bytes), size_bytes or 0
        library_count = len({choice.cell.library for choice in by_size[size_bytes]})
        choice_count = len({choice.name for choice in by_size[size_bytes]})
        return -library_count, -choice_count, _distance(size_bytes, _USUAL_SIZE_BYTES), size_bytes or 0

    return by_size[min(by_size, key=preference)]


def _distance(size_bytes: int | None, wanted_bytes: int) -> float:
    return abs(math.log((size_bytes or 1) / max(wanted_bytes, 1)))


def _advice(
    device: Row, ranked: Sequence[Choice], timed: Sequence[Choice], cost_ratio: _CostRatio
) -> DeviceAdvice:
    best = ranked[0]
    place = "workstation" if device["kind"] == "workstation" else "phone"
    built_in = [name for name, record in libraries().items() if place in record.built_in]
    crossings = [c for c in timed if c.cell.operation == "jni_copy" and best.is_native]
    runner_up = ranked[1] if len(ranked) > 1 else None
    platform = next((choice for choice in ranked if choice.cell.library in built_in), None)
    return DeviceAdvice(
        device["device_id"],
        device["name"],
        best,
        runner_up=runner_up,
        margin=cost_ratio(runner_up, best) if runner_up else None,
        platform=platform,
        platform_margin=cost_ratio(platform, best) if platform else None,
        jni=min(
            crossings, key=lambda c: _distance(c.cell.size_bytes, best.cell.size_bytes or 1), default=None
        ),
    )


def _common(devices: Sequence[Sequence[Choice]], cost_ratio: _CostRatio) -> CommonChoice | None:
    if len(devices) < 2:
        return None
    behind = [{choice.name: cost_ratio(choice, ranked[0]).value for choice in ranked} for ranked in devices]
    everywhere = [
        CommonChoice(choice.cell, choice.name, max(ratios[choice.name] for ratios in behind))
        for choice in devices[0]
        if all(choice.name in ratios for ratios in behind)
    ]
    return min(everywhere, key=lambda common: common.worst_ratio, default=None)
