"""How a run was asked for."""

from dataclasses import dataclass

from cryptobench.analysis.comparison.interval import ALPHA
from cryptobench.analysis.comparison.outcome import RIVALS, Margin
from cryptobench.store.records import RunMode


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    run_mode: RunMode = "default"
    budget_s: float | None = None
    check: bool = False
    devices_named: bool = False
    """If so, --check misses no other phone."""
    shard: bool = False
    allow_charger_commands: bool = False
    reset_battery_history: bool = False
    seed: int | None = None
    """None draws a new one."""
    allowance_s: float = 60.0
    """How long a process may be silent, and what its deadline has beyond its work."""
    reconnect_s: float = 120.0
    margin: Margin = RIVALS
    alpha: float = ALPHA
    """Of each ratio's interval. `versus` divides the whole run's among its cells."""
    command: str = "cryptobench run"

    @property
    def quick(self) -> bool:
        return self.run_mode == "quick"
