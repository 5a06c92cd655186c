"""One cell before and after: in two libraries for `versus`, or in two runs for `compare`."""

from dataclasses import dataclass

from cryptobench.analysis.comparison.interval import Ratio
from cryptobench.analysis.comparison.outcome import Margin, Outcome
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.store.records import Result
from cryptobench.store.run_data import RunData


@dataclass(frozen=True)
class Change:
    base: Result
    new: Result
    outcome: Outcome
    ratio: Ratio | None
    """The new time over the base's. None if one has no figure."""
    reason: str | None = None
    """Why it is undecided."""
    is_comparable: bool = True
    """Whether both were measured by one method."""


def changes_between(data: RunData, base: str, new: str, margin: Margin, alpha: float) -> list[Change]:
    """Of a run of `versus` on these two libraries. A cell that neither has is left out."""
    rivalry = Rivalry(data)
    changes = []
    for both in rivalry.groups:
        by_library = {result.library: result for result in both}
        old, now = by_library[base], by_library[new]
        if old.status == now.status == "ok":
            verdict = rivalry.verdict(now, old, margin, alpha)
            changes.append(Change(old, now, verdict.outcome, verdict.ratio, verdict.reason))
        elif not old.status == now.status == "unsupported":
            side = old if now.status == "ok" else now
            reason = f"{side.library} is {side.status}: {side.reason}"
            changes.append(Change(old, now, "undecided", None, reason))
    return changes
