"""A config's bytes as text, however an editor saved them."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


def decode(content: bytes) -> str:
    """Every line keeps its number. A legacy code page is not guessed: it raises UnicodeDecodeError."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    if encoding is None:
        # As YAML prescribes: with no mark, the first character is ASCII, so its zero byte gives the order.
        encoding = {0: "utf-16-be", 1: "utf-16-le"}.get(content[:2].find(0), "utf-8")
    text = content.decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
    text = re.sub("\r{1,2}\n|\r", "\n", text)
    # What comes along when a config is pasted from a web page or a chat.
    return _FENCE.sub("", re.sub("[\xa0\u2007\u202f]", " ", text))
