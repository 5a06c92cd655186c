"""From a run's results to the safe options for a purpose, and what is left out."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cryptobench.analysis import safety
from cryptobench.analysis.advice.options import Choice, Option, as_shipped
from cryptobench.analysis.comparison.interval import between
from cryptobench.analysis.comparison.outcome import Verdict, outcome
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.estimate import Estimate
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.rows import Row, none_if_missing, time_of
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData, records
from cryptobench.study import passwords
from cryptobench.study.cell import Cell
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from cryptobench.study.flags import Flag, parse_flags
from cryptobench.study.libraries import libraries, library_names
from cryptobench.study.needs import need_of
from cryptobench.study.purposes import UseCase, use_cases

Measure = Literal["time", "energy"]

_LONGEST_MESSAGE_BYTES = 16 << 20
_DOUBTS = (Flag.TOO_FAST, Flag.MIXED_PROVIDERS)


@dataclass(frozen=True, kw_only=True)
class Wishes:
    by: Measure = "time"
    size_bytes: int | None = None
    level: str = "basic"
    min_sdk: int | None = None


@dataclass(frozen=True)
class LeftOut:
    """What was asked for a purpose, and is not advised or gave no figure."""

    result: Result
    reason: str


class Screening:
    def __init__(self, data: RunData, wishes: Wishes, rivalry: Rivalry) -> None:
        self._data = data
        self._wishes = wishes
        self._rivalry = rivalry
        self._sdks = {row["device_id"]: row["sdk"] for row in records(data.devices)}
        rows = records(data.libraries)
        self._bases = {row["library"]: row["base"] for row in rows if row["base"]}
        # Format 2 has no flag for it, and no JNI libraries, whose long calls an interpreter does not slow.
        self._interpreted = {
            (row["device_id"], row["library"])
            for row in rows
            if "interpreter" in (row["runtime"] or "") and row["library"] not in library_names("jni")
        }

    def screen(self, purpose: UseCase) -> tuple[list[Option], list[LeftOut]]:
        safe, left_out = [], []
        covered = list(filter(purpose.covers, self._data.results))
        if purpose.name == "aead" and not self._wishes.size_bytes:
            # Where messages were measured, a file is no answer for one, even if none of them will do.
            covered = [it for it in covered if not use_cases()["files"].covers(it)] or covered
        for result in covered:
            if reason := self._objection(result, purpose):
                left_out.append(LeftOut(result, reason))
            else:
                safe.append(self._timed(result, purpose))
        if self._wishes.by == "energy":
            by_device = grouped(safe, lambda choice: choice.result.device_id).values()
            safe = [choice for own in by_device for choice in self._by_energy(own)]

        options, least_sdk = [], self._wishes.min_sdk
        for same in grouped(safe, lambda it: (it.result.study, it.result.cold, it.result.cell_id)).values():
            option = self._option(same, purpose)
            if least_sdk is None or (option.sdk and option.sdk <= least_sdk):
                options.append(option)
            else:
                known = f", only from {option.sdk}" if option.sdk else ""
                left_out += [
                    LeftOut(it.result, f"not known to work at API {least_sdk}{known}") for it in same
                ]
        return options, left_out

    def verdict(self, top: Choice, bottom: Choice) -> Verdict:
        """Of two choices on one device."""
        if top.energy_source or (top.is_first_call and not top.result.cold):
            ratio = between(top.cost, bottom.cost, ())
            return outcome(ratio, top_flags=top.flags, bottom_flags=bottom.flags)
        return self._rivalry.verdict(top.result, bottom.result)

    def _as_known(self, result: Result) -> Cell:
        """With the name by which purposes and needs know its library."""
        library = self._bases.get(result.library) or as_shipped(result.library)
        return dataclasses.replace(result.cell, library=library)

    def _objection(self, result: Result, purpose: UseCase) -> str | None:
        if result.status != "ok":
            return result.reason or result.status
        if found := safety.concern(result):
            return found.kind
        least_bits = safety.LEVELS[self._wishes.level]
        if safety.strength_bits(result.algorithm, result.key_bits) < least_bits:
            return f"weaker than {least_bits} bits"
        if passwords.is_under_floor(result):
            return "under OWASP's floor"
        files = use_cases()["files"]
        is_file = files.covers(result) or (result.size_bytes or 0) > _LONGEST_MESSAGE_BYTES
        rule = files if is_file and purpose.families == files.families else purpose
        if rule is files and Flag.HOLDS_MESSAGE in result.flags:
            return "holds the whole file in memory"
        if rule.tier(self._as_known(result)) is None:
            return rule.otherwise
        if result.accel != "on":
            return "acceleration switched off"
        if Flag.INTERPRETED in result.flags or (result.device_id, result.library) in self._interpreted:
            return "the Java code was only interpreted, unlike an app's"
        return next((f"flagged {flag}" for flag in _DOUBTS if flag in result.flags), None)

    def _timed(self, result: Result, purpose: UseCase) -> Choice:
        time = time_of(result)
        if purpose.waits_for_first_call and result.first_op_ns and not result.cold:
            spread = Estimate.of(self._first_calls_ns.get(result.result_id, [result.first_op_ns]))
            time = dataclasses.replace(spread, value=result.first_op_ns)
        is_first_call = result.cold or (purpose.waits_for_first_call and bool(result.first_op_ns))
        return Choice(result=result, time=time, is_first_call=is_first_call, cost=time, flags=result.flags)

    @functools.cached_property
    def _first_calls_ns(self) -> dict[int, list[float]]:
        processes = self._data.processes
        timed = processes[(processes["state"] == "verified") & (processes["first_op_ns"] > 0)]
        pairs = grouped(zip(timed["result_id"], timed["first_op_ns"], strict=True), lambda pair: pair[0])
        return {result_id: [ns for _, ns in own] for result_id, own in pairs.items()}

    def _option(self, same: Sequence[Choice], purpose: UseCase) -> Option:
        # Of a cell that was measured twice on a device, the dearer counts.
        choices = {it.result.device_id: it for it in sorted(same, key=lambda it: it.cost.value)}
        result = same[0].result
        known, record = self._as_known(result), libraries().get(result.library)
        need = need_of(known if record else result.cell)
        places = {"workstation" if it.result.kind == "workstation" else "phone" for it in same}
        return Option(
            choices=choices,
            tier=purpose.tier(known) or 0,
            is_built_in=record is not None and places <= set(record.built_in),
            lacks_jni=result.library in self._data.native_libraries,
            sdk=need.sdk or min(filter(None, map(self._sdks.get, choices)), default=None),
            hardware=need.hardware,
        )

    @functools.cached_property
    def _energies(self) -> dict[tuple[int, str], Row]:
        table = energy_table(self._data)
        rows = table[table["j_per_op"] > 0].to_dict("records")
        return {(row["result_id"], row["source"]): row for row in rows}

    def _by_energy(self, choices: Sequence[Choice]) -> list[Choice]:
        """By the one source that covers the most choices, so that no two sources are ever compared."""

        def row_of(choice: Choice, source: str) -> Row | None:
            return self._energies.get((choice.result.result_id, source))

        source = max(ENERGY_SOURCE_NAMES, key=lambda name: sum(bool(row_of(it, name)) for it in choices))
        return [
            dataclasses.replace(
                choice,
                cost=Estimate.from_interval(
                    row["j_per_op"], row["windows"], none_if_missing(row["j_per_op_high"])
                ),
                flags=parse_flags(row["flags"]),
                energy_source=source,
            )
            for choice in choices
            if (row := row_of(choice, source))
        ]
