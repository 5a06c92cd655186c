"""Users' text in a figure: its lines, and the fonts that can show it."""

import functools
import textwrap
import unicodedata
from collections.abc import Iterable

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from cryptobench.text import printable

FAMILY = "DejaVu Sans"
_LONGEST_LABEL = 160


def wrapped(text: str, columns: int) -> str:
    """Only an absurdly long text loses anything: its middle, since names tend to differ at their ends."""
    text = printable(text)
    if len(text) > _LONGEST_LABEL:
        text = f"{text[: _LONGEST_LABEL // 2]}…{text[-_LONGEST_LABEL // 2 :]}"
    wide = sum(unicodedata.east_asian_width(char) == "W" or char in "MW" for char in text)
    return textwrap.fill(text, max(4, columns * len(text) // (len(text) + wide or 1)))


@functools.cache
def _family_with(char: str) -> str | None:
    fonts = font_manager.fontManager.ttflist
    for entry in sorted(fonts, key=lambda font: (font.name != FAMILY, "Sans" not in font.name, font.name)):
        # The last-resort font has a placeholder for every character, and colour emoji have no outlines.
        if entry.weight != 400 or entry.style != "normal" or "Last Resort" in entry.name:
            continue
        try:
            font = FT2Font(entry.fname)
        except (OSError, RuntimeError):
            continue
        if font.scalable and "Emoji" not in entry.name and font.get_char_index(ord(char)):
            return entry.name
    return None


def other_families(text: Iterable[str]) -> list[str]:
    """Those that it takes besides matplotlib's own."""
    families = (_family_with(char) for char in sorted(set(text)) if not char.isascii())
    return [family for family in dict.fromkeys(families) if family and family != FAMILY]


def for_print(text: str) -> str:
    """A character that no font on this machine has is written as its code point."""
    return "".join(
        char if char.isascii() or _family_with(char) else f"[U+{ord(char):04X}]" for char in printable(text)
    )
