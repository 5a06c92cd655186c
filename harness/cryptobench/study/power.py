"""What a config says about one phone's battery and charger."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Charger:
    """A charger that the workstation can switch. Each command is a program and its arguments."""

    off: tuple[str, ...]
    on: tuple[str, ...]
    recharge_at: int = 30
    recharge_to: int = 80


@dataclass(frozen=True, kw_only=True)
class PhonePower:
    battery_cells: int | None = None
    """In series, if the config says."""
    charger: Charger | None = None
    ignored_charger_in: str | None = None
    """An included file that names charger commands, which never run."""
