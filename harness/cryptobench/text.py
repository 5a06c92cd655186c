"""Text for people: counts, and names made safe for a terminal and for a file name."""

import re
import unicodedata


def printable(text: str) -> str:
    """The text on one line, with control characters shown as escapes so that a terminal cannot obey them."""
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in text
    )


def slug(text: str) -> str:
    """A file name of ASCII letters, digits and hyphens. Different texts can give the same one."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:60] or "unnamed"


def printable_lines(text: str) -> str:
    """As `printable`, for a message that has lines of its own."""
    return "\n".join(map(printable, text.split("\n")))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
