"""How a cell is measured, and what a run changes on a phone meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from cryptobench.study.energy_sources import DEFAULT_SOURCES

MIN_PROCESSES = 3
"""Per cell under the default method, whatever its `precision` and `max_time`."""
DEFAULT_PRECISION = 0.05
"""Of a cell's ratio to the best of its rivals, or of its own time if it takes no turns."""
CLAIM_LOOKS, CLAIM_ROUNDS = 2, 3
"""After a fixed number of `processes`, cells that leave a claim open get so many rounds, so many times."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """A config's `method`, with every key settled. docs/reference/config.md says what each one means."""

    until: Literal["decided", "precise"] = "decided"
    """`decided` times rivals in turns. `precise` times each cell alone."""
    precision: float | None = None
    """If set, a cell's own time must reach it, as well as its ratio to the best."""
    max_time_s: float = 20.0
    processes: int | None = None
    """If set, a cell stops at so many, unless a claim needs it."""
    share_processes: bool = False

    cold: bool = False

    repeats: int | None = None
    counts_first_call: bool = False
    """Whether the first call is one of the `repeats`. Only `--as-published` sets it aside."""
    pause_s: float = 0.0

    windows: int | None = None
    window_s: float = 60.0
    rest_s: float = 0.0

    energy: bool = False
    energy_sources: tuple[str, ...] = DEFAULT_SOURCES
    energy_window_s: float | None = None
    """None makes it as long as the sources need."""
    energy_repeats: int | None = None
    """None repeats until the figures are tight."""

    cool_to_c: float | Literal["auto"] | None = "auto"
    """A fixed limit; `auto` for a limit on the rise over the phone's own rest; None never waits."""
    cool_timeout_s: float = 600.0
    min_battery_level: int = 20
    max_battery_c: float = 45.0

    @classmethod
    def from_stored(cls, settings: Mapping[str, Any]) -> Self:
        """Format 1 had no `until`, and timed every cell alone."""
        known = {field.name for field in fields(cls)}
        values: dict[str, Any] = {"until": "precise"}
        values |= {key: tuple(it) if isinstance(it, list) else it for key, it in settings.items()}
        return cls(**{key: value for key, value in values.items() if key in known})


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    """A config's `controls`. None leaves the phone as it is."""

    airplane_mode: bool | None = None
    screen: Literal["on", "off"] | None = None
    stay_awake: bool | None = None
    fixed_performance: bool | None = None
    perf_counters: bool | None = None
