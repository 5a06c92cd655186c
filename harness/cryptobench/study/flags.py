"""The flags on a result. A flagged figure was verified, and needs care."""

import functools
from enum import Enum, StrEnum, auto
from typing import Self


class Effect(Enum):
    """What a flag does to a verdict. `comparison.outcome` applies it."""

    NONE = auto()
    SLOWS_DEVICE = auto()
    """The figure may be too slow. Rivals in turns meet that alike, so their verdict stands."""
    SLOWS_CELL = auto()
    """The figure may be too slow, whatever its rivals met."""
    VOIDS = auto()
    """The figure may be of something else than the cell's work, and decides nothing."""


class Flag(StrEnum):
    QUICK = "quick"
    NO_INTERVAL = "no-interval"
    SINGLE_OPERATION = "single-operation"
    IMPRECISE = "imprecise"
    UNFINISHED = "unfinished"
    UNSETTLED = "unsettled"
    INTERPRETED = "interpreted"
    UNPINNED = "unpinned"
    PREEMPTED = "preempted"
    MIXED_PROVIDERS = "mixed-providers"
    TOO_FAST = "too-fast"
    NOT_GROWING = "not-growing"
    RUNS_AS_CBC = "runs-as-cbc"
    PADDING_IGNORED = "padding-ignored"
    ITERATIONS_IGNORED = "iterations-ignored"
    HOLDS_MESSAGE = "holds-message"
    TOO_LARGE = "too-large"
    UNDER_FLOOR = "under-floor"
    SOFTWARE_KEY = "software-key"
    HOT = "hot"
    THROTTLED = "throttled"
    SUSPENDED = "suspended"
    ENERGY_MODEL = "energy-model"
    ENERGY_CPU_MISMATCH = "energy-cpu-mismatch"
    ENERGY_UNCHECKED = "energy-unchecked"
    ENERGY_UNSTEADY = "energy-unsteady"
    ENERGY_DISTURBED = "energy-disturbed"
    ENERGY_GAPS = "energy-gaps"
    ENERGY_OUTLIER = "energy-outlier"
    ENERGY_SHARED_OUT = "energy-shared-out"
    ENERGY_ROOT = "energy-root"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        """A later version may store a flag that this one lacks. The doubt must not get lost."""
        unknown = str.__new__(cls, value)
        unknown._name_ = unknown._value_ = str(value)
        return unknown

    @property
    def meaning(self) -> str:
        return _MEANINGS.get(self, "A flag that this version does not know.")

    @property
    def remedy(self) -> str:
        """Empty where the flag states a fact about the cell or the source, which no run can change."""
        return _REMEDIES.get(self, "")

    @property
    def effect(self) -> Effect:
        return _EFFECTS.get(self, Effect.NONE)


_EFFECTS = {
    **dict.fromkeys((Flag.QUICK, Flag.TOO_FAST, Flag.MIXED_PROVIDERS), Effect.VOIDS),
    **dict.fromkeys(
        (Flag.HOT, Flag.THROTTLED, Flag.SUSPENDED, Flag.PREEMPTED, Flag.UNPINNED), Effect.SLOWS_DEVICE
    ),
    Flag.UNSETTLED: Effect.SLOWS_CELL,
    Flag.INTERPRETED: Effect.SLOWS_CELL,
}
DISTURBANCES = frozenset(flag for flag in Flag if flag.effect in (Effect.SLOWS_DEVICE, Effect.SLOWS_CELL))
_VERDICTS_OF_FORMAT_2 = frozenset({"undecided", "outliers"})
"""Stored as flags by format 2. The comparison now judges both, from the stored processes."""


_MEANINGS = {
    Flag.QUICK: "One short sample with little warm-up: enough to show that the cell works, not to quote.",
    Flag.NO_INTERVAL: "One process gave the figure, so there is no interval.",
    Flag.SINGLE_OPERATION: "One operation took so long that it was timed once, with no warm-up.",
    Flag.IMPRECISE: "Time ran out before the interval was as narrow as `precision` asks.",
    Flag.UNFINISHED: "The run stopped before this cell had all its processes.",
    Flag.UNSETTLED: "The code was still getting faster when it was measured, so the figure may be too slow.",
    Flag.INTERPRETED: "This phone may not have compiled the Java code, which is then many times too slow.",
    Flag.UNPINNED: "The measuring thread could not be held on the chosen core, also when it was redone.",
    Flag.PREEMPTED: "The measuring thread had under 90% of its core, so the figure may be too slow.",
    Flag.MIXED_PROVIDERS: "The processes of this cell were not all served by the same provider.",
    Flag.TOO_FAST: "No CPU is known to do this work so fast.",
    Flag.NOT_GROWING: "The time does not grow with the size of the message.",
    Flag.RUNS_AS_CBC: "With a padding, this provider's CTS gives the bytes of CBC, and was checked as CBC.",
    Flag.PADDING_IGNORED: "The provider accepted the padding and did not apply it.",
    Flag.ITERATIONS_IGNORED: "This scheme derives its key once, whatever the iteration count.",
    Flag.HOLDS_MESSAGE: "The library holds the whole message in memory, however large the file.",
    Flag.TOO_LARGE: "The cell needs more memory than the Java heap or the device can give.",
    Flag.UNDER_FLOOR: "These parameters are weaker than the least that OWASP advises for passwords.",
    Flag.SOFTWARE_KEY: "Keystore kept this key in software, so the figure is not that of secure hardware.",
    Flag.HOT: "The phone did not cool to the limit in time, and was measured anyway.",
    Flag.THROTTLED: "The phone lowered its clock during the measurement, also when it was redone.",
    Flag.SUSPENDED: "The phone slept during the measurement, also when it was redone.",
    Flag.ENERGY_MODEL: (
        "batterystats multiplies CPU time by the vendor's power profile. It measures no current."
    ),
    Flag.ENERGY_CPU_MISMATCH: "batterystats counted another CPU time than the window took.",
    Flag.ENERGY_UNCHECKED: "batterystats gave no CPU time to check against the window's.",
    Flag.ENERGY_UNSTEADY: "The fuel gauge was still drifting during the idle baseline or the window.",
    Flag.ENERGY_DISTURBED: "An energy window was hot, throttled, unpinned or preempted.",
    Flag.ENERGY_OUTLIER: "An energy window lay far from its fellows, and is left out.",
    Flag.ENERGY_SHARED_OUT: "batterystats measured the CPU's energy, and shared it out by CPU time.",
    Flag.ENERGY_ROOT: "adbd runs as root, so batterystats' figure includes the kernel and root's other work.",
    Flag.ENERGY_GAPS: "Some windows gave no figure from this source, and are left out.",
}

_REMEDIES = {
    Flag.QUICK: "Run it without `--quick`.",
    Flag.NO_INTERVAL: "The default method gives one, if `--budget` and `max_time` allow three processes.",
    Flag.SINGLE_OPERATION: "Raise `max_time` above the time of one operation.",
    Flag.IMPRECISE: "Raise `max_time`, or give a `--budget`.",
    Flag.UNFINISHED: "Run the same command with `--resume`.",
    Flag.UNSETTLED: "Raise `max_time`, which allows a longer warm-up.",
    Flag.INTERPRETED: "Install the Google Play system update. `cryptobench doctor` says what ART compiles.",
    Flag.UNPINNED: "Switch off battery savers, and see what `cryptobench doctor --full` says.",
    Flag.PREEMPTED: "Stop other work on the device, and run again.",
    Flag.MIXED_PROVIDERS: "Run again once the phone has finished any update.",
    Flag.TOO_FAST: "Look for a cached or skipped step in the library.",
    Flag.NOT_GROWING: "Add a larger size, to see whether a fixed cost hides the data's.",
    Flag.HOLDS_MESSAGE: "For files, use Tink's streaming AEAD or libsodium's secretstream.",
    Flag.UNDER_FLOOR: "`cryptobench tune` finds stronger ones that fit a time.",
    Flag.HOT: "Take the phone out of its case, or raise `cool_timeout`.",
    Flag.THROTTLED: "Let the phone cool, lower `cool_to`, and run again.",
    Flag.SUSPENDED: "Set `controls: {stay_awake: true}`.",
}


@functools.lru_cache(maxsize=1024)
def parse_flags(text: str | None) -> frozenset[Flag]:
    return frozenset(map(Flag, set((text or "").split()) - _VERDICTS_OF_FORMAT_2))


def flags_text(flags: frozenset[Flag]) -> str:
    """As the store and the exports hold them."""
    return " ".join(sorted(flags))
