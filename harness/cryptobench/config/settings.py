"""The `method`, `as_published` and `controls` blocks, and how one overrides another."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from cryptobench.config import fields, spelling, units
from cryptobench.config.fields import SCALAR, Many, Model, reader, suggest
from cryptobench.study.method import MIN_PROCESSES, Controls, Method

_DEFAULT = Method()
_until = spelling.choice("stopping rule", ("decided", "precise"))


def _or_off(parse: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: None if spelling.fold(text) in ("off", "none", "no", "false") else parse(text)


def _or_auto(parse: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: None if spelling.fold(text) == "auto" else parse(text)


def _precision(text: str) -> float:
    if not 0 < (share := units.parse_percent(text)) <= 1:
        raise ValueError("must be above 0% and at most 100%")
    return share


def _processes(text: str) -> int:
    if (count := fields.count_from_one(text)) < MIN_PROCESSES:
        raise ValueError(f"must be at least {MIN_PROCESSES}, which an interval needs")
    return count


def _battery_level(text: str) -> int:
    if (level := units.parse_count(text, ("%",))) > 100:
        raise ValueError("must be from 0% to 100%")
    return level


def _celsius_or_auto(text: str) -> float | Literal["auto"]:
    return "auto" if spelling.fold(text) == "auto" else units.parse_celsius(text)


_CoolTo = Annotated[
    float | Literal["auto"] | None,
    reader(_or_off(_celsius_or_auto)),
    suggest(["auto", "off"], "number", "boolean"),
]
_OR_OFF = suggest(["off"], "number", "boolean")
_CountOrOff = Annotated[int | None, reader(_or_off(fields.count_from_one)), _OR_OFF]
_OR_AUTO = suggest(["auto"], "number")
_CountOrAuto = Annotated[int | None, reader(_or_auto(fields.count_from_one)), _OR_AUTO]
_DurationOrAuto = Annotated[float | None, reader(_or_auto(fields.positive_duration)), _OR_AUTO]


class MethodBlock(Model):
    """How to measure. The setting nearest to a benchmark wins, key by key."""

    until: Annotated[str, reader(_until), suggest(_until.names)] = _DEFAULT.until
    """`decided` times rivals in turns, and `precise` times each cell alone."""
    precision: Annotated[float | None, reader(_precision), SCALAR] = _DEFAULT.precision
    """How narrow the 95% intervals of times and ratios must be, such as 2%. By default 5%, for ratios."""
    max_time_s: fields.PositiveDuration = Field(_DEFAULT.max_time_s, alias="max_time")
    """Of measuring, per cell."""
    processes: Annotated[int | None, reader(_or_auto(_processes)), _OR_AUTO] = _DEFAULT.processes
    """Stop a cell at so many processes, unless a claim needs more. `auto` goes on until it is precise."""
    share_processes: fields.Switch = _DEFAULT.share_processes
    """Let one warm Java process serve all sizes and keys of a code path. There is then no first call."""
    cold: fields.Switch = _DEFAULT.cold
    """Time only first calls, each in a fresh process: unpinned, from idle, with the library's loading."""
    repeats: _CountOrOff = None
    """Exactly this many operations in one process, with no warm-up."""
    pause_s: fields.Duration = Field(_DEFAULT.pause_s, alias="pause")
    """After a cell's repeats."""
    windows: _CountOrOff = None
    """A sustained run of this many windows."""
    window_s: fields.PositiveDuration = Field(_DEFAULT.window_s, alias="window")
    """The length of one window of a sustained run."""
    rest_s: fields.Duration = Field(_DEFAULT.rest_s, alias="rest")
    """After a sustained run."""
    energy: fields.Switch = _DEFAULT.energy
    """Add an energy pass."""
    energy_sources: Many[fields.EnergySourceName] = _DEFAULT.energy_sources
    """Which sources the energy pass reads."""
    energy_window_s: _DurationOrAuto = Field(_DEFAULT.energy_window_s, alias="energy_window")
    """The length of one energy window. `auto` is as long as the sources need."""
    energy_repeats: _CountOrAuto = _DEFAULT.energy_repeats
    """Energy windows per cell. `auto` repeats while that can bring the figures within 5%."""
    cool_to_c: _CoolTo = Field(_DEFAULT.cool_to_c, alias="cool_to")
    """Wait until the phone is this cool. `auto` goes by the rise over its own rest; `off` never waits."""
    cool_timeout_s: fields.Duration = Field(_DEFAULT.cool_timeout_s, alias="cool_timeout")
    """The longest wait for the phone to cool."""
    min_battery_level: Annotated[int, reader(_battery_level), SCALAR] = _DEFAULT.min_battery_level
    """Measure nothing below this charge, in percent."""
    max_battery_c: Annotated[float, reader(units.parse_celsius), SCALAR] = Field(
        _DEFAULT.max_battery_c, alias="max_battery"
    )
    """Measure nothing while the battery is hotter than this."""

    @model_validator(mode="after")
    def _one_kind_of_run(self) -> Self:
        if self.repeats and self.windows:
            raise ValueError("repeats and windows are two kinds of run; keep one")
        if self.cold and (self.repeats or self.windows):
            raise ValueError(
                f"cold and {'repeats' if self.repeats else 'windows'} are two kinds of run; keep one"
            )
        return self


class ControlsBlock(Model):
    """What to change on a phone for the run. Each change is undone at the end."""

    airplane_mode: Annotated[bool | None, *fields.SWITCH] = None
    """Refused over wireless ADB."""
    screen: Annotated[str | None, reader(spelling.screen), suggest(spelling.screen.names, "boolean")] = None
    """on or off."""
    stay_awake: Annotated[bool | None, *fields.SWITCH] = None
    """Keep the phone from suspending."""
    fixed_performance: Annotated[bool | None, *fields.SWITCH] = None
    """Android's fixed performance mode."""
    perf_counters: Annotated[bool | None, *fields.SWITCH] = None
    """Let the shell count cycles and instructions on kernels that forbid it by default."""


def _written(block: Model) -> dict[str, Any]:
    return {key: getattr(block, key) for key in block.model_fields_set}


def settle_method(blocks: Iterable[MethodBlock], *, as_published: bool = False) -> Method:
    """The last block wins."""
    settings: dict[str, Any] = {}
    for block in blocks:
        if block.repeats or block.windows or block.cold:
            settings.update(repeats=None, windows=None, cold=False)
        settings.update(_written(block))
    return Method(**settings, counts_first_call=bool(settings.get("repeats")) and not as_published)


def settle_controls(blocks: Iterable[ControlsBlock]) -> Controls:
    """The last block wins."""
    return Controls(**{key: value for block in blocks for key, value in _written(block).items()})
