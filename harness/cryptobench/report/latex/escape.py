"""Any text as LaTeX that only ever prints it, in either font encoding and with no package."""

import functools
import math
import re
import unicodedata

from pylatexenc.latexencode import UnicodeToLatexEncoder

from cryptobench.text import printable

_encoder = UnicodeToLatexEncoder(
    replacement_latex_protection="braces-all", unknown_char_policy="ignore", unknown_char_warning=False
)
# The encoder takes these from the text companion font, which a basic installation has only as a bitmap.
_AS_MATH = {
    "µ": r"\mu", "°": r"^\circ", "·": r"\cdot", "→": r"\rightarrow", "²": "^2",
    "\N{MULTIPLICATION SIGN}": r"\times",
}  # fmt: skip
_OWN_SPELLINGS = {
    **{char: rf"\ensuremath{{{symbol}}}" for char, symbol in _AS_MATH.items()},
    # After a row's end, a bracket or a star would be taken as an argument.
    "[": "{[}", "]": "{]}", "*": "{*}",
    # These would print as other signs.
    "|": r"\textbar{}", '"': r"\texttt{\symbol{34}}", "`": r"\`{}",
}  # fmt: skip
_NEEDS_NO_PACKAGE = re.compile(
    r"[Hcdruvi]|[oOlL]|ss|ae|AE|oe|OE|ensuremath|pm|[lg]eq|approx|alpha|beta|gamma|[dD]elta|lambda|mu|pi|rho"
    r"|sigma|text(backslash|asciicircum|asciitilde|e[mn]dash|ellipsis|quote(dbl)?(left|right)|registered|trademark)"
)
"""The encoder's commands that work in both of pdflatex's font encodings."""
_LIGATURES = ("--", "''", ",,")
LINE_PT = 120.0
"""The widest word that a caption or a paragraph can move to its next line, and still be set."""


@functools.cache
def _spelling(char: str) -> str | None:
    spelling: str = _OWN_SPELLINGS.get(char) or _encoder.unicode_to_latex(char)
    commands = () if char in _OWN_SPELLINGS else re.findall(r"\\([A-Za-z]+)", spelling)
    return spelling if spelling and all(map(_NEEDS_NO_PACKAGE.fullmatch, commands)) else None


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
