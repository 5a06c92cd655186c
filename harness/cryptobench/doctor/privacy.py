"""Text from a phone, without what tells of its owner."""

import re
from collections.abc import Iterable

REMOVED = "<removed>"

_PERSONAL_LINE = re.compile(
    r"serial(?!ize)|imei|imsi|meid|iccid|ssid|account|\bmac\b|\bsn\b|\bqr|\buser ?name", re.I
)
_PERSONAL = re.compile(
    r"[\w.+-]+@[\w-]+(\.[A-Za-z][\w-]*)+"  # mail
    r"|\b([0-9a-f]{2}[:-]){5}[0-9a-f]{2}\b"  # MAC
    r"|\b([0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}\b|\b[0-9a-f]{1,4}::[0-9a-f:]+"  # IPv6
    r"|(?<![\w.])(\d{1,3}\.){3}\d{1,3}(?![\w.])(:\d+)?"  # IPv4
    r"|(?<![\w.])\d{14,}\b",  # IMEI and the like
    re.IGNORECASE,
)
_PACKAGE = re.compile(r"\b(?!(java|javax|dalvik|ro|sys|persist)\.)[a-z][a-z0-9_]+(\.[A-Za-z]\w*){2,}")
# batterystats names every app, wake lock and sync account, so only the lines that cryptobench reads are kept.
_CHECKIN_ROW = re.compile(r"\d+,(0,\w,(vers|bt|pws)|2000,\w,(pwi|cpu)),")
_STATISTICS_LINE = re.compile(
    r"Usage\(|Statistics since|\s*(Time on battery:|System starts:|Estimated power use|Capacity:)",
    re.IGNORECASE,
)
_SHELL_HEADING = re.compile(r"\s*(uid )?2000:", re.IGNORECASE)
_SHELL_DETAIL = re.compile(r"\s*(Total cpu time:|CPU:|cpu=|\((not )?on battery)")


def without_names(text: str, names: Iterable[str]) -> str:
    """Remove addresses and known names, such as serials and the user's home folder."""
    for name in sorted(set(filter(None, names)), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", REMOVED, text)
    return _PERSONAL.sub(REMOVED, text)


def impersonal_dump(name: str, text: str) -> str:
    lines = text.splitlines()
    if "batterystats" in name:
        lines = _shell_statistics(lines)
    kept = "\n".join(REMOVED if _PERSONAL_LINE.search(line) else line for line in lines)
    return _PACKAGE.sub(REMOVED, kept) if name.startswith("dumpsys") else kept


def _shell_statistics(lines: list[str]) -> list[str]:
    kept: list[str] = []
    shell_indent: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if shell_indent is not None and indent <= shell_indent:
            shell_indent = None
        if _SHELL_HEADING.match(line):
            shell_indent = indent
        elif not (
            _CHECKIN_ROW.match(line)
            or _STATISTICS_LINE.match(line)
            or (shell_indent is not None and _SHELL_DETAIL.match(line))
        ):
            continue
        kept.append(line)
    return kept
