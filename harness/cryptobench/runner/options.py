"""How a run was asked for."""

from dataclasses import dataclass

from cryptobench.store.records import RunMode


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    mode: RunMode = "default"
    budget_s: float | None = None
    check: bool = False
    shard: bool = False
    seed: int | None = None
    """None draws a new one."""
    allowance_s: float = 60.0
    """Added to each process's deadline, beyond what its work may take."""
    reconnect_s: float = 120.0
    command: str = "cryptobench run"

    @property
    def quick(self) -> bool:
        return self.mode == "quick"
