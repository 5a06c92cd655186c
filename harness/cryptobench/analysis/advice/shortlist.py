"""Of a purpose's safe options, the safest that are quick enough on the slowest device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cryptobench.analysis.advice.like_work import doing_like_work
from cryptobench.analysis.advice.options import Choice, Option
from cryptobench.analysis.advice.screening import Wishes
from cryptobench.analysis.comparison.outcome import Verdict
from cryptobench.analysis.grouping import grouped
from cryptobench.study import passwords
from cryptobench.study.purposes import UseCase

Judge = Callable[[Choice, Choice], Verdict]


@dataclass(frozen=True, kw_only=True)
class Shortlist:
    rivals: Sequence[Option] = ()
    """Equally safe, doing the same work, and the cheapest first."""
    enough: Sequence[Option] = ()
    """Those of `rivals` that no other beats by what a user could feel."""
    passed_over: Sequence[Option] = ()
    """They would be rivals, but what an app pays for them was not measured."""


def shortlist(options: Sequence[Option], purpose: UseCase, wishes: Wishes, judge: Judge) -> Shortlist:
    if not options:
        return Shortlist()
    options = _least(options, lambda it: -len(it.choices))
    if purpose.limit_s:
        options = _strongest_within(options, purpose.limit_s)
    alike = doing_like_work(_least(options, lambda it: it.tier), purpose, wishes.size_bytes)

    # A password hash takes so long that its call through JNI cannot matter.
    from_java = [option for option in alike if not option.lacks_jni]
    unknown = [it for it in alike if it.lacks_jni and it.cell not in (each.cell for each in from_java)]
    are_rivals = bool(purpose.limit_s) or not from_java
    rivals = sorted([*from_java, *(unknown if are_rivals else ())], key=lambda option: option.cost)

    def is_enough(option: Option) -> bool:
        if wishes.by == "time" and (fits(option, purpose) or not is_felt(option, rivals[0], purpose)):
            return True
        verdict = compared(option, rivals[0], judge)
        return option is rivals[0] or (verdict is not None and verdict.outcome in ("same", "undecided"))

    enough = list(filter(is_enough, rivals))
    return Shortlist(rivals=rivals, enough=enough, passed_over=() if are_rivals else unknown)


def compared(top: Option, bottom: Option, judge: Judge) -> Verdict | None:
    """On the device where `top` costs most. None if `bottom` was not measured there."""
    other = bottom.choices.get(top.result.device_id)
    return judge(top.slowest, other) if other else None


def is_felt(slower: Option, faster: Option, purpose: UseCase) -> bool:
    return _longest_ns(slower) - _longest_ns(faster) >= purpose.felt_s * 1e9


def fits(option: Option, purpose: UseCase) -> bool:
    return _longest_ns(option) <= (purpose.limit_s or 0) * 1e9


def _longest_ns(option: Option) -> float:
    return max(choice.time.value for choice in option.choices.values())


def _strongest_within(options: Sequence[Option], limit_s: float) -> list[Option]:
    """If none is within the limit, the weakest that is still safe."""

    def strength(option: Option) -> int:
        return passwords.strength(option.cell.algorithm, passwords.parameters_of(option.cell))

    # Of one cell's figures, a cold one through JNI is what an app pays. The others leave some of that out.
    same_cell = grouped(options, lambda option: option.cell).values()
    options = [min(same, key=lambda it: (it.lacks_jni, not it.result.cold)) for same in same_cell]
    if within := [option for option in options if _longest_ns(option) <= limit_s * 1e9]:
        return _least(within, lambda it: (it.tier, -strength(it)))
    return _least(options, lambda it: (it.tier, strength(it)))


def _least(options: Sequence[Option], key: Callable[[Option], int | tuple[int, int]]) -> list[Option]:
    least = min(map(key, options))
    return [option for option in options if key(option) == least]
