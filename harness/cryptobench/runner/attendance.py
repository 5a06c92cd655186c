"""Noticing that a phone which usually takes part in a study is not there."""

from collections.abc import Collection

from cryptobench.analysis.grouping import grouped
from cryptobench.store.records import Run
from cryptobench.store.store import Store

_RECENT_RUNS = 6


def note_absent_phones(store: Store, run: Run, present_ids: Collection[str]) -> list[str]:
    """Raises an alert on a usual phone's first night away. Gives the names of those that are still away.

    A phone is usual if it was in half of the study's last runs, or in both of the last two.
    """
    alike = [it.id for it in store.runs() if (it.name, it.mode) == (run.name, run.mode) and it.id != run.id]
    recent = alike[-_RECENT_RUNS:]
    phones = [it for it in store.attendances() if it.run in recent and it.kind != "workstation"]
    told = {(alert.run, alert.device_id) for alert in store.verdicts.alerts() if alert.kind == "absent"}
    still_away = []
    for device_id, visits in grouped(phones, lambda it: it.device_id).items():
        runs, last = {visit.run for visit in visits}, visits[-1]
        if device_id in present_ids or not (2 * len(runs) >= len(recent) or runs.issuperset(recent[-2:])):
            continue
        if any((later, device_id) in told for later in recent[recent.index(last.run) + 1 :]):
            still_away.append(last.name)
        else:
            text = f"ABSENT: it usually takes part, and was last in {last.run} as {last.serial}"
            store.verdicts.add_alert(run.id, "absent", device_id, last.name, text, None)
    return still_away
