"""The outcome of one check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    """A note is a limit that a run works around. A problem stops runs, or spoils them."""
    topic: str
    text: str
    mend: str = ""

    def __str__(self) -> str:
        line = f"  {self.level:<8}{self.topic}: {self.text}"
        return f"{line}\n{'':10}{self.mend}" if self.mend else line


def ok(topic: str, text: str) -> Finding:
    return Finding("ok", topic, text)


def note(topic: str, text: str, mend: str = "") -> Finding:
    return Finding("note", topic, text, mend)


def problem(topic: str, text: str, mend: str) -> Finding:
    return Finding("problem", topic, text, mend)
