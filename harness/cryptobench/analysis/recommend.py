"""The best safe choice for a purpose, on each device and on all of them."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.analysis import safety
from cryptobench.analysis.comparison.interval import Ratio, welch
from cryptobench.analysis.comparison.outcome import outcome
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.like_work import rivals_by_device, size_distance
from cryptobench.analysis.purposes import PURPOSES, UseCase, objection
from cryptobench.analysis.rows import Row, none_if_missing, time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import Cell
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from cryptobench.study.flags import Flag, parse_flags
from cryptobench.study.libraries import libraries
from cryptobench.study.work import work_of

Measure = Literal["time", "energy"]

_JNI_SIZE_DISTANCE = 0.7
"""A copy of up to twice or half the size stands for a call's own."""


@dataclass(frozen=True)
class Choice:
    result: Result
    flags: tuple[Flag, ...]
    cost: Estimate
    """Of one operation, in nanoseconds or joules."""
    energy_source: str | None = None

    @property
    def result_id(self) -> int:
        return self.result.result_id

    @property
    def cell(self) -> Cell:
        return self.result.cell

    @property
    def name(self) -> str:
        return name_of(self.result)


@dataclass(frozen=True)
class LeftOut:
    """What was asked for a purpose, and is not advised or gave no figure."""

    result: Result
    reason: str


_CostRatio = Callable[[Choice, Choice], Ratio]


@dataclass(frozen=True, kw_only=True)
class DeviceAdvice:
    device_id: str
    device_name: str
    best: Choice
    native: bool
    """Whether a Java app reaches `best` through JNI."""
    runner_up: Choice | None
    margin: Ratio | None
    """The runner-up's cost over the best's."""
    ties: Sequence[Choice]
    """All that are shown to cost the same as the best. The runner-up need not be one of them."""
    beaten: tuple[Choice, Ratio] | None
    """The cheapest that is shown to cost more, with its cost over the best's."""
    platform: Choice | None
    """The best that needs no added library."""
    platform_margin: Ratio | None
    jni: Choice | None
    """If `best` is native: the time of this device's measured `jni_copy` nearest in size to one call's."""

    @property
    def tie(self) -> bool:
        return self.margin is not None and outcome(self.margin).outcome == "same"

    @property
    def ns_with_jni(self) -> float | None:
        """What `best` takes for a Java app. None unless JNI was timed at about the size of its calls."""
        if self.jni is None or self.best.energy_source:
            return None
        size_bytes, call_bytes = self.best.cell.size_bytes or 0, _call_bytes(self.best.cell)
        copied_bytes = self.jni.cell.size_bytes or 0
        both_small = max(call_bytes, copied_bytes) <= 256
        if not both_small and size_distance(copied_bytes, call_bytes) > _JNI_SIZE_DISTANCE:
            return None
        calls = max(1, -(-size_bytes // call_bytes))
        return self.best.cost.value + calls * self.jni.cost.value

    @property
    def platform_margin_with_jni(self) -> float | None:
        """Under 1, a Java app is better off with no added library."""
        with_jni = self.ns_with_jni
        return self.platform.cost.value / with_jni if self.platform and with_jni else None


@dataclass(frozen=True)
class CommonChoice:
    """The choice, measured on every device, that loses the least to the best on its worst device."""

    name: str
    worst: Ratio
    """Its cost over the best's, on the device where that is largest."""
    slowest: Choice
    """It, on the device where it costs most."""

    @property
    def cell(self) -> Cell:
        return self.slowest.cell

    @property
    def worst_ratio(self) -> float:
        return self.worst.value


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    purpose: str
    title: str
    by: Measure
    level: str
    devices: Sequence[DeviceAdvice]
    """Empty if the run measured nothing safe for the purpose."""
    common: CommonChoice | None
    left_out: Sequence[LeftOut]
    was_asked: bool
    """Whether the run has any cell for the purpose."""

    @property
    def lacks_handshake(self) -> bool:
        """One step of an exchange says little about the whole, and nothing across kinds of exchange."""
        steps = ("agree", "encapsulate", "decapsulate")
        return any(advice.best.cell.operation in steps for advice in self.devices)


def name_of(cell: Cell) -> str:
    name = cell.algorithm if cell.iterations or cell.memory_bytes else cell.transformation
    return f"{name} in {cell.library}"


def recommend(
    data: RunData,
    *,
    purposes: Sequence[str] = tuple(PURPOSES),
    by: Measure = "time",
    size_bytes: int | None = None,
    level: str = "basic",
    rivalry: Rivalry | None = None,
) -> list[Recommendation]:
    """Only choices that do the same work are compared: that nearest to `size_bytes`, or the best covered."""
    energies = _energies(data) if by == "energy" else {}
    rivalry = rivalry or Rivalry(data)
    least_bits = safety.LEVELS[level]

    def cost_ratio(top: Choice, bottom: Choice) -> Ratio:
        return welch(top.cost, bottom.cost) if by == "energy" else rivalry.ratio(top.result, bottom.result)

    recommendations = []
    for name in purposes:
        purpose = PURPOSES[name]
        safe = [_timed(it) for it in data.measured if purpose.covers(it) and not objection(it, least_bits)]
        if by == "energy":
            by_device = grouped(safe, lambda choice: choice.result.device_id).values()
            safe = [choice for own in by_device for choice in _by_energy(own, energies)]
        choices = {choice.result_id: choice for choice in safe}
        rivals = rivals_by_device((choice.result for choice in safe), purpose, size_bytes)

        rankings, advice = [], []
        for device in data.devices.to_dict("records"):
            if own := rivals.get(device["device_id"]):
                rankings.append(_ranked([choices[result.result_id] for result in own], cost_ratio))
                advice.append(_advice(data, device, rankings[-1], cost_ratio))
        recommendations.append(
            Recommendation(
                purpose=name,
                title=purpose.title,
                by=by,
                level=level,
                devices=advice,
                common=_common(rankings, cost_ratio),
                left_out=list(_left_out(data, purpose, least_bits, advised={it.device_id for it in advice})),
                was_asked=any(map(purpose.covers, data.results)),
            )
        )
    return recommendations


def _timed(result: Result) -> Choice:
    return Choice(result, tuple(sorted(result.flags)), time_of(result))


def _left_out(data: RunData, purpose: UseCase, least_bits: int, advised: set[str]) -> Iterator[LeftOut]:
    """Where a device has advice, only what a reader might otherwise pick, or would miss."""
    for result in filter(purpose.covers, data.results):
        reason = objection(result, least_bits) if result.status == "ok" else result.reason or result.status
        if reason and (result.device_id not in advised or purpose.in_key_store or _is_a_trap(result, reason)):
            yield LeftOut(result, reason)


def _is_a_trap(result: Result, reason: str) -> bool:
    return "does not fit" in reason or not {Flag.HOLDS_MESSAGE, Flag.UNDER_FLOOR}.isdisjoint(result.flags)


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


def _ranked(choices: Sequence[Choice], cost_ratio: _CostRatio) -> list[Choice]:
    """One entry a library and transformation, cheapest first."""

    def order(one: Choice, other: Choice) -> int:
        return -1 if cost_ratio(one, other).value < 1 else 1

    # Of a cell measured twice, the dearer counts.
    dearest = [max(same, key=_cost) for same in grouped(choices, lambda choice: choice.name).values()]
    return sorted(dearest, key=functools.cmp_to_key(order))


def _cost(choice: Choice) -> float:
    return choice.cost.value


def _call_bytes(cell: Cell) -> int:
    """How much one call into the library carries."""
    return min(cell.chunk_bytes or cell.size_bytes or 1, cell.size_bytes or 1)


def _advice(data: RunData, device: Row, ranked: Sequence[Choice], cost_ratio: _CostRatio) -> DeviceAdvice:
    best = ranked[0]
    place = "workstation" if device["kind"] == "workstation" else "phone"
    built_in = [name for name, record in libraries().items() if place in record.built_in]
    native = best.cell.library in data.native_libraries
    crossings = [
        it
        for it in data.measured
        if native and it.operation == "jni_copy" and it.device_id == device["device_id"]
    ]
    jni = min(crossings, key=lambda it: size_distance(it.size_bytes, _call_bytes(best.cell)), default=None)
    runner_up = ranked[1] if len(ranked) > 1 else None
    others = [(choice, cost_ratio(choice, best)) for choice in ranked[1:]]
    platform = next((choice for choice in ranked if choice.cell.library in built_in), None)
    return DeviceAdvice(
        device_id=device["device_id"],
        device_name=device["name"],
        best=best,
        native=native,
        runner_up=runner_up,
        margin=cost_ratio(runner_up, best) if runner_up else None,
        ties=[choice for choice, margin in others if outcome(margin).outcome == "same"],
        beaten=next(
            ((choice, margin) for choice, margin in others if outcome(margin).outcome == "slower"), None
        ),
        platform=platform,
        platform_margin=cost_ratio(platform, best) if platform else None,
        jni=_timed(jni) if jni else None,
    )


def _common(rankings: Sequence[Sequence[Choice]], cost_ratio: _CostRatio) -> CommonChoice | None:
    if len(rankings) < 2 or len(distinct(work_of(ranked[0].cell) for ranked in rankings)) > 1:
        return None
    bests = {ranked[0].result.device_id: ranked[0] for ranked in rankings}

    def behind_the_best(choice: Choice) -> Ratio:
        best = bests[choice.result.device_id]
        return Ratio(1.0, 1.0, 1.0) if choice is best else cost_ratio(choice, best)

    by_name = grouped((choice for ranked in rankings for choice in ranked), lambda choice: choice.name)
    everywhere = [
        CommonChoice(
            name,
            worst=max(map(behind_the_best, same), key=lambda margin: margin.value),
            slowest=max(same, key=_cost),
        )
        for name, same in by_name.items()
        if len(same) == len(rankings)
    ]
    return min(everywhere, key=lambda common: common.worst_ratio, default=None)
