"""Any text as LaTeX that only ever prints it, in either font encoding and with no package."""

import functools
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
LONGEST_PIECE = 10
"""Where text may wrap, a longer word can be broken."""


@functools.cache
def _spelling(char: str) -> str | None:
    if char in _SPELLINGS or char.isascii():
        return _SPELLINGS.get(char, char)
    base, *marks = unicodedata.normalize("NFD", char)
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return None


def _normal(text: str) -> str:
    return text if text.isascii() and text.isprintable() else printable(unicodedata.normalize("NFC", text))


@functools.lru_cache(maxsize=8192)
def escape(text: str, *, wrap: bool = False) -> str:
    """pdflatex has no glyphs for other scripts. Their letters print as code points, and stay in the source."""
    text = _normal(text)
    out, piece = [], 0
    for position, char in enumerate(text):
        if (spelling := _spelling(char)) is None:
            spelling = rf"\ifdefined\cryptobenchunicode{{}}{char}\else{{[U+{ord(char):04X}]}}\fi{{}}"
            out.append(rf"\allowbreak{{}}{spelling}\allowbreak{{}}" if wrap else spelling)
            piece = 0
            continue
        following = text[position + 1 : position + 2]
        out.append(spelling + "{}" if char + following in _LIGATURES else spelling)
        piece = 0 if char == " " else piece + 1
        if wrap and following.strip() and _may_break(text, position, piece):
            # A break at an arbitrary letter is the last resort.
            out.append(r"\allowbreak{}" if char in "/_-:=" else r"\penalty5000{}")
            piece = 0
    return "".join(out)


def _may_break(text: str, position: int, piece: int) -> bool:
    if text[position] == "/":
        return piece > 2 and text[position + 1] != "s"
    return piece >= LONGEST_PIECE


_NARROW = re.compile(r"[ .,:;!|'()\[\]ijlftrI-]")
_WIDE = re.compile(r"[A-HJ-Zmw%&#@<>+=~]|[^\x00-\x7f]")
_WIDEST = re.compile(r"[MW—…™]")


@functools.lru_cache(maxsize=8192)
def width_pt(text: str) -> float:
    """A little more than the text's width in 8 point Computer Modern."""
    text = "".join(char if _spelling(char) else "[U+00000]" for char in _normal(text))
    narrow, wide, widest = (len(kind.findall(text)) for kind in (_NARROW, _WIDE, _WIDEST))
    return 4.5 * len(text) - 1.4 * narrow + 2.4 * wide + 2.2 * widest
