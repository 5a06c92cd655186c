"""What each flag on a result means. A flagged figure was verified, and needs care."""

FLAGS = {
    "quick": "One short sample with little warm-up: enough to show that the cell works, not to quote.",
    "no-interval": "One process gave the figure, so there is no interval.",
    "single-operation": "One operation took so long that it was timed once, with no warm-up.",
    "imprecise": "Time ran out before the interval was as narrow as `precision` asks.",
    "unfinished": "The run stopped before this cell had all its processes. `--resume` adds them.",
    "unsettled": "The time of an operation was still changing when warm-up ended, in most processes.",
    "outliers": "A process lies far from the others. It is part of the figure and its interval.",
    "unpinned": "The measuring thread could not be held on the chosen core.",
    "preempted": "The measuring thread had under 90% of its core: something else was running.",
    "mixed-providers": "The processes of this cell were not all served by the same provider.",
    "too-fast": "No CPU is known to do this work so fast. Suspect a cached or skipped step.",
    "not-growing": "The time does not grow with the size of the message.",
    "runs-as-cbc": "With a padding, this provider's CTS gives the bytes of CBC, and was checked as CBC.",
    "padding-ignored": "The provider accepted the padding and did not apply it.",
    "iterations-ignored": "This scheme derives its key once, whatever the iteration count.",
    "hot": "The phone did not cool to the limit in time, and was measured anyway.",
    "throttled": "The phone lowered its clock during the measurement, also when it was redone.",
    "suspended": "The phone slept during the measurement, also when it was redone.",
}
