"""What `--check` found in the run, for the first screen."""

from collections.abc import Mapping, Sequence

from cryptobench.report.document import Alert, AlertedCell, Tag, Tone
from cryptobench.report.lab.events import Event

_LAB = "../index.html"
_TONES: Mapping[str, Tone] = {"regression": "bad", "improvement": "good"}


def alerts_of(events: Sequence[Event]) -> list[Alert]:
    return [
        Alert(
            tag=Tag(f"{event.label}: {event.device_name}", event.summary, _TONES.get(event.kind, "warning")),
            lab_link=f"{_LAB}#{event.anchor}",
            cells=[
                AlertedCell(it.row.result_id, it.title, it.text, f"{_LAB}#{it.anchor}")
                for it in event.findings
            ],
        )
        for event in events
    ]
