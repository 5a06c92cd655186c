"""One way to serve a purpose, with what it costs an app on each device."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass

from cryptobench.analysis.estimate import Estimate
from cryptobench.store.records import Result
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import libraries


def as_shipped(name: str) -> str:
    """The library that an app adds in order to have this one: `libsodium` for `libsodium-jni`."""
    return (name in libraries() and libraries()[name].base) or name


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice:
    """On one device."""

    result: Result
    time: Estimate
    """What a user waits for, in nanoseconds."""
    is_first_call: bool
    cost: Estimate
    """What it is chosen by: its time, or joules."""
    flags: frozenset[Flag]
    energy_source: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Option:
    choices: Mapping[str, Choice]
    """By device id."""
    tier: int
    is_built_in: bool
    lacks_jni: bool
    """Native code that was not called from Java. An app pays more than its figure."""
    sdk: int | None
    """The least API level that is known to have it."""
    hardware: str

    @property
    def slowest(self) -> Choice:
        return max(self.choices.values(), key=lambda choice: choice.cost.value)

    @property
    def cost(self) -> float:
        return self.slowest.cost.value

    @property
    def result(self) -> Result:
        return self.slowest.result

    @property
    def library(self) -> str:
        """As an app ships it."""
        return as_shipped(self.result.library)

    @property
    def cell(self) -> Cell:
        return dataclasses.replace(self.result.cell, library=self.library)
