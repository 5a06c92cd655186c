"""The flags on a result. A flagged figure was verified, and needs care."""

import functools
from enum import StrEnum
from typing import Self


class Flag(StrEnum):
    QUICK = "quick"
    NO_INTERVAL = "no-interval"
    SINGLE_OPERATION = "single-operation"
    IMPRECISE = "imprecise"
    UNDECIDED = "undecided"
    UNFINISHED = "unfinished"
    UNSETTLED = "unsettled"
    OUTLIERS = "outliers"
    UNPINNED = "unpinned"
    PREEMPTED = "preempted"
    MIXED_PROVIDERS = "mixed-providers"
    TOO_FAST = "too-fast"
    NOT_GROWING = "not-growing"
    RUNS_AS_CBC = "runs-as-cbc"
    PADDING_IGNORED = "padding-ignored"
    ITERATIONS_IGNORED = "iterations-ignored"
    HOLDS_MESSAGE = "holds-message"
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


_MEANINGS = {
    Flag.QUICK: "One short sample with little warm-up: enough to show that the cell works, not to quote.",
    Flag.NO_INTERVAL: "One process gave the figure, so there is no interval.",
    Flag.SINGLE_OPERATION: "One operation took so long that it was timed once, with no warm-up.",
    Flag.IMPRECISE: "Time ran out before the interval was as narrow as `precision` asks.",
    Flag.UNDECIDED: "Time could not tell it from a close rival, nor show that the two are within 5%.",
    Flag.UNFINISHED: "The run stopped before this cell had all its processes. `--resume` adds them.",
    Flag.UNSETTLED: "Warm-up ended while the time still changed, or before ART had compiled the code.",
    Flag.OUTLIERS: "A process lies far from the others. It is part of the figure and its interval.",
    Flag.UNPINNED: "The measuring thread could not be held on the chosen core, also when it was redone.",
    Flag.PREEMPTED: "The measuring thread had under 90% of its core: something else was running.",
    Flag.MIXED_PROVIDERS: "The processes of this cell were not all served by the same provider.",
    Flag.TOO_FAST: "No CPU is known to do this work so fast. Suspect a cached or skipped step.",
    Flag.NOT_GROWING: "The time does not grow with the size of the message.",
    Flag.RUNS_AS_CBC: "With a padding, this provider's CTS gives the bytes of CBC, and was checked as CBC.",
    Flag.PADDING_IGNORED: "The provider accepted the padding and did not apply it.",
    Flag.ITERATIONS_IGNORED: "This scheme derives its key once, whatever the iteration count.",
    Flag.HOLDS_MESSAGE: "The library holds the whole message in memory, however large the file.",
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


@functools.lru_cache(maxsize=1024)
def parse_flags(text: str | None) -> frozenset[Flag]:
    return frozenset(map(Flag, (text or "").split()))


def flags_text(flags: frozenset[Flag]) -> str:
    """As the store and the exports hold them."""
    return " ".join(sorted(flags))
