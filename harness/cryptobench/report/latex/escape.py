"""Any text as LaTeX that only ever prints it, in either font encoding and with no package."""

import functools
import math
import re
import unicodedata

from cryptobench.text import printable

_MATH = {
    "µ": r"\mu", "μ": r"\mu", "±": r"\pm", "°": r"^\circ", "·": r"\cdot", "≥": r"\geq", "≤": r"\leq",
    "→": r"\rightarrow", "≈": r"\approx", "\N{MULTIPLICATION SIGN}": r"\times", "\N{MINUS SIGN}": "-",
    "\N{GREEK SMALL LETTER RHO}": r"\rho", "²": "^2",
}  # fmt: skip
_SPELLINGS = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: rf"\ensuremath{{{symbol}}}" for char, symbol in _MATH.items()},
    # After a row's end, a bracket or a star would be taken as an argument.
    "[": "{[}", "]": "{]}", "*": "{*}",
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
    '"': r"\texttt{\symbol{34}}", "`": r"\`{}",
    "\N{EN DASH}": "--{}", "—": "---{}", "…": r"\dots{}", "\N{NO-BREAK SPACE}": "~",
    "\N{LEFT SINGLE QUOTATION MARK}": "{`}", "\N{RIGHT SINGLE QUOTATION MARK}": "{'}", "“": "``", "”": "''",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}",
    "ł": r"\l{}", "Ł": r"\L{}", "\N{LATIN SMALL LETTER DOTLESS I}": r"\i{}",
    "®": r"\textregistered{}", "™": r"\texttrademark{}",
}  # fmt: skip
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d", "\u0327": "c",
}  # fmt: skip
_LIGATURES = ("--", "''", ",,")
LINE_PT = 160.0
"""Room that every caption and paragraph has."""


@functools.cache
def _spelling(char: str) -> str | None:
    if char in _SPELLINGS or char.isascii():
        return _SPELLINGS.get(char, char)
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return None


def _normal(text: str) -> str:
    return text if text.isascii() and text.isprintable() else printable(unicodedata.normalize("NFC", text))


@functools.lru_cache(maxsize=8192)
def escape(text: str, room_pt: float = math.inf) -> str:
    """A word wider than `room_pt` gets places to break."""
    return " ".join(_word(word, room_pt) for word in _normal(text).split(" "))


def prose(text: str) -> str:
    return escape(text, LINE_PT)


def _word(word: str, room_pt: float) -> str:
    breaks = room_pt < math.inf and width_pt(word) > room_pt
    out, piece_pt = [], 0.0
    for position, char in enumerate(word):
        if breaks and position:
            piece_pt += width_pt(word[position - 1])
            if word[position - 1] == "/" or not _spelling(char):
                out.append(r"\allowbreak{}")
                piece_pt = 0
            elif piece_pt + width_pt(char) > min(room_pt, LINE_PT / 2):
                out.append(r"\penalty5000{}")  # the last resort
                piece_pt = 0
        # pdflatex has no glyphs for other scripts. They print as code points, and stay in the source.
        out.append(
            _spelling(char) or rf"\ifdefined\cryptobenchunicode{{}}{char}\else{{[U+{ord(char):04X}]}}\fi{{}}"
        )
        if word[position : position + 2] in _LIGATURES:
            out.append("{}")
    return "".join(out)


_NARROW = re.compile(r"[ .,:;!|'()\[\]ijlftrI-]")
_WIDE = re.compile(r"[A-HJ-Zmw%&#@<>+=~]|[^\x00-\x7f]")
_WIDEST = re.compile(r"[MW—…™]")


@functools.lru_cache(maxsize=8192)
def width_pt(text: str) -> float:
    """A little more than the text's width in 8 point Computer Modern."""
    text = "".join(char if _spelling(char) else "[U+00000]" for char in _normal(text))
    narrow, wide, widest = (len(kind.findall(text)) for kind in (_NARROW, _WIDE, _WIDEST))
    return 4.5 * len(text) - 1.4 * narrow + 2.4 * wide + 2.2 * widest
