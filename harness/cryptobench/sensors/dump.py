"""What all parsers of phone output share: line ends, numbers, and the ways in which a dump fails."""

import re

from cryptobench.sensors.unavailable import Unavailable
from cryptobench.text import printable

_REFUSAL = re.compile(
    r"can't find service|permission deni|SecurityException|not found|no such file|unknown (command|option)",
    re.IGNORECASE,
)
_BROKE_OFF = re.compile(
    r"\*\*\* SERVICE .* TIMEOUT|Error (with service|dumping service)|Exception occurred while dumping"
    r"|(Caused by: )?[a-z]+(\.\w+)+(Exception|Error)\b|at [\w.$<>-]+\(|\.\.\. \d+ more"
)


def lines(text: str) -> list[str]:
    """Android 5 and 6 end lines with CR LF, and CR CR LF once a Windows adb has had them."""
    return text.replace("\r", "").split("\n")


def whole_lines(text: str) -> list[str]:
    """The lines that have their end. One without may stop in the middle of a number."""
    return lines(text)[:-1]


def integer(text: str | None) -> int | None:
    """None for anything but one plain integer. A kernel's fit in 20 digits."""
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,20})\s*", text or "")
    return int(match[1]) if match else None


def decimal(text: str) -> float | None:
    """A number in the phone's own locale, as Android 5 prints them."""
    match = re.fullmatch(r"(-?\d{1,20})(?:[.,\u066b](\d{1,30}))?(E-?\d{1,2})?", text.strip())
    return float(f"{match[1]}.{match[2] or 0}{match[3] or ''}") if match else None


def cut_off(what: str, text: str) -> Unavailable | None:
    """Whether a dump stops early. A stack trace that the dump outlives does not count."""
    last = text.rstrip().rpartition("\n")[2].strip()
    if last and (not text.endswith("\n") or _BROKE_OFF.match(last)):
        return Unavailable(f"{what} was cut off at: {printable(last[-80:])}")
    return None


def refusal(what: str, text: str | Unavailable) -> Unavailable | None:
    """Whether a command was missing or forbidden. `dumpsys` exits with 0 in both cases."""
    if isinstance(text, Unavailable):
        return text
    said = next((line for line in lines(text.strip())[:3] if _REFUSAL.search(line)), None)
    return Unavailable(f"{what}: {printable(said.strip()[:160])}") if said else None


def unrecognised(what: str, text: str) -> Unavailable:
    """Why a dump has none of what its parser looks for."""
    first = lines(text.strip())[0]
    said = f"no known form: {printable(first[:80])}" if first else "nothing"
    return refusal(what, text) or Unavailable(f"{what} printed {said}")
