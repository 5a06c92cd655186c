"""The width of text and the fonts that can show it, found without drawing anything."""

import functools
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

FAMILY = "DejaVu Sans"
SIZE_PT = 7.5


def font_file() -> Path:
    return Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


@functools.cache
def _font() -> FT2Font:
    return FT2Font(str(font_file()))


@functools.cache
def _lacks(char: str) -> bool:
    return _font().get_char_index(ord(char)) == 0


@functools.cache
def _advance_em(char: str) -> float:
    if _lacks(char):
        return 0 if unicodedata.combining(char) else 1.1
    font = _font()
    font.set_size(100, 72)
    return float(font.load_char(ord(char), LoadFlags.NO_HINTING).linearHoriAdvance) / 65536 / 100


def width_pt(text: str) -> float:
    return SIZE_PT * sum(map(_advance_em, text))


def shortened(text: str, room_pt: float) -> str:
    """The middle gives way, because names tend to differ at their ends."""
    if width_pt(text) <= room_pt:
        return text
    for kept in range(min(len(text) // 2, int(room_pt / 3)), 0, -1):
        candidate = f"{text[:kept]}…{text[-kept:]}"
        if width_pt(candidate) <= room_pt:
            return candidate
    return "…"


@functools.cache
def _family_with(char: str) -> str | None:
    entries = sorted(font_manager.fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name))
    for entry in entries:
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


def fallback_families(chars: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_family_with, sorted(filter(_lacks, chars))))))


def for_print(text: str) -> str:
    """A character that no font on this machine has is written as its code point."""
    return "".join(
        f"[U+{ord(char):04X}]" if _lacks(char) and not _family_with(char) else char for char in text
    )
