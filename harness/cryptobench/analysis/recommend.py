"""The fewest and smallest libraries that serve every purpose, and each purpose's answer within them."""

import dataclasses
import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from cryptobench.analysis.advice.options import Option, as_shipped
from cryptobench.analysis.advice.screening import LeftOut, Screening, Wishes
from cryptobench.analysis.advice.shortlist import Judge, Shortlist, shortlist
from cryptobench.analysis.comparison.standing import Rivalry
from cryptobench.analysis.grouping import distinct
from cryptobench.store.run_data import RunData, records
from cryptobench.study.app_sizes import app_bytes
from cryptobench.study.needs import OLDEST_SDK
from cryptobench.study.purposes import UseCase, use_cases


@dataclass(frozen=True, kw_only=True)
class Answer:
    purpose: UseCase
    advised: Option | None
    """None if the run measured nothing safe for the purpose."""
    shortlist: Shortlist
    own: Mapping[str, Option]
    """By device id: the advised one, or where a device lacks that, its own answer."""
    built_in: Option | None
    """The safest that needs no added library. It may be of a later tier than the advised one."""
    options: Sequence[Option]
    left_out: Sequence[LeftOut]
    was_asked: bool
    """Whether the run has any cell for the purpose."""


@dataclass(frozen=True)
class Addition:
    """A library that an app would have to bundle."""

    library: str
    uses: Mapping[str, Option]
    """By purpose."""
    bytes_by_abi: Mapping[str, int | None]


@dataclass(frozen=True, kw_only=True)
class Advice:
    wishes: Wishes
    answers: Mapping[str, Answer]
    libraries: Sequence[Addition]
    further: Sequence[Addition]
    """Each other library that is as safe for some purpose, with its quickest options."""
    judge: Judge

    @property
    def is_for_an_app(self) -> bool:
        """Whether the run asks at least two of the questions that only an app has."""
        return sum(it.was_asked and it.purpose.only_apps_ask for it in self.answers.values()) >= 2

    @property
    def has_answers(self) -> bool:
        return any(answer.advised for answer in self.answers.values())


def recommend(data: RunData, wishes: Wishes | None = None, rivalry: Rivalry | None = None) -> Advice:
    wishes = wishes or Wishes()
    screening = Screening(data, wishes, rivalry or Rivalry(data))
    screened = {name: screening.screen(purpose) for name, purpose in use_cases().items()}

    def listed(name: str, options: Sequence[Option]) -> Shortlist:
        return shortlist(options, use_cases()[name], wishes, screening.verdict)

    lists = {name: listed(name, options) for name, (options, _) in screened.items()}
    sizes = _Sizes(data)
    picks = _fewest_and_smallest({name: it.enough for name, it in lists.items() if it.enough}, sizes)
    bundled = {option.library for option in picks.values() if not option.is_built_in}

    answers = {}
    for name, (options, left_out) in screened.items():
        own = dict.fromkeys(picks[name].choices, picks[name]) if name in picks else {}
        for device_id in {id for option in options for id in option.choices} - own.keys():
            there = [_only_on(device_id, option) for option in options if device_id in option.choices]
            own[device_id] = _preferred(listed(name, there).enough, bundled)
        built_in = listed(name, [option for option in options if option.is_built_in]).enough
        answers[name] = Answer(
            purpose=use_cases()[name],
            advised=picks.get(name),
            shortlist=lists[name],
            own=own,
            built_in=_preferred(built_in, ()) if built_in else None,
            options=options,
            left_out=left_out,
            was_asked=bool(options or left_out) or any(map(use_cases()[name].covers, data.results)),
        )

    quickest = [(name, option) for name, it in lists.items() for option in reversed(it.rivals)]
    return Advice(
        wishes=wishes,
        answers=answers,
        libraries=sizes.additions(list(picks.items())),
        further=[it for it in sizes.additions(quickest) if it.library not in bundled],
        judge=screening.verdict,
    )


class _Sizes:
    def __init__(self, data: RunData) -> None:
        self._abis = distinct(row["abi"] or "" for row in records(data.devices))
        self._versions = {as_shipped(row["library"]): row["version"] for row in records(data.libraries)}

    def additions(self, uses: Sequence[tuple[str, Option]]) -> list[Addition]:
        """Of two options for one purpose in one library, the later counts."""
        added = [(name, option) for name, option in uses if not option.is_built_in]
        additions = []
        for library in sorted({option.library for _, option in added}):
            own, version = (
                {name: it for name, it in added if it.library == library},
                self._versions.get(library),
            )
            sizes = {abi: app_bytes(library, version, abi, own) for abi in self._abis}
            additions.append(Addition(library, own, sizes))
        return additions


def _fewest_and_smallest(enough: Mapping[str, Sequence[Option]], sizes: _Sizes) -> dict[str, Option]:
    names = sorted({it.library for options in enough.values() for it in options if not it.is_built_in})

    def burden(picks: Mapping[str, Option]) -> tuple[float, ...]:
        """A size that is not known counts as large. Between equals, the quicker wins."""
        known = [
            max(size or 0 for size in it.bytes_by_abi.values()) for it in sizes.additions([*picks.items()])
        ]
        needs = sum(bool(option.hardware) for option in picks.values())
        return known.count(0), sum(known), needs, sum(math.log(option.cost) for option in picks.values())

    for count in range(len(names) + 1):
        whole = [
            {name: _preferred(options, bundled) for name, options in enough.items()}
            for bundled in itertools.combinations(names, count)
            if all(any(it.is_built_in or it.library in bundled for it in own) for own in enough.values())
        ]
        if whole:
            return min(whole, key=burden)
    raise AssertionError("all the libraries together serve every purpose")


def _preferred(enough: Sequence[Option], bundled: Collection[str]) -> Option:
    """None is quicker by what a user could feel, so what is built in and runs on most phones comes first."""
    return min(
        enough,
        key=lambda it: (
            not it.is_built_in,
            it.library not in bundled,
            bool(it.hardware),
            max(it.sdk or math.inf, OLDEST_SDK),
            it.cost,
        ),
    )


def _only_on(device_id: str, option: Option) -> Option:
    return dataclasses.replace(option, choices={device_id: option.choices[device_id]})
