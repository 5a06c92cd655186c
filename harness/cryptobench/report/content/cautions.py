"""What limits the trust in a whole run, or in all that one device measured."""

import json
from collections.abc import Sequence

from cryptobench.report.content.results import ReportedResult
from cryptobench.report.document import Tag
from cryptobench.store.records import Run
from cryptobench.store.run_data import RunData
from cryptobench.text import counted

_KINDS = {
    "workstation": Tag("Workstation, not a phone", "A phone's speeds, and even their order, will differ."),
    "emulator": Tag("Emulator, not a phone", "Its speeds are those of the computer that runs it."),
    "tv": Tag("TV, not a phone", "It has no battery, and other chips and cooling than a phone."),
    "board": Tag("Board, not a phone", "It has other power and cooling than a phone."),
    "other": Tag("Watch or car, not a phone", "It has other chips and cooling than a phone."),
}


def run_cautions(run: Run, results: Sequence[ReportedResult], *, regressions: int) -> list[Tag]:
    cautions = []
    if regressions:
        meaning = f"Slower than before, and confirmed: {counted(regressions, 'cell')}."
        cautions.append(Tag("Regression", meaning, "bad"))
    if run.mode == "quick":
        meaning = (
            "One short sample per cell shows that the cells work. Do not quote or choose by these figures."
        )
        cautions.append(Tag("Quick run", meaning))
    pending = sum(result.status == "pending" for result in results)
    if pending or run.state != "complete":
        how = {"running": "is still going, or was killed", "interrupted": "was interrupted"}
        left = f", with {pending:,} of {counted(len(results), 'result')} to measure" if pending else ""
        state = how.get(run.state, "ended early")
        cautions.append(Tag("Unfinished", f"This run {state}{left}. Add --resume to its command to go on."))
    return cautions


def awaiting_energy(data: RunData) -> frozenset[int]:
    """The verified results of an unfinished run whose method asks for energy, and which have no window."""
    if data.run.state == "complete" or data.run.mode == "quick":
        return frozenset()
    table, processes = data.table, data.processes
    asking = [method for method in table["method"].unique() if json.loads(method).get("energy")]
    wanted = table.loc[table["method"].isin(asking) & (table["status"] == "ok"), "result_id"]
    windows = processes[(processes["purpose"] == "energy") & (processes["state"] == "verified")]
    return frozenset(wanted.tolist()) - frozenset(windows["result_id"].tolist())


def energy_cautions(data: RunData) -> list[Tag]:
    if not (count := len(awaiting_energy(data))):
        return []
    return [Tag("Energy was not measured", f"It is lacking for {counted(count, 'cell')}; --resume adds it.")]


def device_cautions(kind: str, runtimes: dict[str, str]) -> list[Tag]:
    """`runtimes` is what each library's payload said that it ran on."""
    cautions = [_KINDS[kind]] if kind in _KINDS else []
    if any("interpreter" in text for text in runtimes.values()):
        meaning = "Java code here runs many times slower than in a compiled app. Do not quote its speed."
        cautions.append(Tag("Java is only interpreted", meaning))
    return cautions
