"""The lines with which the terminal opens for a config that has claims: each study's result."""

import itertools
from collections.abc import Callable, Mapping, Sequence

from cryptobench.analysis.grouping import grouped
from cryptobench.report.content.claim_words import WordedClaim, tally
from cryptobench.text import counted

_NAMED_FIRST = ("does not hold", "holds in part", "holds", "inconclusive")


def verdict_lines(
    claims: Sequence[WordedClaim],
    device_names: Mapping[str, str],
    room: int,
    wrap: Callable[[str], list[str]],
) -> list[str]:
    """A line for each study. Single claims fill the `room` that is left, those that do not hold first."""
    if not claims:
        return []
    several_devices = len(device_names) > 1
    studies = grouped(claims, lambda claim: claim.judged.study)
    each = f", over {len(device_names):,} devices" if several_devices else ""
    lines = {
        study: wrap(f"{study}{each}: {', '.join(tally(own).values())}") for study, own in studies.items()
    }
    room -= sum(map(len, lines.values())) + 1

    shown = 0
    for verdict in _NAMED_FIRST:
        by_study = ([it for it in own if it.judged.verdict == verdict] for own in studies.values())
        for claim in filter(None, itertools.chain(*itertools.zip_longest(*by_study))):
            judged = claim.judged
            where = f" on {device_names[judged.device_id]}" if several_devices else ""
            own = wrap(f"  {verdict.capitalize()}{where}: {judged.claim.text} [{claim.scope}]")
            if len(own) <= room:
                lines[judged.study] += own
                room, shown = room - len(own), shown + 1
    what = "The evidence is" if shown == len(claims) else f"All {counted(len(claims), 'verdict')} are"
    what = what if claims[1:] else "The evidence is"
    return [*itertools.chain(*lines.values()), *wrap(f"{what} in the report, and in export --format claims.")]
