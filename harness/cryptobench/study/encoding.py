"""A config's bytes as text, however an editor saved them."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(content: bytes) -> str:
    """Text with Unix line ends. Raises UnicodeDecodeError: a legacy code page cannot be told from another."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    if encoding is None:
        # As YAML prescribes: with no mark, the first character is ASCII, so its zero byte gives the order.
        encoding = {0: "utf-16-be", 1: "utf-16-le"}.get(content[:2].find(0), "utf-8")
    text = content.decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
